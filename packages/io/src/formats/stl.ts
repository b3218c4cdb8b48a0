import type { Mesh } from "@unclash/mesh";
import { fileError, isPadding, type NamedBytes, toByteString, viewOf } from "../file.js";
import { MeshBuilder } from "../mesh-builder.js";
import type { Group, Model } from "../model.js";
import { FLOAT32 } from "../rounding.js";
import { Scanner } from "../scanner.js";

const COUNT_OFFSET = 80;
const HEADER_BYTES = 84;
const NORMAL_BYTES = 12;
const TRIANGLE_BYTES = 50;
/** Many short calls get the loop compiled within the first file. */
const BLOCK_TRIANGLES = 1024;
/** The table of recent corners then takes 256 KiB, and stays in the cache. */
const SLOT_BITS = 14;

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

  const mesh = new CornerReader(viewOf(bytes), count);
  for (let triangle = 0; triangle < count; triangle += BLOCK_TRIANGLES) {
    mesh.read(name, triangle, Math.min(count, triangle + BLOCK_TRIANGLES));
  }
  return { mesh: mesh.finish(), groups: [], storage: FLOAT32 };
}

/**
 * STL repeats a vertex for each triangle that uses it, about six times, and touching fresh memory is most of the cost of
 * reading. So a corner takes the vertex of an equal one, if a small table of recent corners still has it.
 */
class CornerReader {
  private readonly view: DataView;
  private readonly positions: Float64Array;
  private readonly indices: Uint32Array;
  private vertexCount = 0;
  /** In each slot the bits of x, y and z, then one more than the vertex's number. */
  private readonly recent = new Int32Array(4 << SLOT_BITS);

  constructor(view: DataView, triangleCount: number) {
    this.view = view;
    this.positions = new Float64Array(9 * triangleCount);
    this.indices = new Uint32Array(3 * triangleCount);
  }

  read(name: string, from: number, to: number): void {
    const { view, positions, indices, recent } = this;
    let { vertexCount } = this;
    for (let triangle = from; triangle < to; triangle++) {
      let at = HEADER_BYTES + triangle * TRIANGLE_BYTES + NORMAL_BYTES;
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++, at += 12) {
        const x = view.getInt32(at, true);
        const y = view.getInt32(at + 4, true);
        const z = view.getInt32(at + 8, true);
        const hash = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b) ^ Math.imul(z, 0xc2b2ae35);
        const slot = (hash >>> (32 - SLOT_BITS)) << 2;
        if (recent[slot] !== x || recent[slot + 1] !== y || recent[slot + 2] !== z || recent[slot + 3] === 0) {
          const a = view.getFloat32(at, true);
          const b = view.getFloat32(at + 4, true);
          const c = view.getFloat32(at + 8, true);
          if (!Number.isFinite(a + b + c)) this.refuse(name, triangle, a + b + c);
          positions[3 * vertexCount] = a;
          positions[3 * vertexCount + 1] = b;
          positions[3 * vertexCount + 2] = c;
          recent[slot] = x;
          recent[slot + 1] = y;
          recent[slot + 2] = z;
          recent[slot + 3] = ++vertexCount;
        }
        indices[corner] = recent[slot + 3] - 1;
      }
    }
    this.vertexCount = vertexCount;
  }

  finish(): Mesh {
    const used = this.positions.subarray(0, 3 * this.vertexCount);
    // Copying is worth it only if it frees most of the room.
    return { positions: 2 * used.length < this.positions.length ? used.slice() : used, indices: this.indices };
  }

  private refuse(name: string, triangle: number, value: number): never {
    const place = `triangle ${triangle + 1} of ${this.indices.length / 3}`;
    throw fileError(name, `${place}: a coordinate is not finite (${value})`);
  }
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
