// Points and rays, against body B. A supplies only its position, which the arrangements put in awkward places.
import { placeBody, signedDistanceTo } from "@unclash/testkit/bodies";
import { deepestCrossing } from "@unclash/testkit/crossing";
import { soupOf, trianglesOf } from "@unclash/testkit/meshes";
import { applyPose, translation } from "@unclash/testkit/poses";
import { pointTriangleDistance } from "@unclash/testkit/triangle-distance";
import { distanceBetween, minus, norm, type Point, plus, times } from "@unclash/testkit/vectors";
import { anyDirection, hair } from "../arrange.js";
import { tiny } from "../meshes.js";
import { type Actor, largest, Stage } from "../stage.js";
import { insist, insistAtMost, insistNear, type Trial } from "../trial.js";

/** A vertex, the middle of an edge, or a rim or pole of a curved body. */
function landmark({ random }: Trial, { specimen: { body }, pose }: Actor): Point {
  if (!("surface" in body)) return applyPose(pose, random.pick(placeBody(body, translation([0, 0, 0])).points));
  const { positions, indices } = body.surface;
  const first = 3 * random.integer(0, indices.length / 3 - 1);
  const corner = (): Point => {
    const at = 3 * indices[first + random.integer(0, 2)];
    return [positions[at], positions[at + 1], positions[at + 2]];
  };
  return applyPose(pose, times(plus(corner(), corner()), 0.5));
}

/** Around the body, far from it, or within a hair of its surface. */
export function probePoint(trial: Trial, actor: Actor): Point {
  const { ask, random, stage } = trial;
  const around = plus(actor.centre, random.point(0.4 * actor.diagonal));
  const draw = random.integer(0, 7);
  if (draw < 2) return around;
  if (draw === 2) return stage.a.centre;
  if (draw === 3) return plus(actor.centre, times(anyDirection(random), actor.diagonal / tiny(random, 6)));
  const onSurface = draw < 6 ? landmark(trial, actor) : ask.closestPoint(actor.shape, actor.pose, around).point;
  return plus(onSurface, times(anyDirection(random), hair(random, { epsilon: stage.epsilon, size: actor.diagonal })));
}

/** The tolerance for one body and a point, which counts as a second position. */
export function slackAt(actor: Actor, point: Point): number {
  const position = largest(point) > largest(actor.pose.position) ? point : actor.pose.position;
  return new Stage(actor, actor.at({ ...actor.pose, position }), { name: "alone" }).slack;
}

function confirmTriangle({ shape, body }: Actor, point: Point, triangle: number, slack: number): void {
  if (shape.kind !== "mesh" || !body.mesh) insist(triangle === 0, "a primitive is its triangle 0", triangle);
  else
    insistAtMost(pointTriangleDistance(point, trianglesOf(body.mesh)[triangle]), slack, "the point is on its triangle");
}

export function checkClosestPoint(trial: Trial): void {
  const { ask, stage } = trial;
  const { b } = stage;
  const point = probePoint(trial, b);
  const slack = slackAt(b, point);
  const found = ask.closestPoint(b.shape, b.pose, point);
  insistNear(distanceBetween(point, found.point), found.distance, slack, "the point realises the distance");
  insistAtMost(ask.closestPoint(b.shape, b.pose, found.point).distance, slack, "the point is on the surface");
  insistAtMost(
    found.distance,
    distanceBetween(point, landmark(trial, b)) + (b.isCurved ? Infinity : slack),
    "no vertex is nearer",
  );
  if (!trial.consultsOracle()) return;
  insistNear(found.distance, Math.abs(signedDistanceTo(b.body, point)), slack, "the oracle finds that distance");
  confirmTriangle(b, found.point, found.triangle, slack);
}

export function checkSignedDistance(trial: Trial): void {
  const { ask, random, stage } = trial;
  const { b } = stage;
  const point = probePoint(trial, b);
  const slack = slackAt(b, point);
  const signed = ask.signedDistance(b.shape, b.pose, point);
  insistNear(Math.abs(signed), ask.closestPoint(b.shape, b.pose, point).distance, slack, "its size is closestPoint's");
  const stride = random.between(0, Math.abs(signed));
  const beside = plus(point, times(random.direction(), stride));
  const there = ask.signedDistance(b.shape, b.pose, beside);
  insistNear(there, signed, stride + slackAt(b, beside) + slack, "it changes no faster than the point moves");
  if (trial.consultsOracle()) insistNear(signed, signedDistanceTo(b.body, point), slack, "the oracle agrees");
}

export function checkContainsPoint(trial: Trial): void {
  const { ask, stage } = trial;
  const { b } = stage;
  const point = probePoint(trial, b);
  const slack = slackAt(b, point);
  const isIn = ask.containsPoint(b.shape, b.pose, point);
  const agrees = (signed: number): boolean => (isIn ? signed <= slack : signed >= -slack);
  const signed = ask.signedDistance(b.shape, b.pose, point);
  insist(agrees(signed), "containsPoint agrees with signedDistance", isIn, signed);
  if (trial.consultsOracle()) insist(agrees(signedDistanceTo(b.body, point)), "the oracle agrees", isIn, signed);
}

export function checkRaycast(trial: Trial): void {
  const { ask, random, stage } = trial;
  const { b } = stage;
  const origin = probePoint(trial, b);
  const aim = minus(random.pick([landmark(trial, b), probePoint(trial, b), origin]), origin);
  const direction = norm(aim) > 0 ? aim : anyDirection(random);
  const along = (length: number): Point => plus(origin, times(direction, length / norm(direction)));
  const hit = ask.raycast(b.shape, b.pose, origin, direction);
  const end = hit?.distance ?? distanceBetween(origin, b.centre) + b.diagonal;
  const slack = Math.max(slackAt(b, origin), slackAt(b, along(end)));
  if (hit) {
    insistAtMost(distanceBetween(hit.point, along(hit.distance)), slack, "the hit is on the ray");
    insistAtMost(ask.closestPoint(b.shape, b.pose, hit.point).distance, slack, "the hit is on the surface");
    insistNear(norm(hit.normal), 1, 1e-12, "the normal has length 1");
    const maxDistance = Math.max(0, hit.distance + hair(random, stage));
    const limited = ask.raycast(b.shape, b.pose, origin, direction, { maxDistance });
    if (limited) insistAtMost(limited.distance, maxDistance + slack, "no hit is beyond maxDistance");
    else insistAtMost(maxDistance, hit.distance + slack, "maxDistance hides no nearer hit");
  }
  const isSampled = trial.consultsOracle();
  const heights = [0, random.between(0, end), Math.min(end, norm(aim)), end].map((length: number): number =>
    isSampled ? signedDistanceTo(b.body, along(length)) : ask.signedDistance(b.shape, b.pose, along(length)),
  );
  const crosses = Math.min(...heights) < -slack && Math.max(...heights) > slack;
  insist(!crosses, "the ray stays on one side of the surface until its hit", heights, hit);
  if (!isSampled) return;
  if (hit) confirmTriangle(b, hit.point, hit.triangle, slack);
  const way = soupOf([[origin, along(end), along(end)]]);
  if (b.body.mesh) insistAtMost(deepestCrossing(way, b.body.mesh), slack, "the ray passes through no triangle");
}
