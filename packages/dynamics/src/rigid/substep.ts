import type { Vec3Like } from "@unclash/math";
import type { Rows } from "./rows.js";

/** What a response works on. Velocities are six numbers a slot, for the slots from 0 to `bodyCount`. */
export interface Substep {
  readonly rows: Rows;
  readonly bodyCount: number;
  readonly seconds: number;
  readonly maxStep: number;
  readonly gravity: Vec3Like;
  /** Slower impacts do not bounce, or no body would come to rest. */
  readonly leastBounce: number;
  /** In: at the start. Out: at the end. */
  readonly velocities: Float64Array;
  /** Out: the mean velocities, which move the bodies. */
  readonly drift: Float64Array;
  /** Out: 1 for each slot that a contact pushed. */
  readonly pushed: Uint8Array;
}

export function addGravity({ velocities, bodyCount, gravity }: Substep, seconds: number): void {
  for (let at = 6; at <= 6 * bodyCount; at += 6) for (let k = 0; k < 3; k++) velocities[at + k] += seconds * gravity[k];
}

/** Passes cost little where there are few contacts, so those get more. */
export function passCount({ rows }: Substep, least: number): number {
  return least * Math.max(1, Math.min(8, Math.floor(400 / rows.count)));
}
