import type { TestMesh } from "./meshes.js";
import { applyPose, type TestPose } from "./poses.js";
import type { Random } from "./random.js";
import { type Point, pointOf } from "./vectors.js";

export interface Box {
  min: Point;
  max: Point;
}

// biome-ignore format: two triangles for each face
const OUTWARD_TRIANGLES = [
  0, 4, 6, 0, 6, 2,   1, 3, 7, 1, 7, 5,
  0, 1, 5, 0, 5, 4,   2, 6, 7, 2, 7, 3,
  0, 2, 3, 0, 3, 1,   4, 5, 7, 4, 7, 6,
];

/** Bit k of a corner's number says whether it is at the far end of axis k. */
export function boxCorners({ min, max }: Box): Point[] {
  const corner = (bits: number): Point => pointOf((axis: number): number => ((bits >> axis) & 1 ? max : min)[axis]);
  return [0, 1, 2, 3, 4, 5, 6, 7].map(corner);
}

/** One closed, outward-wound shell for each box. Shells overlap and touch where the boxes do. */
export function boxesToMesh(boxes: Box[]): TestMesh {
  const shell = (_: Box, index: number): number[] => OUTWARD_TRIANGLES.map((at: number): number => 8 * index + at);
  return {
    positions: Float64Array.from(boxes.flatMap(boxCorners).flat()),
    indices: Uint32Array.from(boxes.flatMap(shell)),
  };
}

/** The corners of each box in the world, for `convexUnionDepth`. */
export function boxesToPieces(boxes: Box[], pose: TestPose): Point[][] {
  return boxes.map((box: Box): Point[] => boxCorners(box).map((corner: Point): Point => applyPose(pose, corner)));
}

/** Boxes with whole coordinates from 0 to `size`, each widened on every side by its own amount up to `jitter`. */
export function randomBoxes(random: Random, count: number, size: number = 4, jitter: number = 0): Box[] {
  return Array.from({ length: count }, (): Box => {
    const low = pointOf((): number => random.integer(0, size - 1));
    return {
      min: pointOf((axis: number): number => low[axis] - random.between(0, jitter)),
      max: pointOf((axis: number): number => random.integer(low[axis] + 1, size) + random.between(0, jitter)),
    };
  });
}
