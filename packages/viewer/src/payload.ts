import type { AssemblyResult } from "@unclash/core";
import type { Model } from "./model.js";
import type { ViewOptions } from "./view.js";

/** What a report holds. Only the script in the same page reads it, so it needs no version. */
export interface Payload {
  readonly result: AssemblyResult;
  readonly model: Model;
  readonly options: ViewOptions;
}

/** A multiple of 3, so that the pieces of base64 join. */
const PIECE_BYTES = 3 * 4096;

/** JSON without a "<", so that no name can end or escape the element that holds it. */
export function packPayload(payload: Payload): string {
  const shapes = payload.model.shapes.map(({ half, positions, indices }) => ({
    half,
    positions: toBase64(positions),
    indices: toBase64(indices),
  }));
  return JSON.stringify({ ...payload, model: { ...payload.model, shapes } }).replaceAll("<", "\\u003c");
}

export function unpackPayload(text: string): Payload {
  const payload = JSON.parse(text);
  for (const shape of payload.model.shapes) {
    shape.positions = new Float32Array(fromBase64(shape.positions));
    shape.indices = new Uint32Array(fromBase64(shape.indices));
  }
  return payload;
}

function toBase64({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  let text = "";
  for (let at = 0; at < byteLength; at += PIECE_BYTES) {
    const piece = new Uint8Array(buffer, byteOffset + at, Math.min(PIECE_BYTES, byteLength - at));
    text += btoa(Reflect.apply(String.fromCharCode, undefined, piece));
  }
  return text;
}

function fromBase64(text: string): ArrayBuffer {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes.buffer;
}
