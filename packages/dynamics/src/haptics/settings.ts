import { checkRange, refuseOption, refuseUnknownOptions } from "@unclash/math/internal";

/** In any consistent units. The tool's radius is how far it reaches from its frame's origin. */
export interface HapticOptions {
  /** Of the coupling: force for each unit of length between the tool and the device. 1,000 by default. */
  readonly stiffness?: number;
  /** Of the coupling: torque for each radian. By default `stiffness` times half the squared radius. */
  readonly angularStiffness?: number;
  /** Force for each unit of length that the tool sinks past the margin. By default four times `stiffness`. */
  readonly contactStiffness?: number;
  /** The force grows no further than this. By default `stiffness` times a quarter of the radius. */
  readonly maxForce?: number;
  /** The distance at which forces begin. By default a hundredth of the tool's diagonal. */
  readonly margin?: number;
  /** Contacts this near to a cluster's strongest belong to it. By default an eighth of the tool's diagonal. */
  readonly clusterRadius?: number;
}

export interface Settings extends Required<HapticOptions> {
  readonly radius: number;
  /** The move that takes as much energy as a turn of one radian. */
  readonly lever: number;
  /** The stretch of the coupling and the contacts together at which the force is `maxForce`. */
  readonly maxStretch: number;
}

const NAMES = ["stiffness", "angularStiffness", "contactStiffness", "maxForce", "margin", "clusterRadius"] as const;
const [LEAST, MOST] = [1e-30, 1e30];
/** As a share of the radius. The tool's speed along a surface goes with the margin. */
const LEAST_MARGIN = 1e-4;

export function checkOptions(options: HapticOptions): void {
  refuseUnknownOptions("createHapticRenderer", options, NAMES);
  for (const name of NAMES) {
    const value = options[name];
    if (value !== undefined) checkRange(name, value, LEAST, MOST);
  }
}

export function settingsOf(options: HapticOptions, radius: number, diagonal: number): Settings {
  const {
    stiffness = 1000,
    angularStiffness = (stiffness * radius * radius) / 2,
    contactStiffness = 4 * stiffness,
    maxForce = (stiffness * radius) / 4,
    margin = Math.max(diagonal / 100, LEAST_MARGIN * radius),
    clusterRadius = diagonal / 8,
  } = options;
  if (margin < LEAST_MARGIN * radius) {
    refuseOption("margin", `at least ${LEAST_MARGIN} of the tool's radius, which is ${radius}`, margin);
  }
  const lever = Math.sqrt(angularStiffness / stiffness);
  const maxStretch = maxForce / stiffness + maxForce / contactStiffness;
  return { stiffness, angularStiffness, contactStiffness, maxForce, margin, clusterRadius, radius, lever, maxStretch };
}
