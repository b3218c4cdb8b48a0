// An approximation's leaves in the terms that physics engines share.
import type { PlacedVolume } from "@unclash/approximate";
import { Approximation } from "@unclash/approximate/internal";
import { type Volume, volumeMesh } from "@unclash/bv";
import { add, type Quaternion, scale, subtract, type Vec3 } from "@unclash/math";

/** Given about its own origin, then turned by `rotation` and moved to `position` in the shape's frame. */
export type Collider = { position: Vec3; rotation: Quaternion } & (
  | { type: "sphere"; radius: number }
  | { type: "box"; halfExtents: Vec3 }
  /** Along its own y, as in Rapier, Bullet, Jolt and cannon-es. */
  | { type: "cylinder"; radius: number; halfHeight: number }
  | { type: "convexHull"; points: number[] }
);

export interface Colliders {
  format: "unclash-colliders";
  version: 1;
  side: "outer" | "inner";
  error: number;
  colliders: Collider[];
}

function colliderOf(volume: Volume): Collider {
  const unturned: Quaternion = [0, 0, 0, 1];
  if (volume.kind === "sphere") {
    return { type: "sphere", position: [...volume.centre], rotation: unturned, radius: volume.radius };
  }
  if (volume.kind === "aabb") {
    const { min, max } = volume;
    const halfExtents = scale(subtract(max, min), 0.5);
    return { type: "box", position: add(min, halfExtents), rotation: unturned, halfExtents };
  }
  if (volume.kind === "obb") {
    const halfExtents = scale(volume.size, 0.5);
    return { type: "box", position: [...volume.centre], rotation: [...volume.rotation], halfExtents };
  }
  if (volume.kind === "cylinder") {
    // A quarter turn about x first takes y to z.
    const [x, y, z, w] = volume.rotation.map((part: number): number => part * Math.SQRT1_2);
    const rotation: Quaternion = [x + w, y + z, z - y, w - x];
    return {
      type: "cylinder",
      position: [...volume.centre],
      rotation,
      radius: volume.radius,
      halfHeight: volume.height / 2,
    };
  }
  return {
    type: "convexHull",
    position: [0, 0, 0],
    rotation: unturned,
    points: Array.from(volumeMesh(volume).positions),
  };
}

/** The leaves as plain data for JSON, with every instance of a repeated part. */
export function toColliders(approximation: Approximation): Colliders {
  Approximation.addressOf(approximation);
  const { side, error } = approximation;
  const colliders = approximation.volumes().map(({ volume }: PlacedVolume): Collider => colliderOf(volume));
  return { format: "unclash-colliders", version: 1, side, error, colliders };
}
