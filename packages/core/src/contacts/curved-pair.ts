// Two curved bodies can lie on each other along a line or with their caps. The ends of such a patch are found by rays.
import {
  add,
  dot,
  length,
  type Pose,
  poseToMatrix,
  scale,
  subtract,
  transformPoint,
  unit,
  type Vec3,
} from "@unclash/math";
import { type ContactCandidate, contactId } from "@unclash/narrowphase/internal";
import { raycast } from "../probes.js";
import type { Shape } from "../shape.js";
import type { Pair } from "./pair.js";

const RIM_POINTS = 8;
/** The cosine from which two surfaces count as lying on each other. */
const FLUSH = 0.99;
/** Points are drawn in by this share, so that a ray from one rim does not miss an equal rim. */
const INSIDE = 1 - 1e-9;
/** Rims whose centres are nearer than this share of the radius are one rim. */
const CONCENTRIC = 1e-6;

/** Takes a vector of the world into a body's frame. */
function toFrame(pose: Pose, vector: Vec3): Vec3 {
  const matrix = poseToMatrix(pose);
  const along = (column: number): number => dot(matrix.slice(column), vector) / dot(matrix, matrix);
  return [along(0), along(4), along(8)];
}

/** The points of a body's frame that may bound a patch that faces along `toward`, a unit vector of that frame. */
function endPoints({ kind, bounds }: Shape, toward: Vec3): Vec3[] {
  const [radius, , top] = bounds.max;
  if (kind === "sphere") return [];
  if (kind === "capsule") {
    return [-1, 1].map((end: number): Vec3 => add([0, 0, end * (top - radius)], scale(toward, radius)));
  }
  const rim = (end: number, angle: number): Vec3 => {
    const reach = kind === "cone" && end > 0 ? 0 : radius * INSIDE;
    return [reach * Math.cos(angle), reach * Math.sin(angle), end * top * INSIDE];
  };
  if (Math.abs(toward[2]) <= FLUSH) {
    const lowest = Math.atan2(toward[1], toward[0]);
    return [rim(-1, lowest), rim(1, lowest)];
  }
  const end = Math.sign(toward[2]);
  return Array.from({ length: RIM_POINTS }, (_: unknown, k: number): Vec3 => {
    const [x, y] = rim(end, (2 * Math.PI * k) / RIM_POINTS);
    return [x, y, end * top];
  });
}

/** The other body's cap, if that is what faces the patch: its centre in the own body's frame, and its radius there. */
function facingCap([, ownPose, other, otherPose]: Pair, direction: Vec3): { centre: Vec3; radius: number } | undefined {
  const [radius, , top] = other.bounds.max;
  const up = toFrame(otherPose, direction);
  const end = -Math.sign(up[2]);
  const hasCap = other.kind === "cylinder" || (other.kind === "cone" && end < 0);
  if (!hasCap || Math.abs(up[2]) <= FLUSH * length(up)) return undefined;
  const inOwnFrame = (x: number): Vec3 =>
    toFrame(ownPose, subtract(transformPoint(otherPose, [x, 0, end * top]), transformPoint(ownPose, [0, 0, 0])));
  const centre = inOwnFrame(0);
  return { centre, radius: INSIDE * length(subtract(inOwnFrame(radius), centre)) };
}

/** Where the outline through a body's `ends`, which is a line or a rim, passes over the rim of the other's cap. */
function rimCrossings(ends: readonly Vec3[], toward: Vec3, cap: { centre: Vec3; radius: number }): Vec3[] {
  const { centre, radius } = cap;
  if (ends.length === RIM_POINTS) {
    const [own, , height] = ends[0];
    const apart = Math.hypot(centre[0], centre[1]);
    const spread = INSIDE * Math.acos((own ** 2 + apart ** 2 - radius ** 2) / (2 * own * apart));
    if (!(spread > 0) || apart < CONCENTRIC * own) return [];
    const angles = [-spread, spread].map((turn: number): number => Math.atan2(centre[1], centre[0]) + turn);
    return angles.map((angle: number): Vec3 => [own * Math.cos(angle), own * Math.sin(angle), height]);
  }
  if (ends.length === 0) return [];
  const across = (v: Vec3): Vec3 => subtract(v, scale(toward, dot(v, toward)));
  const span = subtract(ends[1], ends[0]);
  const [start, way] = [across(subtract(ends[0], centre)), across(span)];
  const middle = -dot(start, way) / dot(way, way);
  const half = Math.sqrt(middle ** 2 - (dot(start, start) - radius ** 2) / dot(way, way));
  if (!(half > 0 && half < Infinity)) return [];
  return [middle - half, middle + half].map(
    (share: number): Vec3 => add(ends[0], scale(span, Math.min(1, Math.max(0, share)))),
  );
}

/** More contacts with the normal of `main`, which is the deepest. */
export function curvedPairContacts(
  pair: Pair,
  main: ContactCandidate,
  margin: number,
  size: number,
): ContactCandidate[] {
  const found: ContactCandidate[] = [];
  const backOff = 2 * Math.max(0, -main.distance) + 1e-3 * size;
  for (const isFromA of [true, false]) {
    const ordered: Pair = isFromA ? pair : [pair[2], pair[3], pair[0], pair[1]];
    const [own, ownPose, other, otherPose] = ordered;
    const direction = scale(main.normal, isFromA ? -1 : 1);
    const toward = unit(toFrame(ownPose, direction));
    const points = endPoints(own, toward);
    const cap = facingCap(ordered, direction);
    if (cap) points.push(...rimCrossings(points, toward, cap));
    for (const [index, local] of points.entries()) {
      const point = transformPoint(ownPose, local);
      const hit = raycast(other, otherPose, subtract(point, scale(direction, backOff)), direction);
      if (!hit || dot(hit.normal, direction) > -FLUSH || hit.distance - backOff > margin) continue;
      found.push({
        id: isFromA ? contactId(1 + index, 0) : contactId(0, 1 + index),
        pointB: isFromA ? hit.point : point,
        normal: [...main.normal],
        distance: Math.max(main.distance, hit.distance - backOff),
        firm: true,
      });
    }
  }
  return found;
}
