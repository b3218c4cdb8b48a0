// A placement is a checked pose as the kernels read it: the rotation's three columns, the position and the scale.
import { MAX_POSITION } from "./arguments.js";
import { describeValue, UnclashError } from "./error.js";
import { IDENTITY, type Pose, type PoseParts } from "./pose.js";
import type { Vec3, Vec3Like } from "./vec3.js";

/** How many float64 numbers a placement takes. */
export const PLACEMENT_LENGTH: number = 13;

const MIN_SCALE = 1e-20;
const MAX_SCALE = 1e20;
/** How far from a similarity a matrix may be: the rounding of a few float32 products. */
const FLOAT32_SLACK = 4e-6;
const FLOAT64_SLACK = 2e-15;
const QUARTER_TURN_SLACK = 1e-15;
const RESHAPE_ADVICE = "make a stretched or mirrored copy with transformShape, and give that a rigid pose";

function refuse(cause: string): never {
  throw new UnclashError("invalid-pose", cause);
}

function refuseNumbers(what: string, count: number, values: ArrayLike<unknown>, at: number = 0): never {
  const bad = Array.from({ length: count }, (_: unknown, k: number): unknown => values[at + k]);
  const index = bad.findIndex((value: unknown): boolean => !Number.isFinite(value));
  if (index >= 0) refuse(`${what}[${index}] is ${describeValue(bad[index])}, not a finite number`);
  refuse(`${what} is out of range: [${bad.join(", ")}] (the limit is ${MAX_POSITION})`);
}

function isCoordinate(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) <= MAX_POSITION;
}

function writePosition(out: Float64Array, at: number, source: ArrayLike<number>, from: number): void {
  const x = source[from];
  const y = source[from + 1];
  const z = source[from + 2];
  if (!(isCoordinate(x) && isCoordinate(y) && isCoordinate(z))) refuseNumbers("the pose's position", 3, source, from);
  out[at + 9] = x;
  out[at + 10] = y;
  out[at + 11] = z;
}

function isNearlyWhole(entry: number): boolean {
  return Math.abs(Math.abs(entry) - 0.5) >= 0.5 - QUARTER_TURN_SLACK;
}

/** Makes exact a rotation that maps axes to axes but for rounding, so that flush faces stay flush. */
function snapQuarterTurns(out: Float64Array, at: number): void {
  for (let k = 0; k < 9; k++) if (!isNearlyWhole(out[at + k])) return;
  for (let k = 0; k < 9; k++) out[at + k] = Math.floor(out[at + k] + 0.5);
}

/** The rare quaternion whose squared length overflows or underflows, or is no number at all. */
function writeExtremeRotation(out: Float64Array, at: number, source: ArrayLike<number>, from: number): void {
  const parts = [source[from], source[from + 1], source[from + 2], source[from + 3]];
  if (!parts.every(Number.isFinite)) refuseNumbers("the pose's rotation", 4, parts);
  const largest = Math.max(...parts.map(Math.abs));
  if (largest === 0) refuse("the pose's rotation is a zero quaternion; no rotation is [0, 0, 0, 1]");
  const rescaled = parts.map((part: number): number => part / largest);
  writeRotation(out, at, rescaled, 0);
}

function writeRotation(out: Float64Array, at: number, source: ArrayLike<number>, from: number): void {
  const x = source[from];
  const y = source[from + 1];
  const z = source[from + 2];
  const w = source[from + 3];
  const numeric = typeof x === "number" && typeof y === "number" && typeof z === "number" && typeof w === "number";
  const squared = numeric ? x * x + y * y + z * z + w * w : 0;
  if (!(squared > 1e-100 && squared < 1e100)) {
    writeExtremeRotation(out, at, source, from);
    return;
  }
  if (x === 0 && y === 0 && z === 0) {
    writeNoRotation(out, at);
    return;
  }
  const s = 2 / squared;
  out[at] = 1 - s * (y * y + z * z);
  out[at + 1] = s * (x * y + z * w);
  out[at + 2] = s * (x * z - y * w);
  out[at + 3] = s * (x * y - z * w);
  out[at + 4] = 1 - s * (x * x + z * z);
  out[at + 5] = s * (y * z + x * w);
  out[at + 6] = s * (x * z + y * w);
  out[at + 7] = s * (y * z - x * w);
  out[at + 8] = 1 - s * (x * x + y * y);
  if (isNearlyWhole(out[at])) snapQuarterTurns(out, at);
}

function writeNoRotation(out: Float64Array, at: number): void {
  out[at] = out[at + 4] = out[at + 8] = 1;
  out[at + 1] = out[at + 2] = out[at + 3] = out[at + 5] = out[at + 6] = out[at + 7] = 0;
}

function writeIdentity(out: Float64Array, at: number): void {
  writeNoRotation(out, at);
  out[at + 12] = 1;
  out[at + 9] = out[at + 10] = out[at + 11] = 0;
}

function checkScale(scale: unknown): number {
  if (typeof scale === "number" && scale >= MIN_SCALE && scale <= MAX_SCALE) return scale;
  const advice = typeof scale === "object" || (scale as number) < 0 ? `; ${RESHAPE_ADVICE}` : "";
  refuse(`the pose's scale must be one number from ${MIN_SCALE} to ${MAX_SCALE}, not ${describeValue(scale)}${advice}`);
}

/** Where a part is missing, a misnamed one must not be passed over in silence. */
function checkPartNames(pose: PoseParts): void {
  let named = false;
  for (const key in pose) {
    named = true;
    if (key !== "position" && key !== "rotation" && key !== "scale") {
      refuse(`a pose has position, rotation and scale, but no ${describeValue(key)}`);
    }
  }
  if (!named) refuse(`a pose is { position, rotation } or 16 numbers, not ${describeValue(pose)} with neither`);
}

function writeParts(out: Float64Array, at: number, pose: PoseParts): void {
  const { position, rotation, scale } = pose;
  if (position === undefined || rotation === undefined) {
    checkPartNames(pose);
    writeIdentity(out, at);
  }
  if (position !== undefined) {
    if (position?.length !== 3) refuse(`the pose's position must be [x, y, z], not ${describeValue(position)}`);
    writePosition(out, at, position, 0);
  }
  if (rotation !== undefined) {
    if (rotation?.length !== 4) refuse(`the pose's rotation must be [x, y, z, w], not ${describeValue(rotation)}`);
    writeRotation(out, at, rotation, 0);
  }
  out[at + 12] = scale === undefined ? 1 : checkScale(scale);
}

function columnDot(m: Float64Array, i: number, j: number): number {
  return m[i] * m[j] + m[i + 1] * m[j + 1] + m[i + 2] * m[j + 2];
}

/** How far three columns are from orthonormal. */
function skewOf(m: Float64Array, at: number): number {
  let skew = 0;
  for (let i = 0; i < 9; i += 3) {
    for (let j = i; j < 9; j += 3) skew = Math.max(skew, Math.abs(columnDot(m, at + i, at + j) - (i === j ? 1 : 0)));
  }
  return skew;
}

const columns = /* @__PURE__ */ new Float64Array(9);

/** One Newton step towards the nearest rotation, which squares the skew. */
function straighten(m: Float64Array, at: number): void {
  for (let k = 0; k < 9; k++) columns[k] = m[at + k];
  for (let i = 0; i < 9; i += 3) {
    for (let j = 0; j < 9; j += 3) {
      const excess = 0.5 * (columnDot(columns, i, j) - (i === j ? 1 : 0));
      for (let k = 0; k < 3; k++) m[at + i + k] -= excess * columns[j + k];
    }
  }
}

function hasFloat32Columns(m: ArrayLike<number>, from: number): boolean {
  for (let k = 0; k < 12; k++) if (Math.fround(m[from + k]) !== m[from + k]) return false;
  return true;
}

function writeMatrix(out: Float64Array, at: number, m: ArrayLike<number>, from: number): void {
  for (let k = 0; k < 16; k++) if (!isCoordinate(m[from + k])) refuseNumbers("the pose's matrix", 16, m, from);
  const strays = Math.abs(m[from + 3]) + Math.abs(m[from + 7]) + Math.abs(m[from + 11]);
  // A row-major matrix has its position there, however small its units, and zeros where the position belongs.
  const transposed = strays > 0 && m[from + 12] === 0 && m[from + 13] === 0 && m[from + 14] === 0;
  if (transposed || strays + Math.abs(m[from + 15] - 1) > FLOAT32_SLACK) {
    refuse("the pose's matrix does not end in the row 0 0 0 1: it must be column-major, with the position at 12 to 14");
  }
  for (let k = 0; k < 9; k++) out[at + k] = m[from + k + ((k / 3) | 0)];
  writePosition(out, at, m, from + 12);

  const squares = columnDot(out, at, at) + columnDot(out, at + 3, at + 3) + columnDot(out, at + 6, at + 6);
  let scale = checkScale(Math.sqrt(squares / 3));
  if (Math.abs(scale - 1) <= FLOAT64_SLACK) scale = 1;
  else for (let k = 0; k < 9; k++) out[at + k] /= scale;

  const skew = skewOf(out, at);
  if (skew > FLOAT32_SLACK) refuse(`the pose's matrix has shear or a non-uniform scale; ${RESHAPE_ADVICE}`);
  const handedness =
    out[at] * (out[at + 4] * out[at + 8] - out[at + 5] * out[at + 7]) +
    out[at + 1] * (out[at + 5] * out[at + 6] - out[at + 3] * out[at + 8]) +
    out[at + 2] * (out[at + 3] * out[at + 7] - out[at + 4] * out[at + 6]);
  if (handedness < 0) refuse(`the pose's matrix is a mirror; ${RESHAPE_ADVICE}`);
  if (skew > FLOAT64_SLACK) {
    straighten(out, at);
    straighten(out, at);
  }
  snapQuarterTurns(out, at);
  // In a matrix that was rounded, a scale this close to 1 is rounding too. Columns that round alike leave no skew.
  const nearlyRigid = scale !== 1 && Math.abs(scale - 1) <= FLOAT32_SLACK / 4;
  if (nearlyRigid && (skew > FLOAT64_SLACK || hasFloat32Columns(m, from))) scale = 1;
  out[at + 12] = scale;
}

/** Checks `pose` and writes its placement at `out[at]`. Allocates nothing. */
export function writePlacement(out: Float64Array, at: number, pose: Pose): void {
  if (pose === IDENTITY) writeIdentity(out, at);
  else if (typeof pose !== "object" || pose === null) {
    refuse(`a pose is { position, rotation } or 16 numbers, not ${describeValue(pose)}`);
  } else {
    const count = (pose as ArrayLike<number>).length;
    if (count === undefined) writeParts(out, at, pose as PoseParts);
    else if (count === 16) writeMatrix(out, at, pose as ArrayLike<number>, 0);
    else refuse(`a pose matrix has 16 numbers, not ${count}`);
  }
}

/** As `writePlacement`, for pose number `index` of a list of matrices (16 numbers each) or of x y z qx qy qz qw (7). */
export function writePackedPlacement(
  out: Float64Array,
  at: number,
  poses: ArrayLike<number>,
  stride: 7 | 16,
  index: number,
): void {
  if (stride === 16) {
    writeMatrix(out, at, poses, 16 * index);
    return;
  }
  writePosition(out, at, poses, 7 * index);
  writeRotation(out, at, poses, 7 * index + 3);
  out[at + 12] = 1;
}

/** The pose as a checked 4x4 matrix in column-major order. */
export function poseToMatrix(pose: Pose): number[] {
  const p = new Float64Array(PLACEMENT_LENGTH);
  writePlacement(p, 0, pose);
  const column = (k: number): number[] => [p[k] * p[12], p[k + 1] * p[12], p[k + 2] * p[12], 0];
  return [...column(0), ...column(3), ...column(6), p[9], p[10], p[11], 1];
}

/** Where a point of a body's frame is in the world. */
export function transformPoint(pose: Pose, point: Vec3Like): Vec3 {
  const m = poseToMatrix(pose);
  const row = (k: number): number => m[k] * point[0] + m[4 + k] * point[1] + m[8 + k] * point[2] + m[12 + k];
  return [row(0), row(1), row(2)];
}
