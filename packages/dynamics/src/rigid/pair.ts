// Two bodies that are near each other. Their contacts are kept in the bodies' frames, and asked for again only when the
// two may have moved as far as the margin within which they were found.
import { type Contact, contacts, distance, isClear } from "@unclash/core";
import { dot, subtract } from "@unclash/math";
import type { Body } from "./body.js";
import { transposedTimes } from "./rotation.js";

// A kept contact is a point of A over a plane of B, both local and about the bodies' centres.
const ID = 0;
export const POINT = 1;
export const NORMAL = 4;
export const OFFSET = 7;
/** What the last substep did there: the impulse along the normal, and that of friction as a vector of the world. */
export const PRESSED = 8;
export const RUBBED = 9;
/** For the penalty response: the speed at which an impact began, and the seconds for which it may still last. */
export const IMPACT_SPEED = 12;
export const IMPACT_LEFT = 13;
export const CONTACT_LENGTH = 14;

/** As shares of the smaller body's radius: the margin of a pair at rest, and the least and the most of `reach`. */
const SLACK = 0.03;
const LEAST_REACH = 0.02;
const MOST_REACH = 0.5;
/** A margin is meant to last for this many substeps, but is at most this many times `reach`. */
const LOOKAHEAD = 8;
const WIDEST_MARGIN = 2;
/** A pair that has slowed down renews contacts that have moved this many times the margin that it now needs. */
const SLOWED = 2;
/** Features can slide into contact unseen, so contacts this many seconds old are renewed after this share of the size. */
const OLD = 0.15;
const CREPT = 0.005;
/** Flat sheets that sank at all would have changed sides, so two open surfaces are kept this share of the size apart. */
const SKIN = 0.005;

const NONE = /* @__PURE__ */ new Float64Array(0);

const relative = /* @__PURE__ */ new Float64Array(12);

/** Sets `relative` to A's axes and then its centre, in B's frame. */
function relate(a: Body, b: Body): void {
  for (let k = 0; k < 3; k++) {
    const x = b.axes[3 * k];
    const y = b.axes[3 * k + 1];
    const z = b.axes[3 * k + 2];
    for (let at = 0; at < 9; at += 3) relative[at + k] = x * a.axes[at] + y * a.axes[at + 1] + z * a.axes[at + 2];
    relative[9 + k] =
      x * (a.centre[0] - b.centre[0]) + y * (a.centre[1] - b.centre[1]) + z * (a.centre[2] - b.centre[2]);
  }
}

/** How far the bounds of `other` lie beyond a face of those of `own`, at most. */
function gapBeyondFaces(own: Body, other: Body): number {
  const { axes, halfSize } = other;
  let gap = -Infinity;
  for (let face = 0; face < 3; face++) {
    const x = own.axes[3 * face];
    const y = own.axes[3 * face + 1];
    const z = own.axes[3 * face + 2];
    let apart = 0;
    let extent = own.halfSize[face];
    for (let k = 0; k < 3; k++) {
      apart += own.axes[3 * face + k] * (other.middle[k] - own.middle[k]);
      extent += halfSize[k] * Math.abs(x * axes[3 * k] + y * axes[3 * k + 1] + z * axes[3 * k + 2]);
    }
    gap = Math.max(gap, Math.abs(apart) - extent);
  }
  return gap;
}

export function gapBetweenBalls(a: Body, b: Body): number {
  const x = a.centre[0] - b.centre[0];
  const y = a.centre[1] - b.centre[1];
  const z = a.centre[2] - b.centre[2];
  return Math.sqrt(x * x + y * y + z * z) - a.radius - b.radius;
}

/** The bodies are at least this far apart. */
export function gapBetweenBounds(a: Body, b: Body): number {
  return Math.max(gapBetweenBalls(a, b), gapBeyondFaces(a, b), gapBeyondFaces(b, a));
}

export function reachOf(thickness: number, size: number): number {
  return Math.min(Math.max(thickness / 2, LEAST_REACH * size), MOST_REACH * size);
}

export class Pair {
  /** A is never fixed. If both move, it is the smaller, whose corners are the likelier to rest on faces. */
  readonly a: Body;
  readonly b: Body;
  /** The smaller radius. */
  readonly size: number;
  /** How far the bodies may close in a substep while they are near: too little to get past each other's middle. */
  readonly reach: number;
  /** How far they may still move before something could touch that is not among the contacts. */
  covered: number = 0;
  /** A bound on how fast they close, as of the start of the substep. */
  speed: number = 0;
  /** While a penalty's spring holds an impact, substeps stay as short as its speed needs. */
  impactSpeed: number = 0;
  count: number = 0;
  kept: Float64Array = NONE;
  /** Whether a contact is closed, or may close in this substep. */
  isTouching: boolean = false;
  readonly #skin: number;
  #coveredAtFirst: number = 0;
  /** About how many seconds ago the last refresh was. */
  #age: number = 0;
  /** A's axes and then its centre, in B's frame, as they were at the last refresh. */
  readonly #seenAt: number[] = Array.from(relative);

  constructor(first: Body, second: Body) {
    const isFirstA = second.isFixed || (!first.isFixed && first.radius <= second.radius);
    this.a = isFirstA ? first : second;
    this.b = isFirstA ? second : first;
    this.size = Math.min(this.a.radius, this.b.radius || Infinity);
    this.reach = reachOf(first.thickness + second.thickness, this.size);
    this.#skin = first.thickness + second.thickness === 0 ? SKIN * this.size : 0;
  }

  /** Makes the contacts good for a substep of up to `seconds`, and returns how far the bodies may close in it. */
  cover(seconds: number): number {
    const { reach } = this;
    const travel = this.speed * seconds;
    this.#age += seconds;
    const margin = SLACK * this.size + Math.min(LOOKAHEAD * travel, WIDEST_MARGIN * reach);
    if (this.#isStale(travel, margin)) {
      this.covered = Math.max(this.covered, this.#coveredAtFirst - this.#displacement());
      if (this.#isStale(travel, margin)) this.#refresh(travel, margin);
    }
    return this.count === 0 ? this.covered : Math.min(this.covered, reach);
  }

  /**
   * How far any point of A is, in B's frame, from where it was at the last refresh, at most. For bodies that rock or
   * that tumble together, this is much less than the length of their paths.
   */
  #displacement(): number {
    relate(this.a, this.b);
    let turned = 0;
    let moved = 0;
    for (let k = 0; k < 12; k++) {
      const change = relative[k] - this.#seenAt[k];
      if (k < 9) turned += change * change;
      else moved += change * change;
    }
    // Two rotations an angle apart differ by the square root of 8 times the sine of half of it.
    return Math.sqrt(moved) + this.a.lever * Math.sqrt(turned / 2);
  }

  #isStale(travel: number, margin: number): boolean {
    if (this.count === 0) return this.covered <= travel;
    // A curved body rolls away from a point that is kept on it.
    if (this.a.isCurved || this.b.isCurved) return true;
    // Contacts that were found from afar are too rough to rest on.
    const moved = this.#coveredAtFirst - this.covered;
    const isOld = this.#age > OLD && this.#skin === 0;
    return this.covered <= Math.min(travel, this.reach) || moved > (isOld ? CREPT * this.size : SLOWED * margin);
  }

  #refresh(travel: number, margin: number): void {
    const { a, b } = this;
    relate(a, b);
    for (let k = 0; k < 12; k++) this.#seenAt[k] = relative[k];
    let gap = gapBetweenBounds(a, b);
    const enough = Math.min(margin, SLACK * this.size + travel);
    if (this.count === 0 && gap < travel && travel > margin) gap = distance(a.shape, a.pose, b.shape, b.pose).distance;
    else if (this.count === 0 && gap < enough && isClear(a.shape, a.pose, b.shape, b.pose, margin)) gap = margin;
    this.covered = this.#coveredAtFirst = gap >= enough ? gap : margin;
    this.#age = 0;
    this.#keep(gap >= enough ? [] : contacts(a.shape, a.pose, b.shape, b.pose, { margin }));
  }

  #keep(found: readonly Contact[]): void {
    const { a, b, kept: before, count } = this;
    const kept = found.length > 0 ? new Float64Array(CONTACT_LENGTH * found.length) : NONE;
    for (let index = 0; index < found.length; index++) {
      const { id, pointA, pointB, normal } = found[index];
      const at = CONTACT_LENGTH * index;
      const point = transposedTimes(a.axes, subtract(pointA, a.centre));
      const localNormal = transposedTimes(b.axes, normal);
      kept[at + ID] = id;
      kept[at + OFFSET] = dot(normal, subtract(pointB, b.centre)) + this.#skin;
      for (let k = 0; k < 3; k++) {
        kept[at + POINT + k] = point[k];
        kept[at + NORMAL + k] = localNormal[k];
      }
      for (let old = 0; old < CONTACT_LENGTH * count; old += CONTACT_LENGTH) {
        if (before[old + ID] !== id) continue;
        for (let k = PRESSED; k < CONTACT_LENGTH; k++) kept[at + k] = before[old + k];
      }
    }
    this.kept = kept;
    this.count = found.length;
    if (found.length === 0) this.impactSpeed = 0;
  }
}
