import { length, type Pose, subtract, transformPoint } from "@unclash/math";
import { convexPenetration } from "@unclash/narrowphase";
import * as general from "@unclash/pd-gpu";
import { depthAlong, depthWithinPlane } from "./confined-depth.js";
import type { Geometry } from "./geometry.js";
import { Shape } from "./shape.js";

export function areConvex(first: Geometry, second: Geometry): boolean {
  // The smaller is asked first: a no from it spares the larger its test.
  const smaller = first.triangleCount < second.triangleCount ? first : second;
  return smaller.isConvex() && first.isConvex() && second.isConvex();
}

/** No translation longer than this leaves two shapes in touch. */
function contactLimit(first: Geometry, poseA: Pose, second: Geometry, poseB: Pose): number {
  const spans = (
    [
      [first, poseA],
      [second, poseB],
    ] as const
  ).map(([{ bounds }, pose]: readonly [Geometry, Pose]): number =>
    length(subtract(transformPoint(pose, bounds.max), transformPoint(pose, bounds.min))),
  );
  return 1.01 * (spans[0] + spans[1]);
}

/** Two convex shapes have one minimum that matters, found at once, so only the gap and the freedom count. */
export function convexDepth(
  first: Geometry,
  poseA: Pose,
  second: Geometry,
  poseB: Pose,
  { gap, freedom, axis }: general.Settings,
): general.Penetration {
  const a = first.body();
  const b = second.body();
  const { status, depth, lower, translation } = convexPenetration(a, poseA, b, poseB, undefined, gap);
  if (axis === undefined || depth === 0) return { status, depth, lower, translation, backend: "wasm" };
  const overlap = { a, poseA, b, poseB, depth: lower, far: contactLimit(first, poseA, second, poseB) };
  const confined = freedom === 1 ? depthAlong(overlap, axis) : depthWithinPlane(overlap, axis);
  return { status: confined.lower >= (1 - gap) * confined.depth ? "proven" : "budget", ...confined, backend: "wasm" };
}

/** A polytope meets a mesh as a tree, unless it is a single point. */
export function depthOperand(geometry: Geometry): general.DepthBody {
  return geometry.vertexCount > 1 ? geometry.tree() : geometry.body();
}

/** The shortest move that frees A from B, with a proof. Runs on WebAssembly; equal inputs give equal answers. */
export function penetration(
  a: Shape,
  poseA: Pose,
  b: Shape,
  poseB: Pose,
  options?: general.PenetrationOptions,
): general.Penetration {
  const first = Shape.geometryOf(a);
  const second = Shape.geometryOf(b);
  if (areConvex(first, second)) return convexDepth(first, poseA, second, poseB, general.checkOptions(options));
  return general.penetration(depthOperand(first), poseA, depthOperand(second), poseB, options);
}
