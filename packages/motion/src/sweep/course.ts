// The motion of a body between two poses: a straight move of its frame's origin, and a turn about that origin.
import {
  add,
  PLACEMENT_LENGTH,
  type Pose,
  type Quaternion,
  refuseOption,
  scale,
  subtract,
  UnclashError,
  type Vec3,
  writePlacement,
} from "@unclash/math";

/** The scales of two matrices that were rounded to float32 may differ by this share. */
const SCALE_SLACK = 4e-6;

export interface Course {
  /** The placement at time 0. */
  readonly start: Float64Array;
  readonly from: Vec3;
  readonly to: Vec3;
  /** A unit vector in the world, and an angle from 0 to π. */
  readonly axis: Vec3;
  readonly angle: number;
  readonly scale: number;
}

/** A pose with all of its parts. */
export interface FullPose {
  position: Vec3;
  rotation: Quaternion;
  scale: number;
}

/** The quaternion of the rotation whose entries `m` gives, with w >= 0. */
function quaternionOf(m: (row: number, column: number) => number): Quaternion {
  const [xx, yy, zz] = [m(0, 0), m(1, 1), m(2, 2)];
  const [wx, wy, wz] = [m(2, 1) - m(1, 2), m(0, 2) - m(2, 0), m(1, 0) - m(0, 1)];
  const largest = Math.max(xx + yy + zz, xx, yy, zz);
  // Each choice is the quaternion times one of its own components. The largest loses no precision.
  let q: Quaternion;
  if (largest === xx + yy + zz) q = [wx, wy, wz, 1 + xx + yy + zz];
  else if (largest === xx) q = [1 + xx - yy - zz, m(0, 1) + m(1, 0), m(0, 2) + m(2, 0), wx];
  else if (largest === yy) q = [m(0, 1) + m(1, 0), 1 - xx + yy - zz, m(1, 2) + m(2, 1), wy];
  else q = [m(0, 2) + m(2, 0), m(1, 2) + m(2, 1), 1 - xx - yy + zz, wz];
  const factor = (q[3] < 0 ? -1 : 1) / Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  return [q[0] * factor, q[1] * factor, q[2] * factor, q[3] * factor];
}

const end = /* @__PURE__ */ new Float64Array(PLACEMENT_LENGTH);

export function courseOf(from: Pose, to: Pose): Course {
  const start = new Float64Array(PLACEMENT_LENGTH);
  writePlacement(start, 0, from);
  writePlacement(end, 0, to);
  if (Math.abs(end[12] - start[12]) > SCALE_SLACK * start[12]) {
    throw new UnclashError(
      "invalid-pose",
      `a moving body keeps its scale, but it goes from ${start[12]} to ${end[12]}`,
    );
  }
  const [x, y, z, w] = quaternionOf(
    (i: number, j: number): number => end[i] * start[j] + end[3 + i] * start[3 + j] + end[6 + i] * start[6 + j],
  );
  const sine = Math.sqrt(x * x + y * y + z * z);
  const turns = sine > 1e-100;
  return {
    start,
    from: [start[9], start[10], start[11]],
    to: [end[9], end[10], end[11]],
    axis: turns ? [x / sine, y / sine, z / sine] : [0, 0, 1],
    angle: turns ? 2 * Math.atan2(sine, w) : 0,
    scale: start[12],
  };
}

export function positionAt({ from, to }: Course, time: number): Vec3 {
  return time === 1 ? [...to] : add(from, scale(subtract(to, from), time));
}

export function poseAt(course: Course, time: number): FullPose {
  const [x, y, z, w] = quaternionOf((row: number, column: number): number => course.start[3 * column + row]);
  const [a, b, c] = scale(course.axis, Math.sin((course.angle * time) / 2));
  const d = Math.cos((course.angle * time) / 2);
  const rotation: Quaternion = [
    d * x + a * w + b * z - c * y,
    d * y + b * w + c * x - a * z,
    d * z + c * w + a * y - b * x,
    d * w - a * x - b * y - c * z,
  ];
  return { position: positionAt(course, time), rotation, scale: course.scale };
}

/** Where a body is at `time`, from 0 to 1, on the motion that `sweep` takes it along. */
export function interpolatePose(from: Pose, to: Pose, time: number): FullPose {
  if (!(typeof time === "number" && time >= 0 && time <= 1)) refuseOption("the time", "from 0 to 1", time);
  return poseAt(courseOf(from, to), time);
}
