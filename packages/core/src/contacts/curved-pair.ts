// Two curved bodies can lie on each other along a line or with their caps. The ends of such a patch are found by rays.
import { add, dot, poseToMatrix, scale, subtract, transformPoint, unit, type Vec3 } from "@unclash/math";
import { type ContactCandidate, contactId } from "@unclash/narrowphase";
import { raycast } from "../probes.js";
import type { Shape } from "../shape.js";
import type { Pair } from "./pair.js";

const RIM_POINTS = 8;
/** The cosine from which two surfaces count as lying on each other. */
const FLUSH = 0.99;
/** Points are drawn in by this share, so that a ray from one rim does not miss an equal rim. */
const INSIDE = 1 - 1e-9;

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
  const lowest = Math.atan2(toward[1], toward[0]);
  const points = [rim(-1, lowest), rim(1, lowest)];
  for (let k = 0; k < RIM_POINTS && Math.abs(toward[2]) > FLUSH; k++) {
    const [x, y] = rim(Math.sign(toward[2]), (2 * Math.PI * k) / RIM_POINTS);
    points.push([x, y, Math.sign(toward[2]) * top]);
  }
  return Math.abs(toward[2]) > FLUSH ? points.slice(2) : points;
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
    const [own, ownPose, other, otherPose] = isFromA ? pair : ([pair[2], pair[3], pair[0], pair[1]] as Pair);
    const direction = scale(main.normal, isFromA ? -1 : 1);
    const matrix = poseToMatrix(ownPose);
    const toward = unit([0, 4, 8].map((column: number): number => dot(matrix.slice(column), direction)));
    for (const [index, local] of endPoints(own, toward).entries()) {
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
