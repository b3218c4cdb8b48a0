import type { Contact } from "@unclash/core";
import { signedDistanceTo } from "@unclash/testkit/bodies";
import { distanceBetween, norm, type Point, plus, times } from "@unclash/testkit/vectors";
import type { Actor } from "../stage.js";
import { insist, insistAtMost, insistNear, type Trial } from "../trial.js";
import { clearanceNear } from "./proximity.js";

/** The points of a patch that is flat to this share of its width may be that far off the surface. */
const FLATNESS = 1e-6;
const OFF_SURFACE_EPSILONS = 32;
/** In penetration depths: how deep the manual lets a contact be, and how far off its body a point in an overlap. */
const MOST_DEPTHS = 1.7;
const OFF_SURFACE_DEPTHS = 2;
/** Of the first contact of two convex shapes. */
const DEPTH_ACCURACY = 1e-3;

export function checkContacts(trial: Trial): void {
  const { ask, random, stage } = trial;
  const { a, b, slack } = stage;
  const gap = ask.distance(...stage.both).distance;
  const meet = ask.intersects(...stage.both);
  const margin = random.pick([0, 0.01 * stage.size, clearanceNear(trial, gap)]);
  const max = random.pick([undefined, undefined, 1, 4]);
  const found = ask.contacts(...stage.both, { margin, max });

  insist(new Set(found.map(({ id }: Contact): number => id)).size === found.length, "ids are unique");
  insistAtMost(found.length, max ?? Infinity, "there are at most max contacts");
  if (meet || gap < margin - slack) insist(found.length > 0, "bodies within the margin have a contact", gap, margin);
  const heightOver = (actor: Actor, point: Point): number =>
    trial.consultsOracle() ? signedDistanceTo(actor.body, point) : ask.signedDistance(actor.shape, actor.pose, point);
  const isSunk = found.length > 0 && found[0].distance < -slack;
  const effort = stage.areConvex ? {} : { gap: 0.1, budget: 2000 };
  const depth = meet && (isSunk || stage.areConvex) ? ask.penetration(...stage.both, effort).depth : 0;
  // In an overlap a point is the foot on a face's plane, which the manual lets lie beside the face.
  const offSurface =
    OFF_SURFACE_EPSILONS * stage.epsilon + FLATNESS * Math.min(a.diagonal, b.diagonal) + OFF_SURFACE_DEPTHS * depth;
  for (const { pointA, pointB, normal, distance } of found) {
    insistNear(norm(normal), 1, 1e-12, "a normal has length 1");
    insistAtMost(distanceBetween(pointA, plus(pointB, times(normal, distance))), slack, "the points span the distance");
    insistAtMost(distance, margin + slack, "a contact is within the margin");
    insistAtMost(found[0].distance, distance, "the deepest contact comes first");
    insistAtMost(heightOver(a, pointA), offSurface, "pointA is a point of A");
    insistAtMost(heightOver(b, pointB), offSurface, "pointB is a point of B");
  }
  if (found.length === 0) return;
  const first = found[0].distance;
  if (!meet) insistNear(first, gap, slack, "the first contact of bodies that are apart is at their distance");
  else insistAtMost(first, slack, "the first contact of bodies that intersect has no gap");
  if (-first > MOST_DEPTHS * depth + slack) {
    // `penetration` overlooks a blade or a needle where it is thinner than ε. Its tip must then be that far inside.
    const inside = -Math.min(heightOver(b, found[0].pointA), heightOver(a, found[0].pointB));
    insistAtMost(-first, MOST_DEPTHS * Math.max(depth, inside) + slack, "no contact is far deeper than the overlap");
  }
  if (meet && stage.areConvex) {
    insistNear(-first, depth, DEPTH_ACCURACY * depth + slack, "the first contact of convex shapes is at their depth");
  }
}
