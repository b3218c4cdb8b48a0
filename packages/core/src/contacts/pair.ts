// Two placed shapes, and what is asked of them on the way to their contacts.
import { length, type Pose, poseToMatrix, subtract, type Vec3Like } from "@unclash/math";
import { type FeatureContacts, featureContacts, type Operand } from "@unclash/simd-traverse/internal";
import type { Geometry } from "../geometry.js";
import { Shape } from "../shape.js";

export type Pair = readonly [a: Shape, poseA: Pose, b: Shape, poseB: Pose];

export function movedBy([a, poseA, b, poseB]: Pair, move: Vec3Like): Pair {
  const matrix = poseToMatrix(poseA);
  for (let k = 0; k < 3; k++) matrix[12 + k] += move[k];
  return [a, matrix, b, poseB];
}

/** The diagonal of the smaller body that has one, and how thick touching is, both in the world. */
export function measure([a, poseA, b, poseB]: Pair): { size: number; tolerance: number } {
  let size = Infinity;
  let reach = 0;
  for (const [{ bounds }, pose] of [
    [a, poseA],
    [b, poseB],
  ] as const) {
    const matrix = poseToMatrix(pose);
    const scale = length(matrix);
    size = Math.min(size, scale * length(subtract(bounds.max, bounds.min)) || Infinity);
    reach += length(matrix.slice(12)) + scale * Math.max(length(bounds.min), length(bounds.max));
  }
  if (size === Infinity) size = reach || 1;
  return { size, tolerance: Math.max(1e-10 * size, 1e-15 * reach) };
}

function operandOf(geometry: Geometry): Operand {
  return geometry.vertexCount > 0 ? geometry.tree() : geometry.body();
}

/** What the shapes' features give. A single point has none, and two curved bodies have none to meet. */
export function findCandidates(pair: Pair, margin: number): FeatureContacts {
  const first = Shape.geometryOf(pair[0]);
  const second = Shape.geometryOf(pair[2]);
  if (first.vertexCount === 1 || second.vertexCount === 1 || first.vertexCount + second.vertexCount === 0) {
    return { candidates: [], crossed: false, tolerance: measure(pair).tolerance };
  }
  return featureContacts(operandOf(first), pair[1], operandOf(second), pair[3], margin);
}
