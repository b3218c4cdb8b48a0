import type { Vec3Like } from "@unclash/math";
import { refuseArgument, refuseOption } from "@unclash/math/internal";
import { convexHull } from "@unclash/mesh";
import { MAX_COORDINATE, MIN_SIZE } from "@unclash/mesh/internal";
import { type ConvexBody, polytopeBody, revolvedBody } from "./convex-body.js";

function checkSize(name: string, value: number, mayBeZero: boolean = false): void {
  if (typeof value === "number" && ((value >= MIN_SIZE && value <= MAX_COORDINATE) || (mayBeZero && value === 0)))
    return;
  const range = `${mayBeZero ? "0 or " : ""}a number from ${MIN_SIZE} to ${MAX_COORDINATE}`;
  refuseOption(`${name}`, `${range}`, value);
}

/** A ball about the origin. */
export function createConvexSphere(radius: number): ConvexBody {
  checkSize("a sphere's radius", radius);
  return revolvedBody("sphere", 0, 0, radius, radius);
}

/** All within `radius` of a centred segment along z. `height` is the segment's, without the caps. */
export function createConvexCapsule(radius: number, height: number): ConvexBody {
  checkSize("a capsule's radius", radius);
  checkSize("a capsule's height", height, true);
  return revolvedBody("capsule", 0, height, radius, radius);
}

/** A centred cylinder along z. */
export function createConvexCylinder(radius: number, height: number): ConvexBody {
  checkSize("a cylinder's radius", radius);
  checkSize("a cylinder's height", height);
  return revolvedBody("cylinder", radius, height, 0, Math.min(radius, height / 2));
}

/** A cone with its base at z = -height / 2 and its apex at z = height / 2. */
export function createConvexCone(radius: number, height: number): ConvexBody {
  checkSize("a cone's radius", radius);
  checkSize("a cone's height", height);
  return revolvedBody("cone", radius, height, 0, (height / 2) * (radius / Math.hypot(radius, height)));
}

/** A centred box with sides of these lengths, which may be 0. */
export function createConvexBox(size: Vec3Like): ConvexBody {
  if (size?.length !== 3) refuseOption("a box's size", "[x, y, z]", size);
  for (let k = 0; k < 3; k++) checkSize(`a box's size[${k}]`, size[k], true);
  const corners: number[] = [];
  for (let i = 0; i < 8; i++) for (let k = 0; k < 3; k++) corners.push(((i >> k) & 1 ? 0.5 : -0.5) * size[k]);
  return polytopeBody("box", convexHull(corners));
}

/** The convex hull of points, given as x y z for each. It may be flat, a segment or a single point. */
export function createConvexHull(points: ArrayLike<number>): ConvexBody {
  return polytopeBody("polytope", convexHull(points));
}

/** Its perimeter exceeds its hull's exactly when an outline is dented or crosses itself. */
function checkConvex(outline: readonly ArrayLike<number>[]): void {
  const { positions, faces } = convexHull(outline.flatMap((p: ArrayLike<number>): number[] => [p[0], p[1], 0]));
  const corners = (faces[0] ?? []).map((i: number): ArrayLike<number> => positions.subarray(3 * i, 3 * i + 2));
  const perimeter = (loop: readonly ArrayLike<number>[]): number =>
    loop.reduce((sum: number, p: ArrayLike<number>, i: number): number => {
      const q = loop[(i + 1) % loop.length];
      return sum + Math.hypot(q[0] - p[0], q[1] - p[1]);
    }, 0);
  if (perimeter(outline) > (1 + 1e-15 * (outline.length + 4)) * perimeter(corners)) {
    refuseArgument("a prism's outline must be a convex polygon, with its corners in order");
  }
}

/** A convex polygon of [x, y] corners, in either order, extruded from z = -height / 2 to height / 2. */
export function createConvexPrism(outline: readonly ArrayLike<number>[], height: number): ConvexBody {
  checkSize("a prism's height", height, true);
  if (!Array.isArray(outline) || outline.length < 3) {
    refuseOption("a prism's outline", "a list of at least three [x, y] corners", outline);
  }
  const points: number[] = [];
  for (const [i, corner] of outline.entries()) {
    if (corner?.length !== 2 || !Number.isFinite(corner[0]) || !Number.isFinite(corner[1])) {
      refuseOption(`corner ${i} of a prism's outline`, "two finite numbers", corner);
    }
    points.push(corner[0], corner[1], -height / 2, corner[0], corner[1], height / 2);
  }
  checkConvex(outline);
  return createConvexHull(points);
}
