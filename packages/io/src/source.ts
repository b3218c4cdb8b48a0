import { describeValue, UnclashError } from "@unclash/math";
import { fileError, type NamedBytes } from "./file.js";

/** A path or `file:` URL (in Node), a file's bytes, or a Blob or File. */
export type MeshSource = string | URL | ArrayBufferLike | ArrayBufferView | Blob;

export const UNNAMED = "mesh data";

/** Node reads no more at once; one limit holds everywhere. */
const MAX_FILE_BYTES = 2 ** 31 - 1;

/** What we use of node:fs/promises. Declared here so that the package needs no Node types. */
interface FileSystem {
  stat(path: string | URL): Promise<{ size: number; isDirectory(): boolean; isCharacterDevice(): boolean }>;
  readFile(path: string | URL): Promise<Uint8Array>;
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EACCES: "permission to read it is denied",
  EPERM: "permission to read it is denied",
};

export async function readSource(source: MeshSource): Promise<NamedBytes> {
  if (typeof source === "string" || source instanceof URL) return readPath(source);
  if (source instanceof Blob) return readBlob(source);
  return nameBytes(source, UNNAMED, "loadMesh needs a path, a file: URL, bytes or a Blob");
}

/** Views `data` as plain bytes, without copying. `need` words the error for anything that is not binary data. */
export function nameBytes(data: ArrayBufferLike | ArrayBufferView, name: string, need: string): NamedBytes {
  let bytes: Uint8Array;
  if (ArrayBuffer.isView(data)) {
    bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  } else if (/ArrayBuffer]$/.test(Object.prototype.toString.call(data))) {
    // Unlike instanceof, the tag also recognises a buffer from another frame.
    bytes = new Uint8Array(data);
  } else {
    throw new UnclashError("invalid-argument", `${need}, but got ${describeValue(data)}`);
  }
  checkSize(name, bytes.length);
  return { name, bytes };
}

async function readBlob(blob: Blob): Promise<NamedBytes> {
  const name = "name" in blob && typeof blob.name === "string" ? blob.name : UNNAMED;
  checkSize(name, blob.size);
  try {
    return { name, bytes: new Uint8Array(await blob.arrayBuffer()) };
  } catch (error) {
    throw unreadable(name, error);
  }
}

async function readPath(source: string | URL): Promise<NamedBytes> {
  const name = String(source);
  if (name === "") throw new UnclashError("invalid-argument", "the file's path is empty");
  const isFileUrl = /^file:\/\//i.test(name);
  if (!isFileUrl && (source instanceof URL || /^(https?|ftp):\/\//i.test(name))) {
    throw fileError(
      name,
      "addresses are not fetched; download the file and pass that, or its bytes",
      "unreadable-file",
    );
  }
  const files = await openFileSystem(name);
  try {
    const path = isFileUrl ? new URL(name) : name;
    const status = await files.stat(path);
    if (status.isDirectory()) throw fileError(name, "this is a folder, not a file", "unreadable-file");
    if (status.isCharacterDevice()) throw fileError(name, "this is a device, not a file", "unreadable-file");
    checkSize(name, status.size);
    const buffer = await files.readFile(path);
    return { name, bytes: new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength) };
  } catch (error) {
    throw error instanceof UnclashError ? error : unreadable(name, error);
  }
}

async function openFileSystem(name: string): Promise<FileSystem> {
  if (!(globalThis as { process?: { versions?: { node?: string } } }).process?.versions?.node) {
    throw fileError(name, "paths can be read only in Node; pass a File, a Blob or the bytes", "unreadable-file");
  }
  // Assembled at run time, so that a browser bundler does not try to resolve it.
  const specifier = ["node", "fs/promises"].join(":");
  return import(/* @vite-ignore */ /* webpackIgnore: true */ specifier);
}

function checkSize(name: string, size: number): void {
  if (size > MAX_FILE_BYTES) throw fileError(name, `the file has ${size} bytes; the limit is 2 GiB`, "too-large");
}

function unreadable(name: string, error: unknown): UnclashError {
  const { code, message } = error as { code?: string; message?: string };
  const cause = SYSTEM_CAUSES[code ?? ""] ?? `the file cannot be read (${message})`;
  return new UnclashError("unreadable-file", `${name}: ${cause}`, { cause: error });
}
