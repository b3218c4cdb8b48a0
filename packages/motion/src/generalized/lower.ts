// Lower bounds that hold though A may turn, and though its way need not be free.
//
// Take a convex set within each body. At a free pose some plane parts the two, so the point of A's set that now reaches
// furthest past that plane has moved at least as far as the sets are deep in each other. Nothing like this is true of
// the translational depth of the whole bodies, nor of a local minimum for the sets.

import { Tree } from "@unclash/bvh-build/internal";
import { containsPoint, createHull, createShape, interference, penetration, signedDistance } from "@unclash/core";
import { isSolid, Shape } from "@unclash/core/internal";
import { add, type FullPose, length, scale, subtract, transformPoint, type Vec3 } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";
import { type SolidFace, solidFacesOf } from "../faces.js";
import { outlineOf, perShape, spreadDirection } from "./outline.js";
import { buildRoom, cornersOfRoom } from "./room.js";

export interface Placed {
  readonly shape: Shape;
  readonly pose: FullPose;
}

const MAX_SAMPLED_VERTICES = 2000;
const SEED_TRIALS = 14;

/** A shape without its open surfaces, if that leaves anything. It is freed with the whole. */
const solidPartOf = /* @__PURE__ */ perShape((shape: Shape): Shape | undefined => {
  if (isSolid(shape)) return shape;
  if (shape.triangleCount === 0) return undefined;
  const tree = Shape.geometryOf(shape).tree();
  const ids = Array.from(solidFacesOf(tree), ({ id }: SolidFace): number => id);
  if (ids.length === 0) return undefined;
  const { positions, indices } = shape.toMesh();
  const part = createShape({ positions, indices: ids.flatMap((id: number): number[] => pointAt(indices, id)) });
  Tree.attach(tree, part);
  return isSolid(part) ? part : undefined;
});

/** The solids of two bodies, if both have any. */
export function solidsOf(a: Placed, b: Placed): [Placed, Placed] | undefined {
  const ofA = solidPartOf(a.shape);
  const ofB = ofA && solidPartOf(b.shape);
  return (
    ofA &&
    ofB && [
      { ...a, shape: ofA },
      { ...b, shape: ofB },
    ]
  );
}

/** For bodies with an open surface, which has no ball in it: the depth of either one's vertices in the other. */
export function lowerFromVertices(a: Placed, b: Placed): number {
  return isSolid(a.shape) && isSolid(b.shape) ? 0 : Math.max(deepestVertex(a, b), deepestVertex(b, a));
}

/** The greatest depth of one body's vertices in the other's solid: the convex sets are a point and a ball. */
function deepestVertex(inner: Placed, outer: Placed): number {
  const points = inner.shape.triangleCount > 0 ? outlineOf(inner.shape) : undefined;
  const middle = scale(add(inner.shape.bounds.min, inner.shape.bounds.max), 0.5);
  const count = points ? points.length / 3 : 1;
  let deepest = 0;
  for (let index = 0; index < count; index += Math.ceil(count / MAX_SAMPLED_VERTICES)) {
    // A shape without triangles holds the middle of its box.
    const point = transformPoint(inner.pose, points ? pointAt(points, index) : middle);
    if (containsPoint(outer.shape, outer.pose, point)) {
      deepest = Math.max(deepest, -signedDistance(outer.shape, outer.pose, point));
    }
  }
  return deepest;
}

/** A point near `from` that is well inside the solid, found by climbing with strides from `stride` down. */
function deepPointNear({ shape, pose }: Placed, from: Vec3, stride: number): Vec3 | undefined {
  let [point, depth] = [from, -signedDistance(shape, pose, from)];
  for (let step = stride; step > stride / 100; step /= 2) {
    const centre = point;
    for (let trial = 0; trial < SEED_TRIALS; trial++) {
      const next = add(centre, scale(spreadDirection(trial, SEED_TRIALS), step));
      const reached = -signedDistance(shape, pose, next);
      // A stride that mostly runs along the solid would only lead away from the overlap.
      if (reached > depth + 0.5 * length(subtract(next, point))) [point, depth] = [next, reached];
    }
  }
  return depth > 0 ? point : undefined;
}

/** A large convex set within a solid, near a point of it. The caller disposes of it unless it is the body itself. */
function convexSetNear(body: Placed, point: Vec3, stride: number, reach: number, rounding: number): Placed | undefined {
  if (body.shape.convex) return body;
  const seed = deepPointNear(body, point, stride);
  const room = seed && buildRoom(body.shape, body.pose, seed, reach, rounding);
  if (!room) return undefined;
  return {
    shape: createHull(cornersOfRoom(room, reach, rounding)),
    pose: { position: seed, rotation: [0, 0, 0, 1], scale: 1 },
  };
}

/**
 * For two solids: their interference, and then the depth of two convex sets that are grown where it is found. `upper`
 * is a known upper bound, which says how large those need to be. Only for solids is the interference made of two balls.
 */
export function lowerFromInside(
  a: Placed,
  b: Placed,
  upper: number,
  gap: number,
  budget: number,
  rounding: number,
): number {
  const { lower, point } = interference(a.shape, a.pose, b.shape, b.pose, { gap: Math.max(gap, 0.02), budget });
  if (lower >= (1 - gap) * upper || lower < 1000 * rounding) return lower;
  const sets = [a, b].map((body: Placed): Placed | undefined =>
    convexSetNear(body, point, lower / 2, 4 * upper, rounding),
  );
  try {
    const [ofA, ofB] = sets;
    return Math.max(lower, ofA && ofB ? penetration(ofA.shape, ofA.pose, ofB.shape, ofB.pose).lower : 0);
  } finally {
    for (const set of sets) if (set && set !== a && set !== b) set.shape.dispose();
  }
}
