import { type ErrorCode, UnclashError } from "@unclash/math";

/** A file's content, and what to call it in errors. */
export interface NamedBytes {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** Every error about a file begins with its name. */
export function fileError(name: string, cause: string, code: ErrorCode = "invalid-file"): UnclashError {
  return new UnclashError(code, `${name}: ${cause}`);
}

/** Whether only zeros and white space follow `start`: writers pad binary files with both. */
export function isPadding(bytes: Uint8Array, start: number): boolean {
  return bytes.subarray(start).every((byte) => byte === 0 || byte === 10 || byte === 13 || byte === 26 || byte === 32);
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** One character for each byte, so that offsets carry over. Only the ASCII in it means anything. */
export function toByteString(bytes: Uint8Array): string {
  // A copy, because browsers refuse to decode shared memory.
  return new TextDecoder("latin1").decode(bytes.slice());
}

/** The lower-case ending of a file's name, without the dot. */
export function extensionOf(name: string): string {
  return /\.(\w+)$/.exec(name)?.[1].toLowerCase() ?? "";
}

export function concatenate(pieces: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
