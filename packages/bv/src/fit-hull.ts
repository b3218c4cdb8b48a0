import { scale, type Vec3 } from "@unclash/math";
import { convexHull } from "@unclash/mesh";
import { type Facet, upperDirection } from "./cloud.js";
import type { Cloud } from "./fit-oriented.js";
import { axesOf, extentAlong } from "./frame.js";
import { Polytope } from "./polytope.js";
import type { ConvexHull, Obb } from "./volume.js";

const MAX_CUTS = 122;
/** Faces alone would leave long spikes where they meet at a sharp angle. This many axes, spread evenly, blunt those. */
const BEVELS = 40;

/** A polytope around the cloud: its box, cut by one touching plane at a time, deepest first, down to `tolerance`. */
export function fitLooseHull(cloud: Cloud, box: Obb, tolerance: number): ConvexHull {
  const { points, corners, facets, padding } = cloud;
  let polytope = Polytope.box(box.centre, axesOf(box.rotation), scale(box.size, 0.5));
  const bevels = Array.from({ length: BEVELS }, (_: unknown, k: number): Vec3 => upperDirection(k, BEVELS));
  const normals = [
    ...facets.map(({ normal }: Facet): Vec3 => normal),
    ...bevels,
    ...bevels.map((axis: Vec3): Vec3 => scale(axis, -1)),
  ];
  const offsets = normals.map((normal: Vec3): number => extentAlong(corners, normal)[1]);
  let current = Float64Array.from(polytope.corners.flat());
  // Cuts only get shallower, so a stale depth is an upper bound and only the deepest needs measuring again.
  const depths = normals.map((normal: Vec3, k: number): number => extentAlong(current, normal)[1] - offsets[k]);
  for (let cuts = 0; cuts < MAX_CUTS; ) {
    let k = 0;
    for (let other = 1; other < depths.length; other++) if (depths[other] > depths[k]) k = other;
    const deepest = depths[k];
    if (!(deepest > tolerance)) break;
    const normal = normals[k];
    depths[k] = extentAlong(current, normal)[1] - offsets[k];
    if (depths[k] < 0.9 * deepest) continue;
    const offset = extentAlong(points, normal)[1] + padding;
    if (offset > offsets[k]) {
      offsets[k] = offset;
      continue;
    }
    polytope = polytope.clip(normal, offset);
    current = Float64Array.from(polytope.corners.flat());
    depths[k] = 0;
    cuts++;
  }
  return { kind: "hull", points: Array.from(convexHull(current).positions) };
}
