// Straight lines through walls that share edges. The edges alone do not show where such walls pass through each other.
import { dot, subtract, type Vec3 } from "@unclash/math";
import { BoxTree, boxesAround } from "./box-tree.js";
import { crossingAlongX, normalOf } from "./containment.js";
import type { Patches } from "./patches.js";
import type { Mesh } from "./types.js";
import { mix } from "./weld.js";

/** Walls that a line meets within this share of their size and distance from the origin lie on each other. */
const FLUSH = 2e-6;
/** Fewer lines are drawn if they meet more walls than this, on average. */
const PASSAGES_PER_LINE = 32;

/** A line passes a group, from its front to its back if `step` is 1, or else -1. */
export interface Passage {
  group: number;
  step: number;
  at: number;
  /** Whether there is room between this wall and the next. */
  isBeforeGap: boolean;
}

/** Returns a function that draws up to `count` lines through the groups whose triangles are given. */
export function prepareSoundings(
  { positions, indices }: Mesh,
  patches: Patches,
  trianglesOf: number[][],
  unit: number,
): (count: number) => Passage[][] {
  const triangles = trianglesOf.flat();
  const corners = new Uint32Array(3 * triangles.length);
  for (let i = 0; i < corners.length; i++) corners[i] = indices[3 * triangles[(i / 3) | 0] + (i % 3)];
  const tree = new BoxTree(boxesAround(positions, corners, 3));
  const bounds = tree.bounds.map((value: number): number => value * unit);
  const size = Math.max(...subtract(bounds.slice(3), bounds));
  const flush = FLUSH * (size + Math.min(256 * size, Math.max(...bounds.map(Math.abs))));

  /** With `axis` as x. */
  const cornerOf = (use: number, axis: number): Vec3 => {
    const at = 3 * indices[use];
    return [
      positions[at + axis] * unit,
      positions[at + ((axis + 1) % 3)] * unit,
      positions[at + ((axis + 2) % 3)] * unit,
    ];
  };
  const faceOf = (triangle: number, axis: number): Vec3[] => [
    cornerOf(3 * triangle, axis),
    cornerOf(3 * triangle + 1, axis),
    cornerOf(3 * triangle + 2, axis),
  ];

  const passagesFrom = (start: Vec3, axis: number): Passage[] => {
    const query = [0, 1, 2, 3, 4, 5].map((k: number): number => start[(k + 3 - axis) % 3] / unit);
    query[3 + axis] = Infinity;
    const passages: Passage[] = [];
    for (const found of tree.search(query, 0)) {
      const triangle = triangles[found];
      const face = faceOf(triangle, axis);
      const entering = -crossingAlongX(face, start);
      if (entering === 0) continue;
      const patch = patches.patchOf[triangle];
      const step = entering * patches.turns[triangle] * patches.signOf(patch);
      const normal = normalOf(face);
      const at = dot(normal, subtract(face[0], start)) / normal[0];
      passages.push({ group: patches.groupOf(patch), step, at, isBeforeGap: false });
    }
    passages.sort((p: Passage, q: Passage): number => p.at - q.at);
    for (let i = 1; i < passages.length; i++) passages[i - 1].isBeforeGap = passages[i].at - passages[i - 1].at > flush;
    return passages;
  };

  return (count: number): Passage[][] => {
    const lines: Passage[][] = [];
    for (let line = 0, met = 0; line < count && met < PASSAGES_PER_LINE * count; line++) {
      const random = (k: number): number => (mix(mix(mix(1, line), k), line) >>> 0) / 2 ** 32;
      // The stride is a prime above any number of groups, so each gets a line before any gets a second.
      const own = trianglesOf[(line * 2_750_159) % trianglesOf.length];
      const target = own[Math.floor(random(0) * own.length)];
      const slopes = normalOf(faceOf(target, 0)).map(Math.abs);
      const axis = slopes.indexOf(Math.max(...slopes));
      const [a, b, c] = faceOf(target, axis);
      const [u, v] = [Math.sqrt(random(1)), random(2)];
      const within = (k: number): number => a[k] + u * (b[k] - a[k] + v * (c[k] - b[k]));
      lines.push(passagesFrom([bounds[axis] - size, within(1), within(2)], axis));
      met += lines[line].length;
    }
    return lines;
  };
}

/** Whether each gap along a line has the level of a roomy cell behind the wall before it. Face 2g is the front of group g. */
export function followsLevels(
  line: Passage[],
  levelAt: (face: number) => number,
  isRoomy: (face: number) => boolean,
): boolean {
  let level = 0;
  return line.every(({ group, step, isBeforeGap }: Passage, i: number): boolean => {
    level += step * (levelAt(2 * group + 1) - levelAt(2 * group));
    if (!isBeforeGap) return true;
    // Of walls that lie on each other, any may be the last.
    for (let j = i; j === i || (j >= 0 && !line[j].isBeforeGap); j--) {
      const face = 2 * line[j].group + (line[j].step > 0 ? 1 : 0);
      if (levelAt(face) === level && isRoomy(face)) return true;
    }
    return false;
  });
}
