import type { Random } from "./random.js";
import { norm, type Point, plus, times } from "./vectors.js";

/** A unit quaternion. */
export type Rotation = [x: number, y: number, z: number, w: number];

export interface TestPose {
  position: Point;
  rotation: Rotation;
  scale?: number;
}

export function translation(position: Point): TestPose {
  return { position, rotation: [0, 0, 0, 1] };
}

export function rotationAbout(axis: Point, angle: number): Rotation {
  return [...times(axis, Math.sin(angle / 2) / norm(axis)), Math.cos(angle / 2)];
}

/** The rotation by `second` and then by `first`. */
function product(p: Rotation, q: Rotation): Rotation {
  return [
    q[0] * p[3] + p[0] * q[3] + (p[1] * q[2] - p[2] * q[1]),
    q[1] * p[3] + p[1] * q[3] + (p[2] * q[0] - p[0] * q[2]),
    q[2] * p[3] + p[2] * q[3] + (p[0] * q[1] - p[1] * q[0]),
    p[3] * q[3] - (p[0] * q[0] + p[1] * q[1] + p[2] * q[2]),
  ];
}

function conjugate([x, y, z, w]: Rotation): Rotation {
  return [-x, -y, -z, w];
}

export function rotateVector(rotation: Rotation, v: Point): Point {
  const [x, y, z] = product(product(rotation, [v[0], v[1], v[2], 0]), conjugate(rotation));
  return [x, y, z];
}

export function applyPose(pose: TestPose, point: Point): Point {
  return plus(rotateVector(pose.rotation, times(point, pose.scale ?? 1)), pose.position);
}

/** The pose that applies `second` and then `first`. */
export function composePoses(first: TestPose, second: TestPose): TestPose {
  const scale = (first.scale ?? 1) * (second.scale ?? 1);
  return { position: applyPose(first, second.position), rotation: product(first.rotation, second.rotation), scale };
}

export function invertPose(pose: TestPose): TestPose {
  const rotation = conjugate(pose.rotation);
  const scale = 1 / (pose.scale ?? 1);
  return { position: rotateVector(rotation, times(pose.position, -scale)), rotation, scale };
}

/** The pose after a further move in the world. */
export function movePose(pose: TestPose, move: Point): TestPose {
  return { ...pose, position: plus(pose.position, move) };
}

/** Column-major. */
export function matrixOf(pose: TestPose): number[] {
  const column = (axis: Point): number[] => [...rotateVector(pose.rotation, times(axis, pose.scale ?? 1)), 0];
  return [...column([1, 0, 0]), ...column([0, 1, 0]), ...column([0, 0, 1]), ...pose.position, 1];
}

export function randomRotation(random: Random): Rotation {
  return rotationAbout(random.direction(), random.between(0, 2 * Math.PI));
}

/** A rigid pose whose position is within `reach` of the origin along each axis. */
export function randomPose(random: Random, reach: number = 1): TestPose {
  return { position: random.point(reach), rotation: randomRotation(random) };
}
