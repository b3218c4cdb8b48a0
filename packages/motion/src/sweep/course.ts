// The motion of a body between two poses: a straight move of its frame's origin, and a turn about that origin.
import {
  add,
  type FullPose,
  type Pose,
  type Quaternion,
  scale,
  subtract,
  UnclashError,
  type Vec3,
} from "@unclash/math";
import { checkRange, PLACEMENT_LENGTH, quaternionOf, writePlacement } from "@unclash/math/internal";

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

const end = /* @__PURE__ */ new Float64Array(PLACEMENT_LENGTH);
const turn = /* @__PURE__ */ new Float64Array(9);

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
  for (let j = 0; j < 3; j++) {
    for (let i = 0; i < 3; i++)
      turn[3 * j + i] = end[i] * start[j] + end[3 + i] * start[3 + j] + end[6 + i] * start[6 + j];
  }
  const [x, y, z, w] = quaternionOf(turn);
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
  const [x, y, z, w] = quaternionOf(course.start);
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
  checkRange("the time", time, 0, 1);
  return poseAt(courseOf(from, to), time);
}
