// The few contacts that stand for a patch: the corners of its outline, and what bulges out between them.
import { cross, unit } from "@unclash/math";
import type { ContactCandidate } from "./contact.js";

const MAX_CORNERS = 8;
/** Shares of the patch's width. A corner must stand out by the first, and one beyond the fourth by the second. */
const DISTINCT = 1e-5;
const MARKED = 0.02;
/** The share of its width by which a patch may be uneven and count as flat, as it is when rounded to float32. */
const UNEVEN = 1e-6;
/** In thicknesses of touching, about as much: a patch that is no wider is one point. */
const ONE_PLACE = 1e4;

/** A contact in the plane of its patch, in units of the patch's width. */
interface Spot {
  readonly contact: ContactCandidate;
  x: number;
  y: number;
}

function between(p: Spot, q: Spot): number {
  return Math.sqrt((p.x - q.x) ** 2 + (p.y - q.y) ** 2);
}

function turn(p: Spot, q: Spot, r: Spot): number {
  return (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
}

function convexOutline(spots: readonly Spot[]): Spot[] {
  const sorted = [...spots].sort((p: Spot, q: Spot): number => p.x - q.x || p.y - q.y);
  const outline: Spot[] = [];
  for (let side = 0; side < 2; side++, sorted.reverse()) {
    const base = outline.length;
    for (const spot of sorted) {
      while (outline.length >= base + 2 && turn(outline[outline.length - 2], outline[outline.length - 1], spot) <= 0) {
        outline.pop();
      }
      outline.push(spot);
    }
    outline.pop();
  }
  return outline.length > 0 ? outline : sorted;
}

/** How far a corner is from the side that would replace it. */
function prominence(outline: readonly Spot[], index: number): number {
  const spot = outline[index];
  const before = outline[(index + outline.length - 1) % outline.length];
  const after = outline[(index + 1) % outline.length];
  const [x, y] = [after.x - before.x, after.y - before.y];
  const along = ((spot.x - before.x) * x + (spot.y - before.y) * y) / (x * x + y * y || 1);
  const share = Math.min(1, Math.max(0, along));
  return Math.sqrt((spot.x - before.x - share * x) ** 2 + (spot.y - before.y - share * y) ** 2);
}

/** The corners of the convex outline that matter, the least of them dropped first. */
function mainCorners(spots: readonly Spot[], tolerance: number): Spot[] {
  const outline = convexOutline(spots);
  // A sweep may drop every other corner of a fine outline, so that thinning it does not take quadratic time.
  for (let least = DISTINCT; outline.length > 8 * MAX_CORNERS; least *= 2) {
    for (let index = outline.length - 1; index >= 0; index--) {
      if (prominence(outline, index) <= least) outline.splice(index--, 1);
    }
  }
  while (outline.length > 1) {
    let weakest = 0;
    let least = Infinity;
    for (let index = 0; index < outline.length; index++) {
      const height = prominence(outline, index);
      // Of equal corners the same one goes in every frame, whatever the rounding.
      const isTie = Math.abs(height - least) <= tolerance;
      if (isTie ? outline[index].contact.id > outline[weakest].contact.id : height < least) {
        weakest = index;
        least = height;
      }
    }
    const needed = (outline.length > 4 ? MARKED : DISTINCT) + tolerance;
    if (least > needed && outline.length <= MAX_CORNERS) break;
    outline.splice(weakest, 1);
  }
  return outline;
}

/** How far each spot's distance falls below the plane that best fits the distances at the corners. */
function sagOf(corners: readonly Spot[]): (spot: Spot) => number {
  const mean = (value: (spot: Spot) => number): number =>
    corners.reduce((sum: number, spot: Spot): number => sum + value(spot), 0) / corners.length;
  const x = mean((spot) => spot.x);
  const y = mean((spot) => spot.y);
  // Corners on one line leave the slope across it open. This takes it as level.
  const damping = 1e-14;
  const xx = mean((spot) => (spot.x - x) ** 2) + damping;
  const yy = mean((spot) => (spot.y - y) ** 2) + damping;
  const xy = mean((spot) => (spot.x - x) * (spot.y - y));
  const level = mean((spot) => spot.contact.distance);
  const xd = mean((spot) => (spot.x - x) * (spot.contact.distance - level));
  const yd = mean((spot) => (spot.y - y) * (spot.contact.distance - level));
  const determinant = xx * yy - xy * xy;
  const slopeX = determinant > 0 ? (xd * yy - yd * xy) / determinant : 0;
  const slopeY = determinant > 0 ? (yd * xx - xd * xy) / determinant : 0;
  return (spot: Spot): number => level + slopeX * (spot.x - x) + slopeY * (spot.y - y) - spot.contact.distance;
}

/** Takes contacts of nearly one normal, the deepest first. Returns the extreme ones and the deepest, in that order. */
export function extremesOf(patch: readonly ContactCandidate[], tolerance: number): ContactCandidate[] {
  if (patch.length === 1) return [patch[0]];
  const { normal, pointB: origin, distance: level } = patch[0];
  const first = unit(cross(normal, Math.abs(normal[0]) < 0.6 ? [1, 0, 0] : [0, 1, 0]));
  const second = cross(normal, first);
  let width = 0;
  // A contact is placed midway between its two points, so that the order of the bodies does not matter.
  const spots = patch.map((contact: ContactCandidate): Spot => {
    const spot = { contact, x: 0, y: 0 };
    for (let k = 0; k < 3; k++) {
      const offset = contact.pointB[k] - origin[k] + 0.5 * (contact.distance * contact.normal[k] - level * normal[k]);
      spot.x += offset * first[k];
      spot.y += offset * second[k];
    }
    width = Math.max(width, Math.sqrt(spot.x * spot.x + spot.y * spot.y));
    return spot;
  });
  if (width <= ONE_PLACE * tolerance) return [patch[0]];
  if (patch.length === 2) return [...patch];
  for (const spot of spots) {
    spot.x /= width;
    spot.y /= width;
  }
  const blur = tolerance / width;
  let kept = mainCorners(spots, blur);

  if (kept.length < spots.length) {
    const sag = sagOf(kept);
    const floor = Math.max(...kept.map(sag)) + tolerance + UNEVEN * width;
    const most = spots.reduce((largest: number, spot: Spot): number => Math.max(largest, sag(spot)), floor);
    const lowest = spots.filter((spot: Spot): boolean => sag(spot) > most - 0.1 * (most - floor));
    if (most > floor) kept = [...kept, ...mainCorners(lowest, blur).slice(0, 4)];
  }
  // Of contacts in one place, the deepest stands for all.
  const standIns = kept.map(
    (corner: Spot): Spot => spots.find((spot: Spot): boolean => between(spot, corner) <= DISTINCT + blur) ?? corner,
  );
  const extremes = spots.filter((spot: Spot): boolean => standIns.includes(spot)).map((spot: Spot) => spot.contact);
  const excess = extremes[0].distance - patch[0].distance;
  if (excess > tolerance + UNEVEN * width) return [patch[0], ...extremes];
  // A dimple of rounding is not worth a contact, but its distance is the patch's.
  if (excess > tolerance) extremes[0].distance = patch[0].distance;
  return extremes;
}
