import { BoxTree, boxesAround } from "./box-tree.js";
import { countUpTo } from "./check.js";
import { type Edges, endOf } from "./edges.js";
import { type Extent, looksLikeFloat32 } from "./extent.js";
import { Sets } from "./sets.js";
import type { Mesh } from "./types.js";
import { hashTable, mix } from "./weld.js";

/** 8 to 16 float32 steps, as a share of the largest coordinate. */
const FLOAT32_ROUNDING = 2 ** -20;
/** 256 to 512 float64 steps: room for a chain of transforms. */
const FLOAT64_ROUNDING = 2 ** -44;
/** No vertex moves by more than this share of its shortest edge. */
const EDGE_SHARE = 1 / 16;

/**
 * Welds the copies of a vertex that differ by rounding, where that makes open edges meet. Renumbers `indices` in place
 * and returns whether any changed. Distances are the largest difference along an axis.
 */
export function closeSeams(mesh: Mesh, { lone, junctions }: Edges, { size, magnitude }: Extent): boolean {
  const open = lone.slice();
  for (const uses of junctions) if (uses.length % 2 === 1) open.push(uses[0]);
  if (open.length === 0) return false;
  const { positions, indices } = mesh;

  // Copies within `certain` are always welded. Float64 numbers may also carry the rounding of an earlier float32 step,
  // or may describe a real gap of that width, so up to `tolerance` they are welded only if the whole seam then closes.
  // Far from the origin they are survey data, which float32 could not have held.
  const isFloat32 = looksLikeFloat32(positions);
  const certain = magnitude * (isFloat32 ? FLOAT32_ROUNDING : FLOAT64_ROUNDING);
  const isFar = magnitude > 256 * size;
  const doubtful = isFar ? Math.min(size * FLOAT32_ROUNDING, magnitude * 2 ** -35) : magnitude * FLOAT32_ROUNDING;
  const tolerance = Math.max(certain, doubtful);

  const candidates = crowdedEnds(mesh, open, tolerance);
  if (candidates.length === 0) return false;
  const radii = weldRadii(mesh, open, tolerance, magnitude * FLOAT64_ROUNDING);
  const leaders = gather(positions, candidates, radii);
  const meets = findMeetings(indices, open, leaders);

  const seams = new Sets(leaders.length);
  for (const use of open) seams.join(leaders[indices[use]], leaders[indices[endOf(use)]]);
  const staysOpen = new Uint8Array(leaders.length);
  for (const use of open) if (!meets[use]) staysOpen[seams.find(leaders[indices[use]])] = 1;

  const moves = new Uint8Array(leaders.length);
  let changed = false;
  for (const use of open) {
    if (!meets[use]) continue;
    for (const vertex of [indices[use], indices[endOf(use)]]) {
      const leader = leaders[vertex];
      if (leader === vertex || (staysOpen[seams.find(leader)] && gap(positions, vertex, leader) > certain)) continue;
      moves[vertex] = 1;
      changed = true;
    }
  }
  for (let i = 0; changed && i < indices.length; i++) if (moves[indices[i]]) indices[i] = leaders[indices[i]];
  return changed;
}

function gap(positions: Float64Array, a: number, b: number): number {
  return Math.max(
    Math.abs(positions[3 * a] - positions[3 * b]),
    Math.abs(positions[3 * a + 1] - positions[3 * b + 1]),
    Math.abs(positions[3 * a + 2] - positions[3 * b + 2]),
  );
}

/** The ends of open edges, less most of those with no other within `tolerance`: a hashed grid counts who is near. */
function crowdedEnds({ positions, indices }: Mesh, open: number[], tolerance: number): number[] {
  const isEnd = new Uint8Array(positions.length / 3);
  for (const use of open) isEnd[indices[use]] = isEnd[indices[endOf(use)]] = 1;
  const ends: number[] = [];
  for (let vertex = 0; vertex < isEnd.length; vertex++) if (isEnd[vertex]) ends.push(vertex);
  const counts = new Uint8ClampedArray(2 ** (35 - Math.clz32(ends.length)));
  // The shift keeps round coordinates off the walls of the cells.
  const cell = (at: number, offset: number): number => Math.floor((positions[at] / tolerance + offset) / 16 + 0.37);
  const slot = (x: number, y: number, z: number): number => mix(mix(mix(0, x), y), z) & (counts.length - 1);
  for (const vertex of ends) {
    const at = 3 * vertex;
    for (let x = cell(at, -1.1); x <= cell(at, 1.1); x++) {
      for (let y = cell(at + 1, -1.1); y <= cell(at + 1, 1.1); y++) {
        for (let z = cell(at + 2, -1.1); z <= cell(at + 2, 1.1); z++) counts[slot(x, y, z)]++;
      }
    }
  }
  return ends.filter((v: number): boolean => counts[slot(cell(3 * v, 0), cell(3 * v + 1, 0), cell(3 * v + 2, 0))] > 1);
}

/**
 * How far each vertex may move. Its edges bound that, except the tiny ends of needles that are rounding themselves: any
 * within `noise`, and the rim of a pinhole, such as sin(pi) leaves at a pole. There, tiny open edges follow one another;
 * at the end of a real slit, a tiny edge lies between long ones. A triangle that is small all over is no needle.
 */
function weldRadii({ positions, indices }: Mesh, open: number[], tolerance: number, noise: number): Float64Array {
  const lengthOf = (use: number): number => gap(positions, indices[use], indices[endOf(use)]);
  const isTiny = (use: number): boolean => lengthOf(use) <= Math.min(tolerance, lengthOf(endOf(use)) / 1024);
  const tinyCounts = new Uint8ClampedArray(positions.length / 3);
  for (const use of open) {
    if (!isTiny(use)) continue;
    tinyCounts[indices[use]]++;
    tinyCounts[indices[endOf(use)]]++;
  }
  const radii = new Float64Array(positions.length / 3).fill(tolerance);
  for (let use = 0; use < indices.length; use++) {
    const a = indices[use];
    const b = indices[endOf(use)];
    const length = gap(positions, a, b);
    if ((length <= noise || tinyCounts[a] + tinyCounts[b] > 2) && isTiny(use)) continue;
    radii[a] = Math.min(radii[a], length * EDGE_SHARE);
    radii[b] = Math.min(radii[b], length * EDGE_SHARE);
  }
  return radii;
}

/** For each vertex, the first candidate within the radii of both, or else itself. Followers lead nobody: no drift. */
function gather(positions: Float64Array, candidates: number[], radii: Float64Array): Uint32Array {
  const leaders = countUpTo(radii.length);
  const points = boxesAround(positions, candidates, 1);
  const tree = new BoxTree(points);
  candidates.forEach((leader: number, i: number): void => {
    if (leaders[leader] !== leader) return;
    for (const found of tree.search(points.subarray(6 * i, 6 * i + 6), radii[leader])) {
      const other = candidates[found];
      if (other > leader && leaders[other] === other && gap(positions, leader, other) <= radii[other]) {
        leaders[other] = leader;
      }
    }
  });
  return leaders;
}

/** Marks the open edge uses that would vanish, or fall on another, if every vertex joined its leader. */
function findMeetings(indices: Uint32Array, open: number[], leaders: Uint32Array): Uint8Array {
  const meets = new Uint8Array(indices.length);
  const table = hashTable(open.length);
  const low = (use: number): number => Math.min(leaders[indices[use]], leaders[indices[endOf(use)]]);
  const high = (use: number): number => Math.max(leaders[indices[use]], leaders[indices[endOf(use)]]);
  for (const use of open) {
    const a = low(use);
    const b = high(use);
    let slot = mix(mix(0, a), b) & (table.length - 1);
    while (table[slot] >= 0 && (low(table[slot]) !== a || high(table[slot]) !== b)) slot = (slot + 1) % table.length;
    if (a === b) meets[use] = 1;
    else if (table[slot] < 0) table[slot] = use;
    else meets[use] = meets[table[slot]] = 1;
  }
  return meets;
}
