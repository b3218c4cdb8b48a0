// Queries of one body with a point or a ray.

import { Tree } from "@unclash/bvh-build/internal";
import { type Pose, UnclashError, type Vec3, type Vec3Like } from "@unclash/math";
import { MAX_POSITION, PLACEMENT_LENGTH, refuseArgument, writePlacement } from "@unclash/math/internal";
import type { RaycastOptions } from "@unclash/narrowphase";
import { maxDistanceOf } from "@unclash/narrowphase/internal";
import { heap } from "@unclash/wasm";
import { isVec3, readVec3, refuseOut, vec3At, writeVec3 } from "./arguments.js";
import { type Kernel, kernel } from "./generated/probe.js";

export interface ClosestPoint {
  /** Never negative: a point inside a solid gets its distance to the surface too. */
  distance: number;
  /** In the world. */
  point: Vec3;
  /** In the caller's numbering. */
  triangle: number;
}

export interface RayHit {
  /** From the origin, in the world's units. */
  distance: number;
  point: Vec3;
  /** The triangle's unit normal: out of a solid, and towards the ray on an open surface. */
  normal: Vec3;
  /** In the caller's numbering. */
  triangle: number;
}

/** The four queries below, for any kind of body. */
export interface Probes<Body> {
  containsPoint(body: Body, pose: Pose, point: Vec3Like): boolean;
  signedDistance(body: Body, pose: Pose, point: Vec3Like): number;
  closestPoint(body: Body, pose: Pose, point: Vec3Like, out?: ClosestPoint): ClosestPoint;
  raycast(
    body: Body,
    pose: Pose,
    origin: Vec3Like,
    direction: Vec3Like,
    options?: RaycastOptions,
    out?: RayHit,
  ): RayHit | null;
}

/** Checks arguments and reads results for a kernel with the entry points and the record of assembly/probe.ts. */
export function probesOn<Body>(open: () => Kernel, addressOf: (body: Body) => number): Probes<Body> {
  /** Places in `heap.f64` of the kernel's record: a placement, a point, a direction and a triangle number. */
  let placementAt = 0;
  let pointAt = 0;
  let directionAt = 0;
  let triangleAt = 0;

  function place(pose: Pose, what: string, point: Vec3Like): Kernel {
    const exports = open();
    if (placementAt === 0) {
      placementAt = exports.recordAddress() >> 3;
      pointAt = placementAt + PLACEMENT_LENGTH;
      directionAt = pointAt + 3;
      triangleAt = directionAt + 3;
    }
    writePlacement(heap.f64, placementAt, pose);
    writeVec3(pointAt, what, point, MAX_POSITION);
    return exports;
  }

  return {
    containsPoint(body: Body, pose: Pose, point: Vec3Like): boolean {
      const address = addressOf(body);
      return place(pose, "point", point).containsPoint(address) !== 0;
    },

    signedDistance(body: Body, pose: Pose, point: Vec3Like): number {
      const address = addressOf(body);
      return place(pose, "point", point).signedDistance(address);
    },

    closestPoint(body: Body, pose: Pose, point: Vec3Like, out?: ClosestPoint): ClosestPoint {
      const address = addressOf(body);
      if (out !== undefined && !isVec3(out?.point)) refuseOut(out, "point");
      const distance = place(pose, "point", point).closestPoint(address);
      const triangle = heap.f64[triangleAt] | 0;
      if (out === undefined) return { distance, point: vec3At(pointAt), triangle };
      out.distance = distance;
      readVec3(out.point, pointAt);
      out.triangle = triangle;
      return out;
    },

    raycast(
      body: Body,
      pose: Pose,
      origin: Vec3Like,
      direction: Vec3Like,
      options?: RaycastOptions,
      out?: RayHit,
    ): RayHit | null {
      const address = addressOf(body);
      const maxDistance = maxDistanceOf(options);
      if (out !== undefined && !(isVec3(out?.point) && isVec3(out.normal))) refuseOut(out, "point and normal");
      const exports = place(pose, "origin", origin);
      writeVec3(directionAt, "direction", direction, Number.MAX_VALUE);
      if (direction[0] === 0 && direction[1] === 0 && direction[2] === 0)
        refuseArgument("the ray's direction is [0, 0, 0]");

      const distance = exports.raycast(address, maxDistance);
      if (distance < 0) return null;
      if (Number.isNaN(distance))
        throw new UnclashError("not-converged", "the ray grazes too many faces to be followed");
      const triangle = heap.f64[triangleAt] | 0;
      if (out === undefined) return { distance, point: vec3At(pointAt), normal: vec3At(directionAt), triangle };
      out.distance = distance;
      readVec3(out.point, pointAt);
      readVec3(out.normal, directionAt);
      out.triangle = triangle;
      return out;
    },
  };
}

const treeProbes: Probes<Tree> = /* @__PURE__ */ probesOn(kernel, (tree: Tree): number => Tree.addressOf(tree));

/** Whether a point of the world is inside the body's solid, or exactly on one of its triangles. */
export function containsPoint(tree: Tree, pose: Pose, point: Vec3Like): boolean {
  return treeProbes.containsPoint(tree, pose, point);
}

/** The distance from a point of the world to the nearest triangle: negative inside a solid. */
export function signedDistance(tree: Tree, pose: Pose, point: Vec3Like): number {
  return treeProbes.signedDistance(tree, pose, point);
}

/** The point of the body's triangles that is nearest to a point of the world. Fills and returns `out` if there is one. */
export function closestPoint(tree: Tree, pose: Pose, point: Vec3Like, out?: ClosestPoint): ClosestPoint {
  return treeProbes.closestPoint(tree, pose, point, out);
}

/**
 * Where a ray first meets a triangle, from either side, or null. `direction` may have any length but zero. A hit fills
 * and returns `out` if there is one; a miss leaves it as it was.
 */
export function raycast(
  tree: Tree,
  pose: Pose,
  origin: Vec3Like,
  direction: Vec3Like,
  options?: RaycastOptions,
  out?: RayHit,
): RayHit | null {
  return treeProbes.raycast(tree, pose, origin, direction, options, out);
}
