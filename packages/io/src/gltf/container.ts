import { concatenate, fileError, type NamedBytes, viewOf } from "../file.js";

const MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
/** Parsed JSON takes many times the room of its text, and a string can be only about twice this long. */
const MAX_JSON_BYTES = 2 ** 28;

/** The version's high bytes keep out a binary STL whose free header text begins with "glTF". */
export function isGlb(bytes: Uint8Array): boolean {
  return bytes.length >= 8 && viewOf(bytes).getUint32(0, true) === MAGIC && viewOf(bytes).getUint32(4, true) < 256;
}

/** The JSON of a .gltf or .glb file, unchecked, and the buffer that a .glb holds. */
export function unpack(file: NamedBytes): { json: unknown; binary?: Uint8Array } {
  const { name, bytes } = file;
  if (!isGlb(bytes)) return { json: parseJson(name, bytes) };
  const view = viewOf(bytes);
  const version = view.getUint32(4, true);
  if (version !== 2) throw unsupportedVersion(name, String(version));
  if (bytes.length < HEADER_BYTES) throw fileError(name, "the file is cut short: it ends inside the GLB header");
  const length = view.getUint32(8, true);
  if (length > bytes.length) {
    throw fileError(name, `the file is cut short: its GLB header claims ${length} bytes, but it has ${bytes.length}`);
  }

  let json: Uint8Array | undefined;
  let binary: Uint8Array | undefined;
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length && !(json && binary); ) {
    const start = at + CHUNK_HEADER_BYTES;
    const end = start + view.getUint32(at, true);
    if (end > bytes.length) throw fileError(name, `the file is damaged: the chunk at byte ${at} runs past its end`);
    const type = view.getUint32(at + 4, true);
    if (type === JSON_CHUNK) json ??= bytes.subarray(start, end);
    if (type === BINARY_CHUNK) binary ??= bytes.subarray(start, end);
    at = end;
  }
  if (!json) throw fileError(name, "the file is damaged: it has no JSON chunk");
  return { json: parseJson(name, json), binary };
}

/** A .glb file. Each of the buffer's `pieces` is a multiple of 4 bytes long. */
export function pack(json: object, pieces: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const text = new TextEncoder().encode(JSON.stringify(json));
  const padding = new Uint8Array(-text.length & 3).fill(32);
  const words = (...values: number[]): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);
  const bufferBytes = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const glb = concatenate([
    words(MAGIC, 2, 0, text.length + padding.length, JSON_CHUNK),
    text,
    padding,
    ...(bufferBytes > 0 ? [words(bufferBytes, BINARY_CHUNK), ...pieces] : []),
  ]);
  viewOf(glb).setUint32(8, glb.length, true);
  return glb;
}

export function unsupportedVersion(name: string, version: string): Error {
  return fileError(name, `glTF version ${version} is not supported; convert it to glTF 2.0`, "unsupported-format");
}

function parseJson(name: string, bytes: Uint8Array): unknown {
  if (bytes.length > MAX_JSON_BYTES) {
    throw fileError(name, `its JSON has ${bytes.length} bytes, and the limit is 256 MiB; save it as GLB`, "too-large");
  }
  // Some writers pad the chunk with zeros, where it should be spaces.
  let end = bytes.length;
  while (bytes[end - 1] === 0) end--;
  try {
    return JSON.parse(new TextDecoder().decode(bytes.slice(0, end)));
  } catch (error) {
    const cause = (error as Error).message.replace(/\p{C}/gu, " ");
    throw fileError(name, `the file is damaged or cut short: its JSON is not valid (${cause})`);
  }
}
