import type { Distance } from "@unclash/core";
import { signedDistanceTo } from "@unclash/testkit/bodies";
import { depthFloor, distanceCeiling } from "@unclash/testkit/body-pairs";
import { bruteDistance, brutePairs, sortedPairs } from "@unclash/testkit/brute-force";
import { crossingDepth } from "@unclash/testkit/crossing";
import { soupOf, type Triangle, trianglesOf } from "@unclash/testkit/meshes";
import { matrixOf, type TestPose } from "@unclash/testkit/poses";
import { distanceBetween, type Point, times } from "@unclash/testkit/vectors";
import { anyDirection, hair } from "../arrange.js";
import type { Actor, Stage } from "../stage.js";
import { insist, insistAtMost, insistNear, type Trial } from "../trial.js";

/** The points show that the bodies are that near, and the oracles that they are no nearer. */
function confirmDistance({ a, b, slack, circumstances }: Stage, found: Distance, meet: boolean): void {
  insistAtMost(signedDistanceTo(a.body, found.pointA), slack, "the oracle finds pointA in A");
  insistAtMost(signedDistanceTo(b.body, found.pointB), slack, "the oracle finds pointB in B");
  if (meet && !circumstances.isExact) return;
  const ceiling = distanceCeiling(a.body, b.body, found.pointA);
  insistAtMost(found.distance, ceiling + slack, "the oracle finds no nearer points");
  if (circumstances.isExact) insist(meet === (ceiling === 0), "exact contact is told exactly", meet, ceiling);
  if (!meet && found.distance <= slack) insistAtMost(depthFloor(a.body, b.body), slack, "bodies in overlap intersect");
}

export function checkIntersects(trial: Trial): void {
  const { ask, stage } = trial;
  const meet = ask.intersects(...stage.both);
  const found = ask.distance(...stage.both);
  const twin = trial.twin();
  if (meet) insist(found.distance === 0, "bodies that intersect are at distance 0", found.distance);
  if (meet !== ask.intersects(...twin.stage.both)) {
    const gap = meet ? ask.distance(...twin.stage.both).distance / twin.factor : found.distance;
    insistAtMost(gap, twin.slack, `only a touch may differ when ${twin.name}`);
    const { lower } = ask.penetration(...stage.both, { budget: 100 });
    if (!meet) insist(lower === 0, "bodies that are apart have no depth", lower);
  }
  if (trial.consultsOracle()) confirmDistance(stage, found, meet);
}

export function checkDistance(trial: Trial): void {
  const { ask, stage } = trial;
  const { a, b, slack } = stage;
  const found = ask.distance(...stage.both);
  const meet = ask.intersects(...stage.both);
  const span = distanceBetween(found.pointA, found.pointB);
  insistNear(span, found.distance, slack, "the points realise the distance");
  if (meet) insist(found.distance === 0 && span === 0, "bodies that intersect share one point", found);
  insistAtMost(ask.signedDistance(a.shape, a.pose, found.pointA), slack, "pointA is in A");
  insistAtMost(ask.signedDistance(b.shape, b.pose, found.pointB), slack, "pointB is in B");
  const twin = trial.twin();
  const other = ask.distance(...twin.stage.both).distance / twin.factor;
  insistNear(other, found.distance, twin.slack, `the distance is the same when ${twin.name}`);
  if (trial.consultsOracle()) confirmDistance(stage, found, meet);
}

/** At the distance, a hair either side of it, or anywhere. */
export function clearanceNear({ random, stage }: Trial, distance: number): number {
  return Math.max(0, random.pick([distance + hair(random, stage), random.between(0, stage.size), 0]));
}

export function checkIsClear(trial: Trial): void {
  const { ask, stage } = trial;
  const found = ask.distance(...stage.both);
  const meet = ask.intersects(...stage.both);
  const clearance = clearanceNear(trial, found.distance);
  const isClear = ask.isClear(...stage.both, clearance);
  const promise = "isClear is exactly !intersects && distance >= clearance";
  insist(isClear === (!meet && found.distance >= clearance), promise, isClear, found.distance, clearance);
  if (trial.consultsOracle()) confirmDistance(stage, found, meet);
}

export function checkBatches(trial: Trial): void {
  const { ask, random, stage } = trial;
  const { a, b } = stage;
  const stages = [0, hair(random, stage), stage.size].map((length: number) =>
    stage.moved(times(anyDirection(random), length)),
  );
  const stride = a.scale === 1 ? random.pick([7, 16] as const) : 16;
  const written = (pose: TestPose): number[] => (stride === 7 ? [...pose.position, ...pose.rotation] : matrixOf(pose));
  const poses = stages.map((each: Stage): number[] => written(each.a.pose));
  const batch = [a.shape, Float64Array.from(poses.flat()), b.shape, b.pose] as const;
  const distances = ask.distanceBatch(...batch, { stride });
  const clearance = clearanceNear(trial, distances[1]);
  const [meetings, clears] = [
    ask.intersectsBatch(...batch, { stride }),
    ask.isClearBatch(...batch, clearance, { stride }),
  ];
  for (const [i, each] of stages.entries()) {
    const single = [a.shape, stride === 7 ? each.a.pose : poses[i], b.shape, b.pose] as const;
    const [found, meet] = [ask.distance(...single), ask.intersects(...single)];
    insistNear(distances[i], found.distance, 0, "distanceBatch equals distance");
    insist(meetings[i] === Number(meet), "intersectsBatch equals intersects");
    insist(clears[i] === Number(ask.isClear(...single, clearance)), "isClearBatch equals isClear");
    if (i === 1 && trial.consultsOracle()) confirmDistance(each, found, meet);
  }
}

/** The triangles that a number in a pair stands for: one of a mesh, or the whole surface of a primitive. */
function facesOf({ shape }: Actor, all: Triangle[], number: number): Triangle[] {
  return shape.kind === "mesh" ? [all[number]] : all;
}

function confirmPairs({ a, b, slack, circumstances }: Stage, listed: Set<string>): void {
  if (!a.body.mesh || !b.body.mesh) return;
  const [ofA, ofB] = [trianglesOf(a.body.mesh), trianglesOf(b.body.mesh)];
  const unconfirmed = new Set(listed);
  for (const [i, j] of brutePairs(a.body.mesh, b.body.mesh)) {
    const key = `${a.shape.kind === "mesh" ? i : 0},${b.shape.kind === "mesh" ? j : 0}`;
    unconfirmed.delete(key);
    if (listed.has(key)) continue;
    insist(!circumstances.isExact && crossingDepth(ofA[i], ofB[j]) <= slack, "no pair is missing", key);
  }
  for (const key of unconfirmed) {
    const [i, j] = key.split(",").map(Number);
    const gap = bruteDistance(soupOf(facesOf(a, ofA, i)), soupOf(facesOf(b, ofB, j)));
    insist(!circumstances.isExact && gap <= slack, "each pair touches", key, gap);
  }
}

/** A triangle with corners on both sides of a curved surface crosses it. */
function confirmCurvedPairs({ a, b, slack }: Stage, listed: Set<string>): void {
  const [curved, other] = a.isCurved ? [a, b] : [b, a];
  for (const [i, triangle] of (other.body.mesh ? trianglesOf(other.body.mesh) : []).entries()) {
    const heights = triangle.map((corner: Point): number => signedDistanceTo(curved.body, corner));
    const number = other.shape.kind === "mesh" ? i : 0;
    const key = curved === a ? `0,${number}` : `${number},0`;
    if (Math.min(...heights) < -slack && Math.max(...heights) > slack)
      insist(listed.has(key), "no pair is missing", key);
    if (Math.max(...heights) < -slack && other.shape.kind === "mesh")
      insist(!listed.has(key), "each pair touches", key);
  }
}

export function checkPairs(trial: Trial): void {
  const { ask, stage } = trial;
  const { a, b } = stage;
  const pairs = sortedPairs(ask.intersectingPairs(...stage.both));
  const listed = new Set(pairs.map(String));
  const [countA, countB] = [a, b].map(({ shape }: Actor): number => (shape.kind === "mesh" ? shape.triangleCount : 1));
  insist(listed.size === pairs.length, "no pair comes twice");
  insist(
    pairs.every(([i, j]: number[]): boolean => i < countA && j < countB),
    "pairs name triangles",
  );
  const meet = ask.intersects(...stage.both);
  if (pairs.length > 0) insist(meet, "bodies with a pair intersect");
  if (meet && pairs.length === 0) {
    const { pointA } = ask.distance(...stage.both);
    const hasSolid = ({ specimen: { body } }: Actor): boolean => !("surface" in body) || body.solid !== undefined;
    insist(hasSolid(a) || hasSolid(b), "surfaces that intersect have a pair", pointA);
  }
  if (a.isCurved && b.isCurved) return;
  if (trial.consultsOracle()) (a.isCurved || b.isCurved ? confirmCurvedPairs : confirmPairs)(stage, listed);
}
