// The pairs of faces that intersect, grouped into loops: the connected curves along which the surfaces meet.
import { Face, Tree } from "@unclash/bvh-build/assembly/tree";
import { greater } from "@unclash/math/assembly/vec3";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { aToB, swapped } from "../pair";
import { pairs } from "../pair-list";
import { partyA, partyB } from "./party";

const CROSSING_BYTES = 24;
/** A face whose squared size is this many times its partner's may carry several loops, so it joins none. */
const COARSE: f64 = 16;

@unmanaged
export class Crossing {
  faceA: Face;
  faceB: Face;
  /** An earlier crossing of its loop, or itself in the first. */
  leader: Crossing;
  next: Crossing;
  /** In the first crossing of a loop, how many the loop has. */
  count: u32;
  /** About as long as a move that parts the two faces, once their loop has been followed. */
  partingMove: f32;
}

export const crossings = changetype<List>(memory.data(LIST_BYTES, 4));
/** An open-addressed table: each entry is a vertex, and a crossing at it or 0. */
export const vertexTable = changetype<List>(memory.data(LIST_BYTES, 4));
let tableMask: u32 = 0;

/** @inline */
export function crossingAt(index: u32): Crossing {
  return changetype<Crossing>(crossings.at(index, CROSSING_BYTES));
}

function sizeSquaredOf(tree: Tree, face: Face): f64 {
  const first = tree.vertex(face.corner(0));
  return greater(
    first.distanceSquared(tree.vertex(face.corner(1))),
    first.distanceSquared(tree.vertex(face.corner(2))),
  );
}

function leaderOf(start: Crossing): Crossing {
  let crossing = start;
  while (crossing.leader !== crossing) {
    crossing.leader = crossing.leader.leader;
    crossing = crossing.leader;
  }
  return crossing;
}

function joinAtVertices(crossing: Crossing, face: Face, isOfA: bool): void {
  for (let k = 0; k < 3; k++) {
    const key = 2 * face.corner(k) + u32(isOfA);
    let index = ((key * 0x9e3779b1) >> 4) & tableMask;
    while (load<usize>(vertexTable.at(index, 8), 4) !== 0 && load<u32>(vertexTable.at(index, 8)) !== key) {
      index = (index + 1) & tableMask;
    }
    const entry = vertexTable.at(index, 8);
    if (load<usize>(entry, 4) === 0) {
      store<u32>(entry, key);
      store<Crossing>(entry, crossing, 4);
      continue;
    }
    const one = leaderOf(crossing);
    const other = leaderOf(load<Crossing>(entry, 4));
    if (changetype<usize>(one) < changetype<usize>(other)) other.leader = one;
    else one.leader = other;
  }
}

/** Turns the listed pairs into `crossings`. Each loop is a chain from a crossing that is its own leader. */
export function findLoops(): void {
  const count = pairs.length;
  const entries = u32(1) << (32 - clz(6 * count));
  while (crossings.capacity < count) crossings.grow(CROSSING_BYTES);
  while (vertexTable.capacity < entries) vertexTable.grow(8);
  memory.fill(vertexTable.data, 0, 8 * entries);
  tableMask = entries - 1;
  crossings.length = count;
  for (let index: u32 = 0; index < count; index++) {
    const crossing = crossingAt(index);
    crossing.faceA = partyA.features.faceWithId(load<u32>(pairs.at(index, 8) + (swapped ? 4 : 0)));
    crossing.faceB = partyB.features.faceWithId(load<u32>(pairs.at(index, 8) + (swapped ? 0 : 4)));
    crossing.leader = crossing;
    crossing.next = changetype<Crossing>(0);
    crossing.count = 1;
    const ofA = sizeSquaredOf(partyA.tree, crossing.faceA) * aToB.scale * aToB.scale;
    const ofB = sizeSquaredOf(partyB.tree, crossing.faceB);
    if (ofA <= COARSE * ofB) joinAtVertices(crossing, crossing.faceA, true);
    if (ofB <= COARSE * ofA) joinAtVertices(crossing, crossing.faceB, false);
  }
  for (let index: u32 = 0; index < count; index++) {
    const crossing = crossingAt(index);
    const first = leaderOf(crossing);
    if (first === crossing) continue;
    crossing.next = first.next;
    first.next = crossing;
    first.count++;
  }
}
