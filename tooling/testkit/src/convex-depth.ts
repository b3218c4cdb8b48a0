import type { Manifold, ManifoldToplevel } from "manifold-3d";
import type { Depth } from "./box-depth.js";
import { containsPoint } from "./containment.js";
import { type TestMesh, trianglesOf } from "./meshes.js";
import { minkowskiFaces } from "./minkowski.js";
import { offsetToTriangle } from "./triangle-distance.js";
import { norm, type Point, times } from "./vectors.js";

let loading: Promise<ManifoldToplevel> | undefined;

async function loadManifold(): Promise<ManifoldToplevel> {
  const library = await (await import("manifold-3d")).default();
  library.setup();
  return library;
}

/** Cut from a cube, because `Manifold.hull` can return a wrong solid when many points are nearly in one plane. */
function minkowskiDifference(library: ManifoldToplevel, a: Point[], b: Point[]): Manifold {
  const reach = Math.max(...a.map(norm)) + Math.max(...b.map(norm));
  let solid = library.Manifold.cube(3 * reach, true);
  for (const { normal, height } of minkowskiFaces(
    a.map((point: Point): Point => times(point, -1)),
    b,
  )) {
    const uncut = solid;
    solid = uncut.trimByPlane(times(normal, -1), -height);
    uncut.delete();
  }
  return solid;
}

/** `getMesh` rounds to float32, but `warp` shows the vertices in float64: match the two by their rounded values. */
function boundaryOf(solid: Manifold): TestMesh {
  const precise = new Map<string, number[]>();
  solid.warp((vertex: Point): void => void precise.set(vertex.map(Math.fround).join(), [...vertex])).delete();
  const { vertProperties, triVerts } = solid.getMesh();
  const positions = Float64Array.from(vertProperties);
  for (let at = 0; at < positions.length; at += 3) {
    positions.set(precise.get(positions.subarray(at, at + 3).join()) as number[], at);
  }
  return { positions, indices: triVerts.slice() };
}

/**
 * The penetration depth of two unions of convex pieces, each the hull of a few points in the world: the distance
 * from the origin to the boundary of the union of all pairwise Minkowski differences. Good to about 1e-7 of the
 * bodies' size. A free set without volume is lost, so use `boxUnionDepth` for exact fits.
 */
export async function convexUnionDepth(a: Point[][], b: Point[][]): Promise<Depth> {
  loading ??= loadManifold();
  const library = await loading;
  const sum = (ofA: Point[], ofB: Point[]): Manifold => minkowskiDifference(library, ofA, ofB);
  const sums = a.flatMap((ofA: Point[]): Manifold[] => b.map((ofB: Point[]): Manifold => sum(ofA, ofB)));
  const union = library.Manifold.union(sums);
  const boundary = boundaryOf(union);
  for (const solid of [...sums, union]) solid.delete();

  const origin: Point = [0, 0, 0];
  if (!containsPoint(boundary, origin)) return { depth: 0, translation: origin };
  let best: Depth = { depth: Infinity, translation: origin };
  for (const triangle of trianglesOf(boundary)) {
    const translation = offsetToTriangle(origin, triangle);
    if (norm(translation) < best.depth) best = { depth: norm(translation), translation };
  }
  return best;
}
