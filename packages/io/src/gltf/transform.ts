import { identityMatrix } from "../part.js";
import { float32Error } from "../rounding.js";
import type { StoredMesh } from "./meshes.js";

/** An affine map, with bounds on how far its stored numbers may be from those that were meant. */
export interface Transform {
  /** Column-major. */
  readonly matrix: number[];
  /** No length grows by more than this factor. */
  readonly stretch: number;
  /** The map misplaces a point p by at most `turnError * |p| + shiftError`. */
  readonly turnError: number;
  readonly shiftError: number;
}

/** The relative error of a float32 that was printed in its shortest form, so rounded twice. */
const FLOAT32_SHARE = 2 ** -23;
const FLOAT64_SHARE = 2 ** -51;

export function noTransform(): Transform {
  return { matrix: identityMatrix(), stretch: 1, turnError: 0, shiftError: 0 };
}

export function fromMatrix(matrix: number[], shiftError: number): Transform {
  const turnError = FLOAT32_SHARE * Math.hypot(...[0, 1, 2, 4, 5, 6, 8, 9, 10].map((i) => inexact(matrix[i])));
  return { matrix, stretch: stretchOf(matrix), turnError, shiftError };
}

/** The steps are those of quantised rotations and scales. As in viewers, the quaternion is not normalised. */
export function fromParts(
  [translation, rotation, scale]: readonly (readonly number[])[],
  shiftError: number,
  rotationStep = 0,
  scaleStep = 0,
): Transform {
  const [x, y, z, w] = rotation;
  const columns = [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  ];
  const matrix = [...columns.flatMap((column, i) => [...column.map((item) => item * scale[i]), 0]), ...translation, 1];
  // An error e in the quaternion turns by up to 2e, and a length that is not 1 distorts besides.
  const quaternionError = FLOAT32_SHARE * Math.hypot(...rotation.map(inexact)) + rotationStep;
  const rotationError = x || y || z ? 2 * quaternionError + 2 * Math.abs(x * x + y * y + z * z + w * w - 1) : 0;
  const scaleError = FLOAT32_SHARE * Math.max(...scale.map(inexact)) + scaleStep / 2;
  const turnError = rotationError * Math.max(...scale.map(Math.abs)) + scaleError;
  return { matrix, stretch: stretchOf(matrix), turnError, shiftError };
}

/** `inner` first, then `outer`. */
export function compose(outer: Transform, inner: Transform): Transform {
  const [a, b] = [outer.matrix, inner.matrix];
  const matrix = identityMatrix();
  for (let column = 0; column < 16; column += 4) {
    for (let row = 0; row < 3; row++) {
      const sum = a[row] * b[column] + a[4 + row] * b[column + 1] + a[8 + row] * b[column + 2];
      // Adding 0 also turns -0 into 0.
      matrix[column + row] = sum + (column === 12 ? a[12 + row] : 0);
    }
  }
  const shift = Math.hypot(b[12], b[13], b[14]);
  return {
    matrix,
    stretch: stretchOf(matrix),
    turnError: outer.turnError * (inner.stretch + inner.turnError) + outer.stretch * inner.turnError,
    shiftError: outer.shiftError + outer.turnError * (shift + inner.shiftError) + outer.stretch * inner.shiftError,
  };
}

/** How far a vertex of the placed mesh may be from where it was meant to be. */
export function placedRounding({ stretch, turnError, shiftError }: Transform, { reach, rounding }: StoredMesh): number {
  return stretch * rounding + turnError * (reach + rounding) + shiftError;
}

/** The error of a translation that was rounded to float32 and perhaps printed, or else was kept in float64. */
export function translationError(translation: readonly number[], isFloat32: boolean): number {
  if (!isFloat32) return FLOAT64_SHARE * Math.hypot(...translation);
  return Math.hypot(...translation.map((value) => float32Error(value) + Math.abs(Math.fround(value) - value)));
}

/** 0 and 1 are taken to be meant. */
function inexact(value: number): number {
  return Math.abs(value) === 1 ? 0 : Math.abs(value);
}

/** By Gershgorin's circles of the columns' dot products, which is exact when the columns are at right angles. */
function stretchOf(m: readonly number[]): number {
  let largest = 0;
  for (let i = 0; i < 12; i += 4) {
    let sum = 0;
    for (let j = 0; j < 12; j += 4) sum += Math.abs(m[i] * m[j] + m[i + 1] * m[j + 1] + m[i + 2] * m[j + 2]);
    largest = Math.max(largest, sum);
  }
  return Math.sqrt(largest);
}
