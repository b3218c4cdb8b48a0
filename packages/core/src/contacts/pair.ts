// Two placed shapes, and what is asked of them on the way to their contacts.
import { length, type Pose, poseToMatrix, subtract, type Vec3Like } from "@unclash/math";
import { PLACEMENT_LENGTH, writePlacement } from "@unclash/math/internal";
import { type ContactCandidate, presumedDepth } from "@unclash/narrowphase/internal";
import { type FeatureContacts, featureContacts, type Operand } from "@unclash/simd-traverse/internal";
import type { Geometry } from "../geometry.js";
import { Shape } from "../shape.js";

export type Pair = readonly [a: Shape, poseA: Pose, b: Shape, poseB: Pose];

const placement = /* @__PURE__ */ new Float64Array(PLACEMENT_LENGTH);

export function movedBy([a, poseA, b, poseB]: Pair, move: Vec3Like): Pair {
  const matrix = poseToMatrix(poseA);
  for (let k = 0; k < 3; k++) matrix[12 + k] += move[k];
  return [a, matrix, b, poseB];
}

/** The diagonal of the smaller body that has one, and how thick touching is, both in the world. */
export function measure([a, poseA, b, poseB]: Pair): { size: number; tolerance: number } {
  let size = Infinity;
  let reach = 0;
  let hasPoint = false;
  const include = ({ bounds }: Shape, pose: Pose): void => {
    writePlacement(placement, 0, pose);
    const scale = placement[12];
    const diagonal = scale * length(subtract(bounds.max, bounds.min));
    hasPoint ||= diagonal === 0;
    size = Math.min(size, diagonal || Infinity);
    reach +=
      length([placement[9], placement[10], placement[11]]) + scale * Math.max(length(bounds.min), length(bounds.max));
  };
  include(a, poseA);
  include(b, poseB);
  if (size === Infinity) size = reach || 1;
  return { size, tolerance: Math.max(hasPoint && reach > 0 ? 0 : 1e-10 * size, 1e-15 * reach) };
}

/** The candidates that can be real if the bodies overlap by no more than `depth`. */
export function noDeeperThan(depth: number, candidates: readonly ContactCandidate[]): ContactCandidate[] {
  return candidates.filter((candidate: ContactCandidate): boolean => presumedDepth(candidate) <= depth);
}

function operandOf(geometry: Geometry): Operand {
  return geometry.vertexCount > 0 ? geometry.tree() : geometry.body();
}

/** What the shapes' features give. A single point has none, and two curved bodies have none to meet. */
export function findCandidates(pair: Pair, margin: number): FeatureContacts {
  const first = Shape.geometryOf(pair[0]);
  const second = Shape.geometryOf(pair[2]);
  if (first.vertexCount === 1 || second.vertexCount === 1 || first.vertexCount + second.vertexCount === 0) {
    return { candidates: [], crossed: false, provenDepth: 0, tolerance: measure(pair).tolerance };
  }
  return featureContacts(operandOf(first), pair[1], operandOf(second), pair[3], margin);
}
