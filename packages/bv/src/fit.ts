import type { Vec3 } from "@unclash/math";
import { refuseOption, refuseUnknownOptions } from "@unclash/math/internal";
import { convexHull } from "@unclash/mesh";
import { MAX_COORDINATE } from "@unclash/mesh/internal";
import { leastBall } from "./ball.js";
import { extremePoints, facetsOf } from "./cloud.js";
import { fitDop, measure } from "./dop-fit.js";
import { fitLooseHull } from "./fit-hull.js";
import { type Cloud, fitCylinder, fitObb, fitPrism } from "./fit-oriented.js";
import { boxAround, WORLD_AXES } from "./frame.js";
import { moveVolume } from "./transform.js";
import { checkKind, checkPoints, type Obb, type Volume, type VolumeKind } from "./volume.js";

export interface FitOptions {
  /** How far the volume must reach beyond every point. 0 by default. */
  readonly padding?: number;
  /** About how far a hull may stand off the points, in return for fewer corners. At 0, the default, it is exact. */
  readonly tolerance?: number;
}

const EXTREME_POINTS = 96;
/** Covers the rounding of a fit, as a share of the cloud's size. */
const FIT_ROUNDING = 1e-13;

function checkOptions(options: FitOptions): void {
  refuseUnknownOptions("a fit", options, ["padding", "tolerance"]);
  for (const [name, value] of Object.entries(options)) {
    const isLength = typeof value === "number" && value >= 0 && value <= MAX_COORDINATE;
    if (value !== undefined && !isLength) refuseOption(name, "a length, 0 or more", value);
  }
}

/** A function that fits any kind around the same points, and shares the work that the kinds have in common. */
export function volumeFitter(source: ArrayLike<number>, options: FitOptions = {}): (kind: VolumeKind) => Volume {
  checkPoints("points", source);
  checkOptions(options);
  const { centre, unit: size } = measure(source);
  const rounding = 4 * Number.EPSILON * Math.max(...centre.map(Math.abs));
  const unit = Math.max(size, rounding, options.padding ?? 0);
  const points = new Float64Array(source.length);
  for (let at = 0; at < points.length; at++) points[at] = (source[at] - centre[at % 3]) / unit;
  const padding = ((options.padding ?? 0) + rounding) / unit + FIT_ROUNDING;
  const tolerance = (options.tolerance ?? 0) / unit;
  let cloud: Cloud | undefined;
  let box: Obb | undefined;
  const fit = (kind: VolumeKind): Volume => {
    if (kind === "sphere") {
      const ball = leastBall(points);
      return { kind, centre: ball.centre, radius: ball.radius + padding };
    }
    if (kind === "aabb") {
      const around = boxAround(points, WORLD_AXES);
      const end = (sign: number): Vec3 =>
        around.centre.map((middle: number, k: number): number => middle + sign * (around.half[k] + padding)) as Vec3;
      return { kind, min: end(-1), max: end(1) };
    }
    if (kind === "dop") {
      const dop = fitDop(points, 26);
      return { ...dop, supports: Array.from(dop.supports, (support: number): number => support + padding) };
    }
    cloud ??= { points, padding, ...facetsOf(extremePoints(points, EXTREME_POINTS)) };
    if (kind === "cylinder") return fitCylinder(cloud);
    if (kind === "prism") return fitPrism(cloud);
    box ??= fitObb(cloud);
    return kind === "obb" ? box : fitLooseHull(cloud, box, Math.max(tolerance, 1e-9));
  };
  return (kind: VolumeKind): Volume => {
    checkKind(kind);
    if (kind === "hull" && !options.tolerance && !options.padding) {
      return { kind, points: Array.from(convexHull(source).positions) };
    }
    return moveVolume(fit(kind), centre, unit);
  };
}

/** A tight volume of this kind that holds all the points, given as x y z for each. A DOP gets 26 faces. */
export function fitVolume(points: ArrayLike<number>, kind: VolumeKind, options?: FitOptions): Volume {
  return volumeFitter(points, options)(kind);
}
