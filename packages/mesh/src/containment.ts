import { add, cross, dot, length, scale, subtract, type Vec3 } from "@unclash/math";
import { BoxTree, boxesAround } from "./box-tree.js";

/** A sunken face is trimmed by this many times its depth, which keeps it off its neighbour at an edge as sharp as 2°. */
const TRIM = 32;

/** A closed shell. */
export interface Body {
  /** Three vertex numbers for each triangle, wound outward. */
  corners: number[];
  /** Over its triangles; made when first needed. */
  tree?: BoxTree;
}

function cornersOf(positions: Float64Array, { corners }: Body, triangle: number): Vec3[] {
  return [0, 1, 2].map((k: number): Vec3 => {
    const at = 3 * corners[3 * triangle + k];
    return [positions[at], positions[at + 1], positions[at + 2]];
  });
}

export function normalOf([a, b, c]: Vec3[]): Vec3 {
  return cross(subtract(b, a), subtract(c, a));
}

/**
 * Whether `inner`, shrunk by `slack`, lies inside the larger `outer`. Shrinking turns flush contact, exact or rounded,
 * into a clear gap. No wall of `outer` may cut a face; and since a wall may still pass between two faces, each face near
 * a wall must have its middle inside. So must the largest, which speaks for those far from any.
 */
export function liesInside(positions: Float64Array, inner: Body, outer: Body, slack: number): boolean {
  outer.tree ??= new BoxTree(boxesAround(positions, outer.corners, 3));
  const { tree } = outer;
  const holdsMiddle = (face: Vec3[]): boolean => {
    const normal = normalOf(face);
    const probe = subtract(scale(add(add(face[0], face[1]), face[2]), 1 / 3), scale(normal, slack / length(normal)));
    let winding = 0;
    for (const wall of tree.search([...probe, Infinity, probe[1], probe[2]], slack)) {
      winding += crossingAlongX(cornersOf(positions, outer, wall), probe);
    }
    return winding > 0;
  };
  const boxes = boxesAround(positions, inner.corners, 3);
  let [largest, largestSpan] = [0, 0];
  for (let triangle = 0; 6 * triangle < boxes.length; triangle++) {
    const face = cornersOf(positions, inner, triangle);
    const normal = normalOf(face);
    const span = length(normal);
    if (span > largestSpan) [largest, largestSpan] = [triangle, span];
    const walls = tree.search(boxes.subarray(6 * triangle, 6 * triangle + 6), slack);
    if (walls.length === 0) continue;
    for (const wall of walls) if (cutsBelow(face, normal, cornersOf(positions, outer, wall), slack)) return false;
    // The middle of a needle, once sunk, may lie outside its own shell.
    const isNeedle = span <= TRIM * slack * (length(subtract(face[1], face[0])) + length(subtract(face[2], face[0])));
    if (!isNeedle && !holdsMiddle(face)) return false;
  }
  return holdsMiddle(cornersOf(positions, inner, largest));
}

/** Whether `wall` passes through `face`, once that is sunk by `slack` and trimmed at its edges. */
function cutsBelow(face: Vec3[], normal: Vec3, wall: Vec3[], slack: number): boolean {
  const span = length(normal);
  const heights = wall.map((point: Vec3): number => dot(subtract(point, face[0]), normal) + slack * span);
  // The ends of the segment in which the wall meets the sunken plane, from the face's first corner.
  const ends: Vec3[] = [];
  for (let i = 0, j = 2; i < 3; j = i++) {
    if (heights[i] < 0 === heights[j] < 0) continue;
    const step = scale(subtract(wall[j], wall[i]), heights[i] / (heights[i] - heights[j]));
    ends.push(add(subtract(wall[i], face[0]), step));
  }
  if (ends.length === 0) return false;
  let [from, to] = [0, 1];
  for (let i = 0, j = 2; i < 3; j = i++) {
    const edge = subtract(face[i], face[j]);
    const inward = cross(normal, edge);
    // In barycentric terms.
    const trim = Math.min(1 / 4, (TRIM * slack * length(edge)) / span);
    const corner = subtract(face[j], face[0]);
    const [p, q] = ends.map((end: Vec3): number => dot(subtract(end, corner), inward) / span / span - trim);
    if (p < 0 && q < 0) return false;
    if (p < 0) from = Math.max(from, p / (p - q));
    if (q < 0) to = Math.min(to, p / (p - q));
  }
  return from <= to;
}

/**
 * 1 if the ray from `point` along +x leaves through the triangle, -1 if it enters, or else 0. Both triangles at an edge
 * judge it by the same arithmetic, so a ray through an edge or a vertex is counted once.
 */
export function crossingAlongX(triangle: Vec3[], point: Vec3): number {
  const corners = triangle.map((corner: Vec3): Vec3 => subtract(corner, point));
  let turns = 0;
  for (let i = 0, j = 2; i < 3; j = i++) {
    const rises = corners[i][2] > 0;
    if (rises === corners[j][2] > 0) continue;
    const [low, high] = rises ? [corners[j], corners[i]] : [corners[i], corners[j]];
    if (low[1] * high[2] > low[2] * high[1]) turns += rises ? 1 : -1;
  }
  return turns * dot(normalOf(triangle), corners[0]) > 0 ? turns : 0;
}
