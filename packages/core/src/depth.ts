import { piecesOf } from "@unclash/bvh-build";
import { type Pose, poseToParts } from "@unclash/math";
import { diagonalOf, reachOf } from "@unclash/math/internal";
import { convexPenetration } from "@unclash/narrowphase";
import { ConvexBody } from "@unclash/narrowphase/internal";
import * as general from "@unclash/pd-gpu";
import { checkOptions, type Settings } from "@unclash/pd-gpu/internal";
import { depthAlong, depthWithinPlane } from "./confined-depth.js";
import type { Geometry } from "./geometry.js";
import { intersects } from "./proximity.js";
import { Shape } from "./shape.js";

export function areConvex(first: Geometry, second: Geometry): boolean {
  // The smaller is asked first: a no from it spares the larger its test.
  const smaller = first.triangleCount < second.triangleCount ? first : second;
  return smaller.isConvex() && first.isConvex() && second.isConvex();
}

/** In the world's units: the diagonal of a shape's bounds, and how far they reach from its origin. */
function sizesOf({ bounds }: Geometry, pose: Pose): { diagonal: number; extent: number } {
  const { scale } = poseToParts(pose);
  return { diagonal: scale * diagonalOf(bounds), extent: scale * reachOf(bounds) };
}

/** Two convex shapes have one minimum that matters, found at once, so only the gap and the freedom count. */
export function convexDepth(
  first: Geometry,
  poseA: Pose,
  second: Geometry,
  poseB: Pose,
  { gap, freedom, axis }: Settings,
): general.Penetration {
  const a = first.body();
  const b = second.body();
  const { status, depth, lower, translation } = convexPenetration(a, poseA, b, poseB, { gap });
  if (axis === undefined || depth === 0) return { status, depth, lower, translation, backend: "wasm" };
  const [ofA, ofB] = [sizesOf(first, poseA), sizesOf(second, poseB)];
  const far = 1.01 * (ofA.diagonal + ofB.diagonal);
  const overlap = { a, poseA, b, poseB, depth: lower, far, extent: Math.max(far, ofA.extent + ofB.extent) };
  const confined = freedom === 1 ? depthAlong(overlap, axis) : depthWithinPlane(overlap, axis);
  return { status: confined.lower >= (1 - gap) * confined.depth ? "proven" : "budget", ...confined, backend: "wasm" };
}

/** A polytope meets a mesh as a tree, unless it is a single point. */
export function depthOperand(geometry: Geometry): general.DepthBody {
  return geometry.vertexCount > 1 ? geometry.tree() : geometry.body();
}

/**
 * A polytope's depth is found on its tree, but `intersects` asks GJK, and the two round a contact differently. Returns
 * what gives a result of depth 0 the status that `intersects` implies. The poses are read now.
 */
export function agreeingWithIntersects(
  a: Shape,
  poseA: Pose,
  b: Shape,
  poseB: Pose,
): (result: general.Penetration) => general.Penetration {
  if (a.kind === "mesh" && b.kind === "mesh") return (result: general.Penetration): general.Penetration => result;
  const status = intersects(a, poseA, b, poseB) ? "touching" : "apart";
  return (result: general.Penetration): general.Penetration => (result.depth === 0 ? { ...result, status } : result);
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
  if (areConvex(first, second)) return convexDepth(first, poseA, second, poseB, checkOptions(options));
  const agreeing = agreeingWithIntersects(a, poseA, b, poseB);
  return agreeing(general.penetration(depthOperand(first), poseA, depthOperand(second), poseB, options));
}

export interface DepthPreparation {
  readonly pieceCount: number;
  /** How long it took to find them, whenever that was. */
  readonly milliseconds: number;
}

/** Cuts a shape into convex pieces now, so that no later query has to. Answers are the same either way. */
export function prepareDepth(shape: Shape): DepthPreparation {
  const operand = depthOperand(Shape.geometryOf(shape));
  if (operand instanceof ConvexBody) return { pieceCount: 1, milliseconds: 0 };
  const { pieceCount, milliseconds } = piecesOf(operand);
  return { pieceCount, milliseconds };
}
