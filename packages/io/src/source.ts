import { UnclashError } from "@unclash/math";
import { describeValue, refuseArgument } from "@unclash/math/internal";
import { fileError, type NamedBytes } from "./file.js";

/** A path or `file:` URL (in Node), a file's bytes, or a Blob or File. */
export type MeshSource = string | URL | ArrayBufferLike | ArrayBufferView | Blob;

export const UNNAMED = "mesh data";

const FILE_URL = /^file:\/\//i;

/** Node reads no more at once; one limit holds everywhere. */
const MAX_FILE_BYTES = 2 ** 31 - 1;

/** What we use of node:fs/promises. Declared here so that the package needs no Node types. */
interface FileSystem {
  realpath(path: string | URL): Promise<string>;
  stat(
    path: string | URL,
  ): Promise<{ size: number; isDirectory(): boolean; isCharacterDevice(): boolean; isFile(): boolean }>;
  readFile(path: string | URL): Promise<Uint8Array>;
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EACCES: "permission to read it is denied",
  EPERM: "permission to read it is denied",
};

export async function readSource(source: MeshSource, caller: string): Promise<NamedBytes> {
  if (typeof source === "string" || source instanceof URL) return readPath(source);
  if (source instanceof Blob) return readBlob(source);
  return nameBytes(source, UNNAMED, `${caller} needs a path, a file: URL, bytes or a Blob`);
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
    refuseArgument(`${need}, but got ${describeValue(data)}`);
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
  if (name === "") refuseArgument("the file's path is empty");
  const isFileUrl = FILE_URL.test(name);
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

/**
 * Reads a file that `owner` names by a relative path. It must be a plain file in the owner's folder or below it, links
 * followed, so that a model from elsewhere cannot show us the rest of the disk.
 */
export async function readBeside(owner: string | URL, relative: string): Promise<Uint8Array> {
  const name = String(owner);
  const files = await openFileSystem(name);
  const label = `${name}: ${describeValue(relative)}`;
  try {
    const inFolder = (path: string): string | URL =>
      FILE_URL.test(name)
        ? new URL(path.split("/").map(encodeURIComponent).join("/"), name)
        : name.slice(0, 1 + Math.max(name.lastIndexOf("/"), isWindows() ? name.lastIndexOf("\\") : -1)) + path;
    const separator = isWindows() ? "\\" : "/";
    const folder = await files.realpath(inFolder("."));
    const path = await files.realpath(inFolder(relative));
    if (!path.startsWith(folder.endsWith(separator) ? folder : folder + separator)) {
      throw fileError(label, "this is a link out of the model's folder; put a copy in its place", "unreadable-file");
    }
    const status = await files.stat(path);
    if (!status.isFile()) throw fileError(label, "this is not a plain file", "unreadable-file");
    checkSize(label, status.size);
    return await files.readFile(path);
  } catch (error) {
    throw error instanceof UnclashError ? error : unreadable(label, error);
  }
}

function isWindows(): boolean {
  return (globalThis as { process?: { platform?: string } }).process?.platform === "win32";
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
