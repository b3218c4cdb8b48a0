import { fileError, isPadding, type NamedBytes, toByteString, viewOf } from "../file.js";
import { MeshBuilder } from "../mesh-builder.js";
import type { Group, Model } from "../model.js";
import { FLOAT32 } from "../rounding.js";
import { Scanner } from "../scanner.js";
import { readRecords, TRIANGLE_BYTES } from "./stl-records.js";

const COUNT_OFFSET = 80;
const HEADER_BYTES = 84;

/** Whether the file is as long as a binary STL header says, but for a few stray bytes at the end. */
export function fitsBinaryStl(bytes: Uint8Array): boolean {
  if (bytes.length < HEADER_BYTES) return false;
  const claimed = claimedTriangles(bytes);
  return claimed > 0 && claimed === heldTriangles(bytes);
}

/** Whether binary data of the wrong length is more likely a damaged STL than something else. */
export function startsLikeBinaryStl(bytes: Uint8Array): boolean {
  if (/^solid|stl/i.test(toByteString(bytes.subarray(0, COUNT_OFFSET)))) return true;
  return bytes.length >= HEADER_BYTES && claimedTriangles(bytes) < 2 ** 24;
}

function claimedTriangles(bytes: Uint8Array): number {
  return viewOf(bytes).getUint32(COUNT_OFFSET, true);
}

function heldTriangles(bytes: Uint8Array): number {
  return Math.floor((bytes.length - HEADER_BYTES) / TRIANGLE_BYTES);
}

export function readBinaryStl({ name, bytes }: NamedBytes): Model {
  if (bytes.length < HEADER_BYTES) throw fileError(name, "the file is cut short: it ends inside the STL header");
  const count = claimedTriangles(bytes);
  const held = heldTriangles(bytes);
  if (count > held) {
    throw fileError(name, `the file is cut short: its STL header claims ${count} triangles, but it holds ${held}`);
  }
  if (count < held && !isPadding(bytes, HEADER_BYTES + count * TRIANGLE_BYTES)) {
    throw fileError(name, `the file is damaged: its STL header claims ${count} triangles, but it holds ${held}`);
  }

  const records = viewOf(bytes.subarray(HEADER_BYTES));
  return { mesh: readRecords(name, records, count), groups: [], storage: FLOAT32 };
}

export function readTextStl(file: NamedBytes): Model {
  const text: Scanner = new Scanner(file);
  const mesh = new MeshBuilder(text);
  const solids: Group[] = [];
  while (text.nextLine() && !isPadding(file.bytes, text.at)) {
    const name = text.takePrefix("solid") ? text.restOfLine() : "";
    const start = mesh.cornerCount;
    while (text.nextLine() && text.take("facet")) readFacet(text, mesh);
    if (!takeEnd(text, "solid")) text.failExpecting('"facet" or "endsolid"');
    text.skipLine();
    if (mesh.cornerCount > start) solids.push({ name, runs: [start, mesh.cornerCount] });
  }
  text.checkDecimalCommas();
  // A lone solid is mostly named after the program that wrote it, so the file's name says more.
  return { mesh: mesh.finish(), groups: solids.length > 1 ? solids : [], storage: text.printed };
}

function readFacet(text: Scanner, mesh: MeshBuilder): void {
  // The normal is not needed, and is often NaN or missing.
  while (text.hasWord() && !text.take("outer")) text.skipWord();
  text.nextLine();
  text.take("outer");
  text.nextLine();
  if (!text.take("loop") && !text.take("outerloop")) text.failExpecting('"outer loop"');

  let corners = 0;
  for (; text.nextLine() && text.take("vertex"); corners++) {
    mesh.addCorner(mesh.vertexCount);
    mesh.addVertex(text.coordinate(), text.coordinate(), text.coordinate());
  }
  if (corners < 3) text.failExpecting('"vertex"');
  mesh.endFace();
  if (!takeEnd(text, "loop")) text.failExpecting('"endloop"');
  if (!takeEnd(text, "facet")) text.failExpecting('"endfacet"');
}

/** Takes "endloop" or "end loop", and so on. */
function takeEnd(text: Scanner, what: string): boolean {
  text.nextLine();
  const start = text.at;
  if (text.takePrefix("end") && text.hasWord() && text.takePrefix(what)) return true;
  text.at = start;
  return false;
}
