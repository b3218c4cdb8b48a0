import { type TestMesh, type Triangle, trianglesOf } from "./meshes.js";
import { type Point, pointOf } from "./vectors.js";

interface Boxed {
  triangle: Triangle;
  low: Point;
  high: Point;
}

function boxed(triangle: Triangle): Boxed {
  const [a, b, c] = triangle;
  const low = pointOf((axis: number): number => Math.min(a[axis], b[axis], c[axis]));
  return { triangle, low, high: pointOf((axis: number): number => Math.max(a[axis], b[axis], c[axis])) };
}

/** Visits every pair of triangles but those whose boxes are more than `reach()` apart. */
export function forNearPairs(
  a: TestMesh,
  b: TestMesh,
  reach: () => number,
  visit: (ofA: Triangle, ofB: Triangle, indexA: number, indexB: number) => void,
): void {
  const boxesOfB = trianglesOf(b).map(boxed);
  for (const [i, first] of trianglesOf(a).map(boxed).entries()) {
    for (let j = 0; j < boxesOfB.length; j++) {
      const second = boxesOfB[j];
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) {
        squared += Math.max(0, first.low[axis] - second.high[axis], second.low[axis] - first.high[axis]) ** 2;
      }
      if (Math.sqrt(squared) <= reach()) visit(first.triangle, second.triangle, i, j);
    }
  }
}
