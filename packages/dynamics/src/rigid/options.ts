import type { Vec3, Vec3Like } from "@unclash/math";
import {
  checkBoolean,
  checkChoice,
  checkNumbers,
  checkRange,
  refuseArgument,
  refuseUnknownOptions,
} from "@unclash/math/internal";

/** How contacts keep bodies apart: by impulses at the time of collision, or by forces that grow with depth. */
export type RigidResponse = "impulse" | "penalty";

export interface RigidWorldOptions {
  /** [0, 0, -9.81] by default. */
  readonly gravity?: Vec3Like;
  /** "impulse" by default. */
  readonly response?: RigidResponse;
  /** The longest substep in seconds, 1/240 by default. Shorter ones make contacts stiffer. */
  readonly maxStep?: number;
  /** Whether bodies that have come to rest are left alone until something meets them. True by default. */
  readonly sleeping?: boolean;
}

export interface RigidVelocity {
  /** Of the centre of mass. */
  readonly velocity?: Vec3Like;
  /** In radians a second, about the world's axes. */
  readonly angularVelocity?: Vec3Like;
}

export interface RigidBodyOptions extends RigidVelocity {
  /** A fixed body is moved by nothing but `move`. */
  readonly fixed?: boolean;
  /** 1 by default. */
  readonly density?: number;
  /** In place of a density. */
  readonly mass?: number;
  /** Coulomb's coefficient, 0.5 by default. A pair has the geometric mean of its two. */
  readonly friction?: number;
  /** A length, 0 by default: a contact resists turning with a torque of up to this times its force. A pair has the larger. */
  readonly rollingFriction?: number;
  /** From 0, the default, to 1. A pair has the larger of its two. */
  readonly restitution?: number;
}

export type Settings = Required<RigidWorldOptions>;

/** Squares and products of numbers up to this stay finite. */
const LARGEST = 1e30;

export function checkVector(name: string, value: Vec3Like): Vec3 {
  checkNumbers(name, value, 3, LARGEST);
  return [value[0], value[1], value[2]];
}

export function checkWorldOptions(options: RigidWorldOptions): Settings {
  refuseUnknownOptions("a rigid world", options, ["gravity", "response", "maxStep", "sleeping"]);
  const { gravity = [0, 0, -9.81], response = "impulse", maxStep = 1 / 240, sleeping = true } = options;
  checkChoice("response", response, ["impulse", "penalty"]);
  checkRange("maxStep", maxStep, 1e-9, 1e9);
  checkBoolean("sleeping", sleeping);
  return { gravity: checkVector("gravity", gravity), response, maxStep, sleeping };
}

export function checkBodyOptions(options: RigidBodyOptions): void {
  const forMoving = ["density", "mass", "velocity", "angularVelocity"] as const;
  refuseUnknownOptions("a rigid body", options, ["fixed", "friction", "rollingFriction", "restitution", ...forMoving]);
  const { fixed = false, density, mass, friction, rollingFriction, restitution } = options;
  checkBoolean("fixed", fixed);
  if (density !== undefined) checkRange("density", density, 1e-30, LARGEST);
  if (mass !== undefined) checkRange("mass", mass, 1e-30, LARGEST);
  if (friction !== undefined) checkRange("friction", friction, 0, 1000);
  if (rollingFriction !== undefined) checkRange("rollingFriction", rollingFriction, 0, LARGEST);
  if (restitution !== undefined) checkRange("restitution", restitution, 0, 1);
  if (mass !== undefined && density !== undefined) {
    refuseArgument("give a body a mass or a density, not both");
  }
  for (const name of fixed ? forMoving : []) {
    if (options[name] !== undefined) refuseArgument(`a fixed body has no ${name}`);
  }
}
