import { length, subtract, type Vec3 } from "./vec3.js";

/** A box along the axes. */
export interface Bounds {
  readonly min: Readonly<Vec3>;
  readonly max: Readonly<Vec3>;
}

export function diagonalOf({ min, max }: Bounds): number {
  return length(subtract(max, min));
}

/** No point within the bounds is further from the origin. */
export function reachOf({ min, max }: Bounds): number {
  return Math.hypot(Math.max(-min[0], max[0]), Math.max(-min[1], max[1]), Math.max(-min[2], max[2]));
}
