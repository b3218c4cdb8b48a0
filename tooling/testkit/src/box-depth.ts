import type { Box } from "./boxes.js";
import { minus, type Point, plus } from "./vectors.js";

export interface Depth {
  depth: number;
  /** One of the shortest moves of A to a free pose. */
  translation: Point;
}

/** Zero, and every coordinate along `axis` at which a box ends. */
function stops(boxes: Box[], axis: number): Set<number> {
  return new Set([0, ...boxes.flatMap((box: Box): number[] => [box.min[axis], box.max[axis]])]);
}

function spanning(boxes: Box[], axis: number, value: number): Box[] {
  return boxes.filter((box: Box): boolean => box.min[axis] < value && value < box.max[axis]);
}

/**
 * The penetration depth of two unions of axis-aligned boxes, with A at `position`. Exact fits count as free, so it is
 * exact for whole coordinates. The overlapping moves are a union of open boxes; each coordinate of the nearest point
 * outside it is zero or on a face of one.
 */
export function boxUnionDepth(a: Box[], b: Box[], position: Point = [0, 0, 0]): Depth {
  const blocked = a.flatMap((ofA: Box): Box[] =>
    b.map(
      (ofB: Box): Box => ({
        min: minus(ofB.min, plus(ofA.max, position)),
        max: minus(ofB.max, plus(ofA.min, position)),
      }),
    ),
  );
  let best: Depth = { depth: Infinity, translation: [0, 0, 0] };
  for (const x of stops(blocked, 0)) {
    const atX = spanning(blocked, 0, x);
    for (const y of stops(atX, 1)) {
      const atXY = spanning(atX, 1, y);
      for (const z of stops(atXY, 2)) {
        const depth = Math.hypot(x, y, z);
        if (depth < best.depth && spanning(atXY, 2, z).length === 0) best = { depth, translation: [x, y, z] };
      }
    }
  }
  return best;
}
