// What every saved shape starts with, whatever its kind. docs/formats.md describes it.
import { UnclashError } from "@unclash/math";
import { describeValue, refuseArgument } from "@unclash/math/internal";
import { heap, type Scratch, withScratch } from "@unclash/wasm";
import { kernel } from "./generated/store.js";

/** What a saved buffer holds. A number keeps its meaning in every release. */
export const SAVED_KINDS: { readonly tree: 1; readonly primitive: 2; readonly approximation: 3 } = {
  tree: 1,
  primitive: 2,
  approximation: 3,
};

/** 0x89, then "UNCLASH". */
const MAGIC = [0x89, 0x55, 0x4e, 0x43, 0x4c, 0x41, 0x53, 0x48];
const FORMAT_VERSION = 1;
const VERSION_AT = 8;
const KIND_AT = 12;
const LENGTH_AT = 16;
const CHECKSUM_AT = 24;
const HEADER_BYTES = 32;
/** The checksum takes the body in pieces of this size. */
const STRIPE_BYTES = 32;

export type SavedBytes = Uint8Array | ArrayBuffer;

export function damaged(cause: string): UnclashError {
  return new UnclashError("invalid-file", `the saved shape is damaged: ${cause}`);
}

/** The length of a body with its padding. */
export function paddedLength(bodyBytes: number): number {
  return STRIPE_BYTES * Math.max(1, Math.ceil(bodyBytes / STRIPE_BYTES));
}

/** `write` fills `bodyBytes` bytes of the shared memory, from an address that is a multiple of 32. */
export function sealEnvelope(kind: number, bodyBytes: number, write: (body: number) => void): Uint8Array<ArrayBuffer> {
  const length = paddedLength(bodyBytes);
  return withScratch((scratch: Scratch): Uint8Array<ArrayBuffer> => {
    const start = scratch.allocate(HEADER_BYTES + length);
    const body = start + HEADER_BYTES;
    write(body);
    heap.u8.fill(0, body + bodyBytes, body + length);
    heap.u8.set(MAGIC, start);
    heap.u32.set([FORMAT_VERSION, kind, length, 0], (start + VERSION_AT) / 4);
    kernel().writeChecksum(start + CHECKSUM_AT, body, length, start + VERSION_AT);
    return heap.u8.slice(start, body + length);
  });
}

/** The tag, unlike `instanceof`, also knows a buffer from another realm. */
function viewOf(bytes: SavedBytes): DataView {
  const isBuffer = /^\[object (Shared)?ArrayBuffer]$/.test(Object.prototype.toString.call(bytes));
  if (!isBuffer && !ArrayBuffer.isView(bytes)) {
    const cause = `a saved shape is a Uint8Array or an ArrayBuffer, not ${describeValue(bytes)}`;
    refuseArgument(cause);
  }
  if (bytes.byteLength === 0) {
    throw new UnclashError("invalid-file", "the saved shape is empty; was its buffer transferred?");
  }
  return ArrayBuffer.isView(bytes)
    ? new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new DataView(bytes);
}

/** Checks all of the envelope but the checksum, and returns the kind of its content, which may be an unknown one. */
export function savedKind(bytes: SavedBytes): number {
  const view = viewOf(bytes);
  const { byteLength } = view;
  if (MAGIC.some((byte: number, at: number): boolean => at < byteLength && view.getUint8(at) !== byte)) {
    throw new UnclashError("unsupported-format", "this is not a saved shape: it does not start as one");
  }
  if (byteLength < HEADER_BYTES) throw damaged(`it is truncated after ${byteLength} bytes`);
  const version = view.getUint32(VERSION_AT, true);
  if (version === 0) throw damaged("its format version is 0");
  if (version > FORMAT_VERSION) {
    const cause = `the shape was saved in format ${version}, by a newer release; this one reads up to ${FORMAT_VERSION}`;
    throw new UnclashError("unsupported-format", cause);
  }
  const bodyBytes = Number(view.getBigUint64(LENGTH_AT, true));
  const expected = HEADER_BYTES + bodyBytes;
  if (byteLength < expected) throw damaged(`it is truncated after ${byteLength} of ${expected} bytes`);
  if (byteLength > expected) throw damaged(`it has ${byteLength} bytes, but says ${expected}`);
  if (bodyBytes !== paddedLength(bodyBytes)) throw damaged(`its body cannot be ${bodyBytes} bytes long`);
  return view.getUint32(KIND_AT, true);
}

/**
 * Checks the envelope, and hands `read` a copy of the body in the shared memory, with its padded length.
 * A right checksum only rules out accidents: `read` must still trust nothing in the body.
 */
export function openEnvelope<Result>(
  bytes: SavedBytes,
  kind: number,
  read: (body: number, length: number, scratch: Scratch) => Result,
): Result {
  const found = savedKind(bytes);
  const view = viewOf(bytes);
  const length = view.byteLength - HEADER_BYTES;
  return withScratch((scratch: Scratch): Result => {
    const start = scratch.copy(view);
    const checksum = scratch.allocate(8);
    kernel().writeChecksum(checksum, start + HEADER_BYTES, length, start + VERSION_AT);
    for (let at = 0; at < 8; at++) {
      if (heap.u8[checksum + at] !== heap.u8[start + CHECKSUM_AT + at]) throw damaged("its checksum does not match");
    }
    if (found !== kind) {
      throw new UnclashError("unsupported-format", `the buffer holds a shape of kind ${found}, not of kind ${kind}`);
    }
    return read(start + HEADER_BYTES, length, scratch);
  });
}
