import { soupOf, type TestMesh, type Triangle } from "./meshes.js";
import type { Rotation, TestPose } from "./poses.js";
import type { Random } from "./random.js";
import { type Point, plus, pointOf, times } from "./vectors.js";

export interface GridScene {
  a: TestMesh;
  poseA: TestPose;
  b: TestMesh;
  poseB: TestPose;
}

/** Rotations that map the grid to itself, and whose quaternions are exact. */
export const GRID_ROTATIONS: Rotation[] = [
  [0, 0, 0, 1],
  [1, 0, 0, 0],
  [0, 1, 0, 0],
  [0, 0, 1, 0],
  [0.5, 0.5, 0.5, 0.5],
  [0.5, -0.5, 0.5, -0.5],
  [-0.5, 0.5, 0.5, 0.5],
];

function gridPoint(random: Random, size: number): Point {
  return pointOf((): number => random.integer(0, size));
}

/** Whole coordinates from 0 to `size`. On a small grid many have no area. */
export function randomGridTriangle(random: Random, size: number): Triangle {
  return [gridPoint(random, size), gridPoint(random, size), gridPoint(random, size)];
}

/** Two soups of small triangles, placed without any rounding, so that exact touching is common. */
export function randomGridScene(random: Random, maxTriangles: number = 30, size: number = 4): GridScene {
  const triangle = (): Triangle => {
    const at = gridPoint(random, size);
    return randomGridTriangle(random, 2).map((corner: Point): Point => plus(corner, at)) as Triangle;
  };
  const soup = (): TestMesh => soupOf(Array.from({ length: random.integer(2, maxTriangles) }, triangle));
  const rotation = random.pick(GRID_ROTATIONS);
  const poseA = { position: gridPoint(random, size), rotation };
  const poseB = { position: gridPoint(random, size), rotation: random.pick([rotation, random.pick(GRID_ROTATIONS)]) };
  return { a: soup(), poseA, b: soup(), poseB };
}

/**
 * Triangles that shrink by `ratio` at each step, from both sides towards the origin, along each of `axes` axes in
 * turn. Each comes twice, so that no edge is open and the smallest are not welded away.
 */
export function exponentialSoup(steps: number, ratio: number, axes: number = 1): TestMesh {
  const triangles: Triangle[] = [];
  for (let step = 0; step < steps; step++) {
    const corner = (...p: Point): Point => pointOf((axis: number): number => p[(axis + (step % axes)) % 3]);
    const shape = [corner(1, 0, 0), corner(1, 0.125, 0), corner(1, 0, 0.125)];
    for (const sign of [1, 1, -1, -1])
      triangles.push(shape.map((p: Point): Point => times(p, sign * ratio ** -step)) as Triangle);
  }
  return soupOf(triangles);
}
