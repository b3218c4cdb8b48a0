// A node's matrix may be any affine map, but a query takes a pose. What a pose cannot do is baked into the shape.
import { type Bounds, cross, dot, poseToMatrix, UnclashError, unit, type Vec3 } from "@unclash/math";
import { describeValue, reachOf } from "@unclash/math/internal";

/** The matrix is `pose` after `stretch`. Both are 4x4 and column-major. */
export interface SplitMatrix {
  /** Rigid, but for a uniform scale. */
  readonly pose: number[];
  /** Linear. Undefined where the mesh serves as it is. */
  readonly stretch: number[] | undefined;
  /** How far from where the matrix says that puts a point of the bounds, at most. */
  readonly drift: number;
}

/** A matrix this close to a pose, as a share of its size, was one before it was rounded to float32. */
const FLOAT32_DRIFT = 5e-7;
/** Stretches are kept to this many bits, so that instances which differ by rounding share a shape. */
const STRETCH_BITS = 46;

function columnsOf(m: ArrayLike<number>): Vec3[] {
  return [0, 4, 8].map((at: number): Vec3 => [m[at], m[at + 1], m[at + 2]]);
}

function matrixFrom([x, y, z]: readonly Vec3[], position: ArrayLike<number>): number[] {
  return [...x, 0, ...y, 0, ...z, 0, position[0], position[1], position[2], 1];
}

function checkAffine(matrix: ArrayLike<number>): number[] {
  const refuse = (cause: string): never => {
    throw new UnclashError("invalid-pose", `its matrix ${cause}`);
  };
  if (matrix?.length !== 16) refuse(`must be 16 numbers, not ${describeValue(matrix)}`);
  const m = Array.from(matrix);
  if (!m.every(Number.isFinite)) refuse("holds something other than a finite number");
  if (m[3] !== 0 || m[7] !== 0 || m[11] !== 0 || Math.abs(m[15] - 1) > 1e-6) {
    refuse("is not affine and column-major: its last row is not 0 0 0 1");
  }
  return m;
}

/** Undefined unless the matrix is a pose, but for rounding. */
function asPose(m: number[], stretch: number[] | undefined, bounds: Bounds): SplitMatrix | undefined {
  const [x, y, z] = columnsOf(m);
  const square = dot(x, x);
  const skew = Math.hypot(dot(x, y), dot(y, z), dot(z, x), dot(y, y) - square, dot(z, z) - square);
  if (!(skew <= 4 * FLOAT32_DRIFT * square && square > 1e-38 && square < 1e38 && dot(x, cross(y, z)) > 0)) {
    return undefined;
  }
  const pose = poseToMatrix(m);
  const change = Math.hypot(...pose.slice(0, 11).map((entry: number, at: number): number => entry - m[at]));
  return change <= FLOAT32_DRIFT * Math.sqrt(square) ? { pose, stretch, drift: change * reachOf(bounds) } : undefined;
}

/** Takes out the rotation that follows the first two columns. Any rotation would be right; this one is shared. */
function asStretch(m: number[]): SplitMatrix {
  const columns = columnsOf(m);
  const x = unit(columns[0]);
  const y = unit(cross(cross(x, unit(columns[1])), x));
  const isSound = Math.abs(dot(x, y)) < 1e-15;
  const axes = isSound ? [x, y, cross(x, y)] : columnsOf([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
  const stretch = columns.map((column: Vec3): Vec3 => {
    const step = 2 ** (Math.round(Math.log2(Math.hypot(...column))) - STRETCH_BITS) || Number.MIN_VALUE;
    return axes.map((axis: Vec3): number => Math.round(dot(axis, column) / step) * step + 0) as Vec3;
  });
  return { pose: poseToMatrix(matrixFrom(axes, m.slice(12))), stretch: matrixFrom(stretch, [0, 0, 0]), drift: 0 };
}

export function splitMatrix(matrix: ArrayLike<number>, bounds: Bounds): SplitMatrix {
  const m = checkAffine(matrix);
  const mirrored = (): number[] => m.map((entry: number, at: number): number => (at < 3 ? 0 - entry : entry));
  const mirror = [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  return asPose(m, undefined, bounds) ?? asPose(mirrored(), mirror, bounds) ?? asStretch(m);
}

/** Bounds that hold the given ones after a linear map. */
export function stretchBounds({ min, max }: Bounds, m: readonly number[]): Bounds {
  const extreme = (pick: typeof Math.min): Vec3 =>
    [0, 1, 2].map((row: number): number => {
      const term = (k: number): number => pick(m[4 * k + row] * min[k], m[4 * k + row] * max[k]);
      return term(0) + term(1) + term(2);
    }) as Vec3;
  return { min: extreme(Math.min), max: extreme(Math.max) };
}
