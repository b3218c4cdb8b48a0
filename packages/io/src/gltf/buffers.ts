import { describeValue } from "@unclash/math/internal";
import type { LoadOptions } from "../load.js";
import { readBeside, readSource } from "../source.js";
import type { Allowance } from "./allowance.js";
import { type Entry, once } from "./entry.js";

/** Where a model's other files come from. */
export interface Surroundings extends LoadOptions {
  /** The model's own, if it was read from one. */
  readonly path: string | URL | undefined;
}

/** Gives the bytes of an entry of "buffers". Nothing is read until it is asked for, so images never are. */
export function bufferReader(
  embedded: Uint8Array | undefined,
  surroundings: Surroundings,
  allowance: Allowance,
): (buffer: Entry) => Promise<Uint8Array> {
  const files = new Map<string, Uint8Array>();
  const sizesSeen = new Set<number>();

  return once(async (buffer: Entry): Promise<Uint8Array> => {
    const uri = buffer.text("uri");
    if (uri === "") return embedded ?? buffer.fail("the buffer has no address, and the file has no binary chunk");
    if (/^data:/i.test(uri)) return decodeDataUri(buffer, uri);
    let bytes = files.get(uri);
    if (bytes) return bytes;
    bytes = await readExternal(buffer, uri, surroundings);
    files.set(uri, bytes);
    // One file can be spelled in many ways, and must not earn more room for each.
    if (!sizesSeen.has(bytes.length)) allowance.grantFor(bytes.length);
    sizesSeen.add(bytes.length);
    allowance.spend(bytes.length, buffer);
    return bytes;
  });
}

async function readExternal(buffer: Entry, uri: string, { path, resolve }: Surroundings): Promise<Uint8Array> {
  const supplied = await resolve?.(uri);
  if (supplied !== undefined) return (await readSource(supplied, "the result of resolve")).bytes;

  const refuse = (cause: string): never => buffer.fail(`${describeValue(uri)} ${cause}`, "unreadable-file");
  const relative = decodePercents(uri).replaceAll("\\", "/");
  if (/^(?!file:)[a-z][a-z\d+.-]+:|^\/\//i.test(relative)) {
    refuse("is an address, and addresses are not fetched; download it and name the copy, or save the model as GLB");
  }
  if (/^([a-z]+:|\/)|(^|\/)\.\.[. ]*(\/|$)/i.test(relative)) {
    refuse("is not below the model's folder, so it is not read; move it there, or save the model as GLB");
  }
  if (path === undefined) {
    return refuse("is a separate file, and the model came without a folder; save it as GLB, or pass `resolve`");
  }
  return readBeside(path, relative);
}

/** Many writers do not escape names, so a percent sign may be just that. */
function decodePercents(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

function decodeDataUri(buffer: Entry, uri: string): Uint8Array {
  const comma = uri.indexOf(",");
  if (!/;base64$/i.test(uri.slice(0, Math.max(0, comma)))) buffer.fail("the buffer's data is not marked as base64");
  let text: string;
  try {
    text = atob(uri.slice(comma + 1));
  } catch {
    buffer.fail("the buffer's data is not valid base64");
  }
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
