import { distance, isClear, penetration } from "@unclash/core";
import { isSolid, Shape } from "@unclash/core/internal";
import { length, type Pose, scale, subtract, UnclashError, unit, type Vec3 } from "@unclash/math";
import { checkPositive, refuseUnknownOptions } from "@unclash/math/internal";
import { type Course, courseOf, poseAt } from "./course.js";
import {
  type Easing,
  findImpact,
  type Impact,
  type Mover,
  NO_EASING,
  prepareCuts,
  type SweepContact,
} from "./impact.js";
import { type Measures, measure } from "./measures.js";

export interface SweepOptions {
  /** The most that the bodies are apart at a hit. By default 1e-6 of the smaller body's diagonal. */
  readonly tolerance?: number;
  /** Where B is at time 1. By default it stays still. */
  readonly toB?: Pose;
}

/** `time` is never after the first contact. At a hit, the bodies are then at most the tolerance apart. */
export type Sweep = { hit: true; time: number; contact: SweepContact } | { hit: false; time: 1; contact: null };

const DEFAULT_TOLERANCE = 1e-6;
/** In insets. A narrower body might slip through the hole that is left of a pinched vertex. */
const WIDER_THAN_HOLES = 64;
/** A cut that is stretched this much takes more off a tip than the finest tolerance allows for. */
const THIN = 1.5;
const OPTION_NAMES: readonly string[] = ["tolerance", "toB"];

function resultOf(impact: Impact | undefined): Sweep {
  return impact ? { hit: true, time: impact.time, contact: impact.contact } : { hit: false, time: 1, contact: null };
}

/** Convex bodies where the proximity queries use them too. */
function apartMover(shape: Shape, course: Course, other: Shape): Mover {
  const own = Shape.geometryOf(shape);
  const others = Shape.geometryOf(other);
  const bothConvex = own.mayUseBody && others.mayUseBody && own.isConvex() && others.isConvex();
  return { operand: bothConvex ? own.body() : own.own, course };
}

/** A polytope is drawn in vertex by vertex, which takes its tree. */
function touchingMover(shape: Shape, course: Course): Mover {
  const geometry = Shape.geometryOf(shape);
  return { operand: geometry.triangleCount > 0 ? geometry.tree() : geometry.own, course };
}

/** The middle one of the three sides of its box, in the world. */
function widthOf({ bounds }: Shape, course: Course): number {
  return course.scale * subtract(bounds.max, bounds.min).sort((p: number, q: number): number => p - q)[1];
}

/** An open surface has no inside to be drawn into, so each of its sides is tried, and then small moves of A. */
function* surfaceEasings(solids: number, frame: Float64Array): Generator<Easing> {
  const plain: Easing = { ...NO_EASING, solids, pairs: "surfaces" };
  yield plain;
  for (const side of [solids, -solids]) {
    yield { ...plain, surfacesOfA: side };
    yield { ...plain, surfacesOfB: side };
  }
  for (let code = 0; code < 27; code++) {
    const [x, y, z] = [(code % 3) - 1, (Math.floor(code / 3) % 3) - 1, Math.floor(code / 9) - 1];
    const along = (k: number): number => x * frame[k] + y * frame[3 + k] + z * frame[6 + k];
    if (code !== 13) yield { ...plain, nudge: scale([along(0), along(1), along(2)], solids) };
  }
}

/** If the bodies overlap at time `late`, finds to within `span` when that began. They are free at the `early` impact. */
function lastFree(
  a: Shape,
  ofA: Course,
  b: Shape,
  ofB: Course,
  early: Impact,
  late: number,
  span: number,
): Impact | undefined {
  const wayOutAt = (time: number): Vec3 =>
    penetration(a, poseAt(ofA, time), b, poseAt(ofB, time), { mode: "local" }).translation;
  let wayOut = wayOutAt(late);
  if (length(wayOut) === 0) return undefined;
  let time = early.time;
  for (let step = (late - time) / 2; 2 * step > span; step /= 2) {
    const found = wayOutAt(time + step);
    if (length(found) > 0) wayOut = found;
    else time += step;
  }
  if (time === early.time) return early;
  const { pointA, pointB } = distance(a, poseAt(ofA, time), b, poseAt(ofB, time));
  return { time, contact: { pointA, pointB, normal: unit(wayOut) } };
}

/** Bodies that touch are eased apart by about the thickness of touching, so that only a motion inward joins them. */
function impactFromTouch(
  a: Shape,
  ofA: Course,
  b: Shape,
  ofB: Course,
  measures: Measures,
  wanted: number,
): Impact | undefined {
  const solids = 2 * measures.touch;
  const precision = { rounding: measures.rounding, tolerance: Math.max(wanted, 16 * solids) };
  const first = touchingMover(a, ofA);
  const second = touchingMover(b, ofB);
  const withCuts = (mover: Mover, otherWidth: number): Mover => {
    const cutStretch = prepareCuts(mover);
    return otherWidth > WIDER_THAN_HOLES * solids * cutStretch ? { ...mover, cutStretch } : mover;
  };
  const cutA = withCuts(first, widthOf(b, ofB));
  const cutB = withCuts(second, widthOf(a, ofA));
  const stretch = Math.max(cutA.cutStretch ?? 0, cutB.cutStretch ?? 0);
  // Pieces may run along their plane of contact while the bodies part. Only bodies that stay together sank from the start.
  const areApart = (time: number): boolean => isClear(a, poseAt(ofA, time), b, poseAt(ofB, time), precision.tolerance);
  const search = (moverA: Mover, moverB: Mover, easing: Easing): Impact | undefined => {
    const found = findImpact(moverA, moverB, easing, precision);
    const sank = found?.atStart && !areApart(found.time / 3) && !areApart((2 * found.time) / 3);
    return sank && found.atStart ? { time: 0, contact: found.atStart } : found;
  };
  // Whole bodies miss no overlap, and cut ones only that of a thin tip. So the later hit is the better, if it is free.
  const impactWith = (easing: Easing): Impact | undefined => {
    const whole = search(first, second, easing);
    if (!whole || stretch === 0) return whole;
    const cut = search(cutA, cutB, easing);
    if (cut && cut.time < whole.time) return whole;
    // Whole bodies meet at a pinched vertex whatever the motion, so at a tie only the cut ones have the right normal.
    if (stretch < THIN || cut?.time === whole.time) return cut;
    return lastFree(a, ofA, b, ofB, whole, cut?.time ?? 1, precision.tolerance / measures.speed / 2) ?? cut;
  };
  const impact = impactWith({ ...NO_EASING, solids });
  if (impact?.time !== 0 || isSolid(a) || isSolid(b)) return impact;

  // A surface that is moved might end up just inside a solid and cross nothing, so solids are swept without such moves.
  const ofSolids = impactWith({ ...NO_EASING, solids, pairs: "solids" });
  if (ofSolids?.time === 0) return ofSolids;
  for (const easing of surfaceEasings(solids, ofB.start)) {
    const eased = search(first, second, easing);
    if (eased?.time !== 0) return ofSolids && ofSolids.time < (eased?.time ?? Infinity) ? ofSolids : eased;
  }
  return impact;
}

/** What a sweep does with a solid A that starts apart from B, and would touch it on the way without overlapping. */
type Grazes = "hit" | "pass";

/** The impact of bodies that start apart, or, if they only `graze` there and can go on, what stops them later. */
function pastGraze(
  a: Shape,
  ofA: Course,
  b: Shape,
  ofB: Course,
  measures: Measures,
  tolerance: number,
  graze: Impact,
): Impact | undefined {
  const later = impactFromTouch(a, ofA, b, ofB, measures, tolerance);
  if (later && (later.time - graze.time) * measures.speed <= tolerance) return graze;
  // Eased bodies also pass where they overlap by a few ε, and no sweep could go on from there.
  const time = later?.time ?? 1;
  return penetration(a, poseAt(ofA, time), b, poseAt(ofB, time), { mode: "local" }).depth === 0 ? later : graze;
}

export function sweepWith(
  grazes: Grazes,
  a: Shape,
  from: Pose,
  to: Pose,
  b: Shape,
  poseB: Pose,
  options: SweepOptions,
): Sweep {
  const ofA = courseOf(from, to);
  const ofB = courseOf(poseB, options.toB === undefined ? poseB : options.toB);
  const measures = measure(a, ofA, b, ofB);
  if (!measures.mayMeet) return resultOf(undefined);
  if (measures.isLostToRounding) {
    const cause = "the motion is so long that the bodies' size is lost to rounding; sweep a shorter part of it";
    throw new UnclashError("too-large", cause);
  }
  const { rounding, size, touch } = measures;
  const tolerance = Math.max(options.tolerance ?? DEFAULT_TOLERANCE * size, 16 * rounding);

  if (isClear(a, from, b, poseB, touch)) {
    const first = findImpact(apartMover(a, ofA, b), apartMover(b, ofB, a), NO_EASING, { rounding, tolerance });
    // A point, wire or sheet that passed would also slip through the seam between two obstacles.
    const mayPass = first && grazes === "pass" && isSolid(a);
    return resultOf(mayPass ? pastGraze(a, ofA, b, ofB, measures, tolerance, first) : first);
  }
  const { depth, translation } = penetration(a, from, b, poseB, { mode: "local" });
  const impact = depth === 0 ? impactFromTouch(a, ofA, b, ofB, measures, tolerance) : undefined;
  if (depth === 0) {
    // A body that sinks in slowly hits at 0, when the triangles that showed it may still be far from each other.
    const isOff = impact?.time === 0 && length(subtract(impact.contact.pointA, impact.contact.pointB)) > tolerance;
    if (!isOff) return resultOf(impact);
  }
  const { pointA, pointB } = distance(a, from, b, poseB);
  return { hit: true, time: 0, contact: { pointA, pointB, normal: impact?.contact.normal ?? unit(translation) } };
}

/**
 * When A first meets B on its way from one pose to another. Each body moves, and turns about its frame's origin by the
 * shorter arc, at a constant rate. Starting in overlap hits at 0; starting in touch hits only when moving inward.
 */
export function sweep(a: Shape, from: Pose, to: Pose, b: Shape, poseB: Pose, options: SweepOptions = {}): Sweep {
  Shape.geometryOf(a);
  Shape.geometryOf(b);
  refuseUnknownOptions("sweep", options, OPTION_NAMES);
  if (options.tolerance !== undefined) checkPositive("tolerance", options.tolerance);
  return sweepWith("hit", a, from, to, b, poseB, options);
}
