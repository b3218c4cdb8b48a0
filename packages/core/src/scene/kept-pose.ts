import { IDENTITY, type Pose } from "@unclash/math";

/** A copy of a checked pose in the form in which it was given, so that queries round exactly as they do on that. */
export type KeptPose = number[] | { position: number[]; rotation: number[]; scale: number };

/** Reuses `old` if it has the same form. */
export function keepPose(pose: Pose, old?: KeptPose): KeptPose {
  if ("length" in pose) return copy(pose, Array.isArray(old) ? old : []);
  const kept =
    old === undefined || Array.isArray(old) ? { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: 1 } : old;
  copy(pose.position ?? IDENTITY.position, kept.position);
  copy(pose.rotation ?? IDENTITY.rotation, kept.rotation);
  kept.scale = pose.scale ?? 1;
  return kept;
}

function copy(from: ArrayLike<number>, to: number[]): number[] {
  for (let k = 0; k < from.length; k++) to[k] = from[k];
  return to;
}
