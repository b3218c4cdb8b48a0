import { applyPose, type TestPose } from "./poses.js";
import { minus, type Point, pointOf } from "./vectors.js";

export interface TestMesh {
  positions: Float64Array;
  indices: Uint32Array;
}

export type Triangle = [Point, Point, Point];

export function trianglesOf({ positions, indices }: TestMesh): Triangle[] {
  const corner = (at: number): Point => pointOf((axis: number): number => positions[3 * indices[at] + axis]);
  const triangles: Triangle[] = [];
  for (let at = 0; at < indices.length; at += 3) triangles.push([corner(at), corner(at + 1), corner(at + 2)]);
  return triangles;
}

export function edgesOf([a, b, c]: Triangle): Point[] {
  return [minus(b, a), minus(c, b), minus(a, c)];
}

/** A mesh in which no two triangles share a vertex number. */
export function soupOf(triangles: Triangle[]): TestMesh {
  const indices = new Uint32Array(3 * triangles.length).map((_: number, at: number): number => at);
  return { positions: Float64Array.from(triangles.flat(2)), indices };
}

/** A copy of the mesh in the world. */
export function placeMesh({ positions, indices }: TestMesh, pose: TestPose): TestMesh {
  const placed = new Float64Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    placed.set(applyPose(pose, [positions[at], positions[at + 1], positions[at + 2]]), at);
  }
  return { positions: placed, indices: indices.slice() };
}
