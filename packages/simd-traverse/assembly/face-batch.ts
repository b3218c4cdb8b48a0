// Lists those of a batch of pairs of faces that intersect. The loads of a batch overlap, and most pairs are settled
// four at a time. Those left in doubt go to the exact test.
import { Face } from "@unclash/bvh-build/assembly/tree";
import {
  firstOfA,
  firstOfB,
  lastOfA,
  lastOfB,
  offset,
  testQuad,
  VEC3X4_BYTES,
  Vec3x4,
} from "@unclash/narrowphase/assembly/triangle-quad";
import { facesIntersect } from "./intersect";
import { xOfFour, yOfFour, zOfFour } from "./lanes";
import { aToB, combine, transformRounding, treeA, treeB } from "./pair";
import { listFaces } from "./pair-list";

export const BATCH = 32;
/** For each pair five float32 vectors: the offset, A's two edges and B's two, as `testQuad` takes them. */
const GATHERED_BYTES = 80;
const gathered = memory.data(GATHERED_BYTES * BATCH, 16);

/** The rows of A's rotation and scale, in every lane. */
const rows = memory.data(3 * VEC3X4_BYTES, 16);

/** The differences are taken in float64, so their rounding is relative to themselves. @inline */
function roundedOffset(fromXY: v128, fromZ: v128, toXY: v128, toZ: v128): v128 {
  const xy = f32x4.demote_f64x2_zero(f64x2.sub(toXY, fromXY));
  return v128.shuffle<f64>(xy, f32x4.demote_f64x2_zero(f64x2.sub(toZ, fromZ)), 0, 2);
}

/** Writes a face's first and last edge, and returns the address of its first corner. @inline */
function gatherEdges(out: usize, vertices: usize, face: usize): usize {
  const first = vertices + 24 * load<u32>(face);
  const second = vertices + 24 * load<u32>(face, 4);
  const third = vertices + 24 * load<u32>(face, 8);
  const xy = v128.load(first);
  const z = v128.load64_zero(first, 16);
  v128.store(out, roundedOffset(xy, z, v128.load(second), v128.load64_zero(second, 16)));
  v128.store(out, roundedOffset(v128.load(third), v128.load64_zero(third, 16), xy, z), 16);
  return first;
}

/** Two coordinates, from `axis` on, of a scaled vertex of A in B's frame: x and y, or z and one of no use. @inline */
function placed(axis: i32, x: v128, y: v128, z: v128): v128 {
  const at = changetype<usize>(aToB) + 8 * axis;
  return f64x2.add(combine(x, v128.load(at), y, v128.load(at + 24), z, v128.load(at + 48)), v128.load(at + 72));
}

/** @inline */
function gather(batch: usize, count: i32): void {
  const verticesA = changetype<usize>(treeA.vertex(0));
  const verticesB = changetype<usize>(treeB.vertex(0));
  const scale = f64x2.splat(aToB.scale);
  for (let pair = batch, out = gathered; pair !== batch + 8 * count; pair += 8, out += GATHERED_BYTES) {
    const ofA = gatherEdges(out + 16, verticesA, load<usize>(pair));
    const ofB = gatherEdges(out + 48, verticesB, load<usize>(pair, 4));
    const x = f64x2.mul(v128.load64_splat(ofA), scale);
    const y = f64x2.mul(v128.load64_splat(ofA, 8), scale);
    const z = f64x2.mul(v128.load64_splat(ofA, 16), scale);
    v128.store(out, roundedOffset(v128.load(ofB), v128.load64_zero(ofB, 16), placed(0, x, y, z), placed(2, x, y, z)));
  }
}

/** Turns one vector of four gathered pairs into lanes. @inline */
function transpose(out: Vec3x4, first: usize): void {
  const p = v128.load(first);
  const q = v128.load(first, GATHERED_BYTES);
  const r = v128.load(first, 2 * GATHERED_BYTES);
  const s = v128.load(first, 3 * GATHERED_BYTES);
  out.x = xOfFour(p, q, r, s);
  out.y = yOfFour(p, q, r, s);
  out.z = zOfFour(p, q, r, s);
}

/** @inline */
function row(axis: i32): Vec3x4 {
  return changetype<Vec3x4>(rows + VEC3X4_BYTES * axis);
}

/** Turns an edge of A, in A's coordinates, into lanes in B's. @inline */
function placeEdge(out: Vec3x4, first: usize): void {
  const p = v128.load(first);
  const q = v128.load(first, GATHERED_BYTES);
  const r = v128.load(first, 2 * GATHERED_BYTES);
  const s = v128.load(first, 3 * GATHERED_BYTES);
  const x = xOfFour(p, q, r, s);
  const y = yOfFour(p, q, r, s);
  const z = zOfFour(p, q, r, s);
  out.x = row(0).dotWith(x, y, z);
  out.y = row(1).dotWith(x, y, z);
  out.z = row(2).dotWith(x, y, z);
}

function testFour(first: usize, slack: f32): u32 {
  transpose(offset, first);
  placeEdge(firstOfA, first + 16);
  placeEdge(lastOfA, first + 32);
  transpose(firstOfB, first + 48);
  transpose(lastOfB, first + 64);
  return testQuad(slack);
}

/** `batch` holds a face of A and a face of B for each of 1 to BATCH pairs. */
export function testBatch(batch: usize, count: i32): void {
  for (let axis = 0; axis < 3; axis++) {
    row(axis).x = f32x4.splat(f32(aToB.scale * aToB.column(0).component(axis)));
    row(axis).y = f32x4.splat(f32(aToB.scale * aToB.column(1).component(axis)));
    row(axis).z = f32x4.splat(f32(aToB.scale * aToB.column(2).component(axis)));
  }
  gather(batch, count);

  const slack = f32(2 * transformRounding() + 1e-30);
  let hits: u32 = 0;
  let doubts: u32 = 0;
  for (let index = 0; index < count; index += 4) {
    const verdicts = testFour(gathered + GATHERED_BYTES * index, slack);
    hits |= (verdicts & 0xf) << index;
    doubts |= (verdicts >> 4) << index;
  }
  // The last group may hold leftovers of an earlier batch.
  for (let left = (hits | doubts) & (u32.MAX_VALUE >> (BATCH - count)); left !== 0; left &= left - 1) {
    const ofA = load<Face>(batch + 8 * ctz(left));
    const ofB = load<Face>(batch + 8 * ctz(left), 4);
    if (((hits >> ctz(left)) & 1) !== 0 || facesIntersect(ofA, ofB)) listFaces(ofA, ofB);
  }
}
