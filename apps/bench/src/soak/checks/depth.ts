import type { Penetration, PenetrationOptions } from "@unclash/core";
import { signedDistanceTo } from "@unclash/testkit/bodies";
import { depthFloor, overlapAlong } from "@unclash/testkit/body-pairs";
import { boxUnionDepth } from "@unclash/testkit/box-depth";
import type { Box } from "@unclash/testkit/boxes";
import { applyPose } from "@unclash/testkit/poses";
import { inner, minus, norm, outer, type Point, plus, pointOf, times } from "@unclash/testkit/vectors";
import { anyDirection, hair } from "../arrange.js";
import { tiny } from "../meshes.js";
import type { Actor, Stage } from "../stage.js";
import { type Case, type Check, insist, insistAtMost, insistNear, requireFinite, type Trial } from "../trial.js";

/** Far below the default, at which one hard case takes as long as thousands of others. */
export const BUDGET = 5000;
const DEFAULT_GAP = 0.01;
/** What may be left between the bounds of a cylinder or cone that is about equally deep all round. */
const ROUND_GAP = 1e-5;
const SHORTER_MOVES = 3;

/** Even without a budget, `penetration` decides this. */
export function isFree({ ask }: Trial, stage: Stage): boolean {
  return ask.penetration(...stage.both, { budget: 0 }).depth === 0;
}

function normalised(v: Point): Point {
  return times(v, 1 / norm(v));
}

/** The true depth, where both bodies are unions of boxes on one grid. */
function depthOnGrid({ a, b, circumstances: { onGrid } }: Stage): number | undefined {
  if (!onGrid || !a.specimen.boxes || !b.specimen.boxes) return undefined;
  const placed = a.specimen.boxes.map((box: Box): Box => {
    const [p, q] = [applyPose(onGrid, box.min), applyPose(onGrid, box.max)];
    return { min: pointOf((k: number) => Math.min(p[k], q[k])), max: pointOf((k: number) => Math.max(p[k], q[k])) };
  });
  return boxUnionDepth(placed, b.specimen.boxes).depth * b.specimen.unit * b.scale;
}

function confirmDepth({ random }: Trial, stage: Stage, found: Penetration, isConfined: boolean): void {
  const { a, b, slack } = stage;
  const freed = stage.moved(found.translation);
  insistAtMost(depthFloor(freed.a.body, b.body), freed.slack, "the oracle finds A free after its move");
  const exact = depthOnGrid(stage);
  if (exact !== undefined) insistAtMost(exact, found.depth + slack, "the depth is at least the exact one");
  if (isConfined) return;
  if (exact !== undefined) insistAtMost(found.lower, exact + slack, "lower is at most the exact depth");
  if (found.depth === 0) return;
  const way = normalised(found.translation);
  for (let i = 0; i < 8; i++) {
    const direction = normalised(plus(way, random.point(3 * tiny(random, i))));
    insistAtMost(
      found.lower,
      overlapAlong(a.body, b.body, direction) + slack,
      "no plane parts them by less than lower",
    );
  }
}

/** A direction near `way`, or anywhere, among those that the options allow. */
function allowedDirection({ random }: Trial, way: Point, { direction, planeNormal }: PenetrationOptions): Point {
  if (direction) return normalised(direction as Point);
  const wish = plus(way, random.point(random.pick([0, tiny(random, 3), 10])));
  return normalised(planeNormal ? outer(outer(planeNormal as Point, wish), planeNormal as Point) : wish);
}

function judgeDepth(trial: Trial, stage: Stage, found: Penetration, options: PenetrationOptions): void {
  const { ask, random } = trial;
  const { status, depth, lower, translation } = found;
  const { gap = DEFAULT_GAP, direction, planeNormal } = options;
  const isConfined = direction !== undefined || planeNormal !== undefined;
  trial.gaveUp = status === "budget";
  insistNear(norm(translation), depth, 1e-12 * depth, "the depth is the length of the translation");
  insist(lower >= 0 && lower <= depth, "lower is from 0 to the depth", found);
  insist((depth === 0) === (status === "apart" || status === "touching"), "the status suits the depth", found);
  insist((status === "apart") !== ask.intersects(...stage.both), "the status agrees with intersects", found);
  insist(status !== "local" || options.mode === "local", "only a local search ends as local");
  if (status === "proven") insistAtMost((1 - gap) * depth, lower, "a proof closes the gap");
  if (stage.areConvex && !isConfined) {
    const isRound = [stage.a, stage.b].some(({ shape }: Actor): boolean => ["cylinder", "cone"].includes(shape.kind));
    insistNear(lower, depth, stage.slack + (isRound ? ROUND_GAP * depth : 0), "the bounds of convex shapes meet");
  }
  if (direction) {
    const aside = norm(minus(translation, times(normalised(direction as Point), depth)));
    insistAtMost(aside, stage.slack, "the move is along the direction");
  }
  if (planeNormal) insistNear(inner(translation, planeNormal as Point), 0, stage.slack, "the move is in the plane");
  if (depth > 0) insist(isFree(trial, stage.moved(translation)), "the translation frees A", found);
  // The slack is measured across the contact, so along a confined move it grows with the slant.
  const slant = isConfined && depth > 0 ? depth / ask.penetration(...stage.both, { budget: 300 }).depth : 1;
  const slack = stage.slack * Math.max(1, slant);
  for (let i = 0; i < SHORTER_MOVES && lower > slack; i++) {
    const length = (lower - slack) * random.pick([1, random.between(0, 1)]);
    const move = times(allowedDirection(trial, normalised(translation), options), length);
    const short = stage.moved(move);
    // A confined move may leave at a slant, and so be within ε of the way out for much longer than ε. Convex shapes
    // have no exact fits, so for them it is enough that they still intersect.
    const isOut = stage.areConvex && isConfined ? !ask.intersects(...short.both) : isFree(trial, short);
    // So may the way out of a wedge. Then the oracle must find the thin overlap that is left.
    insist(
      !isOut || depthFloor(short.a.body, short.b.body) > short.epsilon / 4,
      "no move shorter than lower frees A",
      found,
      move,
    );
  }
  if (trial.consultsOracle()) confirmDepth(trial, stage, found, isConfined);
}

export function checkPenetration(trial: Trial): void {
  const { ask, stage } = trial;
  const found = ask.penetration(...stage.both, { budget: BUDGET });
  judgeDepth(trial, stage, found, {});
  const twin = trial.twin();
  const other = ask.penetration(...twin.stage.both, { budget: BUDGET });
  // Where rounding sets ε, the twin has another one, and a fit that is free at the coarser need not be at the finer.
  const coarseness = twin.stage.epsilon / twin.factor / stage.epsilon;
  const promise = `the bounds agree when ${twin.name}`;
  if (coarseness > 0.99) insist(other.lower / twin.factor <= found.depth + twin.slack, promise, found, other);
  if (coarseness < 1.01) insist(found.lower <= other.depth / twin.factor + twin.slack, promise, found, other);
}

export function checkDepthOptions(trial: Trial): void {
  const { ask, random, stage } = trial;
  const axis = anyDirection(random);
  const options: PenetrationOptions = {
    gap: random.pick([0.5, 0.1, 1e-3]),
    budget: random.pick([0, 30, 300, BUDGET]),
    ...random.pick([{}, { direction: axis }, { planeNormal: axis }]),
    mode: random.pick(["global", "global", "local"] as const),
  };
  judgeDepth(trial, stage, ask.penetration(...stage.both, options), options);
}

/** Follows a body that is dragged in small steps, and now and then jumps. */
export function checkTracking(): Check {
  let last: { stage: Stage; previous: Penetration } | undefined;
  return (trial: Trial): void => {
    const { ask, random } = trial;
    const step = (from: Stage): Stage =>
      from.moved(times(anyDirection(random), random.pick([hair(random, from), 0.03 * from.size])));
    const stage = last && random.integer(0, 5) > 0 ? step(last.stage) : trial.stage;
    const mode = random.pick(["local", "local", "global"] as const);
    const options = { mode, previous: last?.previous, budget: BUDGET };
    last = { stage, previous: ask.penetration(...stage.both, options) };
    judgeDepth(trial, stage, last.previous, options);
  };
}

export async function checkSolver({ ask, own }: Case): Promise<Check> {
  const solver = own(await ask.createSolver({ backend: "wasm" }));
  return async (trial: Trial): Promise<void> => {
    const { random, stage } = trial;
    const [a, poseA, b, poseB] = stage.both;
    const options = { budget: BUDGET };
    const turned = { a: b, poseA: poseB, b: a, poseB: poseA };
    const found = random.integer(0, 1)
      ? await solver.penetration(...stage.both, options)
      : (await solver.penetrationBatch([turned, { a, poseA, b, poseB }], options))[1];
    judgeDepth(trial, stage, requireFinite("a solver", found), options);
    const plain = ask.penetration(...stage.both, options);
    insistAtMost(
      Math.max(found.lower, plain.lower),
      Math.min(found.depth, plain.depth) + stage.slack,
      "a solver agrees",
    );
  };
}

export function checkInterference(trial: Trial): void {
  const { ask, random, stage } = trial;
  const { a, b, slack } = stage;
  const gap = random.pick([0.2, 0.05]);
  const tolerance = random.pick([0, 0, stage.size * tiny(random, 6)]);
  const found = ask.interference(...stage.both, { gap, tolerance, budget: BUDGET });
  const { status, lower, upper, point } = found;
  const depth = ask.penetration(...stage.both, { budget: 300 });
  trial.gaveUp = status === "budget";
  insist(lower >= 0 && lower <= upper, "the bounds are in order", found);
  insistAtMost(lower, depth.depth + slack, "the interference is at most the depth");
  if (depth.depth === 0) insist(status === depth.status && upper === 0, "free bodies have none", found);
  else insist(status !== "apart" && status !== "touching", "bodies in overlap have some", found);
  if (status === "within") insistAtMost(upper, tolerance, "within means within the tolerance");
  if (status === "proven") insist(lower > tolerance && lower >= (1 - gap) * upper, "a proof closes the gap", found);
  if (status === "apart") return;

  const isSampled = trial.consultsOracle();
  const depthIn = (actor: Actor, at: Point): number =>
    -(isSampled ? signedDistanceTo(actor.body, at) : ask.signedDistance(actor.shape, actor.pose, at));
  const depths = [depthIn(a, point), depthIn(b, point)];
  insistAtMost(-Math.min(...depths), slack, "the point is in both bodies");
  if (!a.specimen.isSolid || !b.specimen.isSolid) {
    insistAtMost(depth.lower, upper + slack, "the interference of a surface is its depth");
    return;
  }
  // The distance to a buried face is less than the depth, so it can only be held against `upper`.
  if (!a.specimen.hasBuriedFaces && !b.specimen.hasBuriedFaces) {
    insistAtMost(lower, depths[0] + depths[1] + slack, "the point's depths add up to lower");
  }
  for (let i = 0; i < 8; i++) {
    const other = plus(point, random.point(random.pick([upper, stage.size * tiny(random, 2)])));
    const [inA, inB] = [depthIn(a, other), depthIn(b, other)];
    if (inA > 0 && inB > 0) insistAtMost(inA + inB, upper + slack, "no point's depths add up to more than upper");
  }
}
