// Rigid poses, and the small motions between them. Written out in numbers: garbage makes the collector stall a tick.
import { type Pose, poseToParts, type Quaternion, UnclashError, type Vec3 } from "@unclash/math";

export interface Frame {
  position: Vec3;
  rotation: Quaternion;
}

/** A move of a frame's origin and a turn about it, both in the world. The turn is as long as its angle. */
export interface Twist {
  readonly move: Vec3;
  readonly turn: Vec3;
}

/** Several times quicker than `length`, which also guards against overflow. */
export function norm(v: Vec3): number {
  return Math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

export function frameOf(pose: Pose): Frame {
  const { position, rotation, scale: size } = poseToParts(pose);
  if (size === 1) return { position, rotation };
  throw new UnclashError(
    "invalid-pose",
    `a device's pose has no scale, not ${size}; resize the tool with transformShape`,
  );
}

/** Turns `v` by a unit quaternion, or back with a `sense` of -1. */
export function rotate(q: Quaternion, v: Vec3, sense: number = 1): Vec3 {
  const w = sense * q[3];
  const x = 2 * (q[1] * v[2] - q[2] * v[1]);
  const y = 2 * (q[2] * v[0] - q[0] * v[2]);
  const z = 2 * (q[0] * v[1] - q[1] * v[0]);
  return [v[0] + w * x + q[1] * z - q[2] * y, v[1] + w * y + q[2] * x - q[0] * z, v[2] + w * z + q[0] * y - q[1] * x];
}

export function toWorld({ position, rotation }: Frame, point: Vec3): Vec3 {
  const turned = rotate(rotation, point);
  for (let k = 0; k < 3; k++) turned[k] += position[k];
  return turned;
}

/** By the shorter arc. It is exactly zero between equal frames. */
export function twistBetween({ position: from, rotation: q }: Frame, { position: to, rotation: p }: Frame): Twist {
  const x = p[0] * q[3] - q[0] * p[3] - (p[1] * q[2] - p[2] * q[1]);
  const y = p[1] * q[3] - q[1] * p[3] - (p[2] * q[0] - p[0] * q[2]);
  const z = p[2] * q[3] - q[2] * p[3] - (p[0] * q[1] - p[1] * q[0]);
  const cosine = p[0] * q[0] + p[1] * q[1] + p[2] * q[2] + p[3] * q[3];
  const sine = Math.sqrt(x * x + y * y + z * z);
  const factor = sine === 0 ? 0 : (2 * Math.atan2(sine, Math.abs(cosine))) / (cosine < 0 ? -sine : sine);
  return { move: [to[0] - from[0], to[1] - from[1], to[2] - from[2]], turn: [x * factor, y * factor, z * factor] };
}

export function advance({ position: at, rotation: q }: Frame, { move, turn }: Twist, share: number): Frame {
  const position: Vec3 = [at[0] + share * move[0], at[1] + share * move[1], at[2] + share * move[2]];
  const angle = norm(turn);
  if (angle === 0) return { position, rotation: [q[0], q[1], q[2], q[3]] };
  const s = Math.sin((share * angle) / 2) / angle;
  const c = Math.cos((share * angle) / 2);
  const x = c * q[0] + s * (q[3] * turn[0] + turn[1] * q[2] - turn[2] * q[1]);
  const y = c * q[1] + s * (q[3] * turn[1] + turn[2] * q[0] - turn[0] * q[2]);
  const z = c * q[2] + s * (q[3] * turn[2] + turn[0] * q[1] - turn[1] * q[0]);
  const w = c * q[3] - s * (turn[0] * q[0] + turn[1] * q[1] + turn[2] * q[2]);
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return { position, rotation: [x / size, y / size, z / size, w / size] };
}

/** A twist's length, where a turn of one radian counts as a move of `lever`. */
export function sizeOf({ move, turn }: Twist, lever: number): number {
  return Math.sqrt(norm(move) ** 2 + (lever * norm(turn)) ** 2);
}

/** No point within `radius` of the frame's origin travels further than this. */
export function travelOf({ move, turn }: Twist, radius: number): number {
  return norm(move) + radius * norm(turn);
}
