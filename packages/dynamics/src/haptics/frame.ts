// Rigid poses, and the small motions between them.
import { add, cross, dot, type Pose, type Quaternion, scale, subtract, UnclashError, type Vec3 } from "@unclash/math";
import { interpolatePose } from "@unclash/motion";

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
  const { position, rotation, scale: size } = interpolatePose(pose, pose, 0);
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
export function twistBetween(from: Frame, to: Frame): Twist {
  const [p, q] = [to.rotation, from.rotation];
  const axis = subtract(subtract(scale(p, q[3]), scale(q, p[3])), cross(p, q));
  const cosine = dot(p, q) + p[3] * q[3];
  const sine = norm(axis);
  const factor = sine === 0 ? 0 : (2 * Math.atan2(sine, Math.abs(cosine))) / (cosine < 0 ? -sine : sine);
  return { move: subtract(to.position, from.position), turn: scale(axis, factor) };
}

export function advance({ position, rotation: q }: Frame, { move, turn }: Twist, share: number): Frame {
  const angle = norm(turn);
  const moved = add(position, scale(move, share));
  if (angle === 0) return { position: moved, rotation: [...q] };
  const axis = scale(turn, Math.sin((share * angle) / 2) / angle);
  const cosine = Math.cos((share * angle) / 2);
  const vector = add(add(scale(q, cosine), scale(axis, q[3])), cross(axis, q));
  const w = cosine * q[3] - dot(axis, q);
  const factor = 1 / Math.sqrt(dot(vector, vector) + w * w);
  return { position: moved, rotation: [...scale(vector, factor), w * factor] };
}

/** A twist's length, where a turn of one radian counts as a move of `lever`. */
export function sizeOf({ move, turn }: Twist, lever: number): number {
  return Math.sqrt(dot(move, move) + lever * lever * dot(turn, turn));
}

/** No point within `radius` of the frame's origin travels further than this. */
export function travelOf({ move, turn }: Twist, radius: number): number {
  return norm(move) + radius * norm(turn);
}
