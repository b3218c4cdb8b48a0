import { depthFloor } from "@unclash/testkit/body-pairs";
import { applyPose, composePoses, rotationAbout, type TestPose } from "@unclash/testkit/poses";
import { distanceBetween, minus, norm, type Point, plus, times } from "@unclash/testkit/vectors";
import { anyDirection } from "../arrange.js";
import { tiny } from "../meshes.js";
import type { Actor, Stage } from "../stage.js";
import { insist, insistAtMost, insistNear, type Trial } from "../trial.js";
import { isFree } from "./depth.js";

// From the limits in docs/sweeps.md.
const FINEST_TOLERANCE = 6.4e-14;
const FINEST_EPSILON = 1.6e-14;
const EPSILON_OF_A_POINT = 1e-12;
const TOUCH_IN_EPSILONS = 32;
const LIFT_IN_SKINS = 4;

const SAMPLED_TIMES = 4;

/** The pose at any time of a motion at constant rates. */
type Course = (time: number) => TestPose;

function courseOf({ pose }: Actor, move: Point, axis: Point, angle: number): Course {
  return (time: number): TestPose => ({
    ...composePoses({ position: [0, 0, 0], rotation: rotationAbout(axis, time * angle) }, pose),
    position: plus(pose.position, times(move, time)),
  });
}

/** Through the other body, along one of its axes, or anywhere. */
function randomMove({ random, stage: { a, b, size } }: Trial): Point {
  const alongAxis = applyPose({ position: [0, 0, 0], rotation: b.pose.rotation }, anyDirection(random));
  if (random.integer(0, 1)) return times(alongAxis, size * random.pick([1, 3, tiny(random, 6)]));
  return times(plus(minus(b.centre, a.centre), random.point(size / 2)), random.pick([1, 2, 100]));
}

function extentOf(start: Stage, end: Stage): number {
  const [from, to] = [start, end].map(({ a, b }: Stage): number => distanceBetween(a.pose.position, b.pose.position));
  const { a, b } = start;
  return Math.max(from, to) + Math.sqrt(3) * (a.arm + b.arm) + a.diagonal + b.diagonal;
}

/** The overlap that a sweep may take for touching. */
function touchOf(start: Stage, end: Stage): number {
  const { a, b } = start;
  const ofPoint = a.diagonal * b.diagonal === 0 ? EPSILON_OF_A_POINT * (a.diagonal + b.diagonal) : 0;
  return TOUCH_IN_EPSILONS * Math.max(start.epsilon, end.epsilon, FINEST_EPSILON * extentOf(start, end), ofPoint);
}

/** A length that the overlap is shown to reach. A tight fit has a great depth, so this takes the interference. */
function overlapOf(trial: Trial, stage: Stage): number {
  if (trial.metOracle) return depthFloor(stage.a.body, stage.b.body);
  if (isFree(trial, stage)) return 0;
  const areSolid = stage.a.specimen.isSolid && stage.b.specimen.isSolid;
  return areSolid
    ? trial.ask.interference(...stage.both, { budget: 100 }).lower
    : depthFloor(stage.a.body, stage.b.body);
}

/** Half of the motions start from a pose further back, so that they do not begin in overlap. */
function backedOff({ random, stage }: Trial): Stage {
  const { a, b } = stage;
  return random.integer(0, 1) ? stage : stage.moved(times(anyDirection(random), a.diagonal + b.diagonal));
}

export function checkSweep(trial: Trial): void {
  const { ask, random } = trial;
  const start = backedOff(trial);
  const { a, b } = start;
  const angle = (): number => random.pick([0, 0, random.between(0, 3), tiny(random, 9)]);
  const back = minus(trial.stage.a.pose.position, a.pose.position);
  const move = norm(back) > 0 ? times(back, random.pick([1, 2, 100])) : randomMove(trial);
  const ofA = courseOf(a, move, anyDirection(random), angle());
  const ofB = random.integer(0, 3) ? undefined : courseOf(b, random.point(start.size), anyDirection(random), angle());
  const at = (time: number): Stage => start.at(ofA(time), ofB?.(time));
  const wanted = start.size * random.pick([1e-6, tiny(random, 10)]);
  const found = ask.sweep(a.shape, a.pose, ofA(1), b.shape, b.pose, { tolerance: wanted, toB: ofB?.(1) });
  const { hit, time, contact } = found;
  insist(hit ? time >= 0 && time <= 1 : time === 1 && contact === null, "the time suits the verdict", found);

  const touch = touchOf(start, at(1));
  const startsApart = ask.isClear(...start.both, touch);
  const slack = Math.max(start.slack, at(1).slack);
  if (contact) {
    const tolerance = Math.max(wanted, FINEST_TOLERANCE * extentOf(start, at(1)), startsApart ? 0 : touch) + slack;
    insistAtMost(ask.distance(...at(time).both).distance, tolerance, "at a hit the bodies are within the tolerance");
    insistAtMost(distanceBetween(contact.pointA, contact.pointB), tolerance, "so are the points of the contact");
    insistNear(norm(contact.normal), 1, 1e-12, "the normal has length 1");
  }
  if (time === 0) return;
  trial.consultsOracle();
  for (let i = 0; i < SAMPLED_TIMES; i++) {
    const earlier = time * [0, 1, random.between(0, 1), random.between(0, 1)][i];
    const overlap = overlapOf(trial, at(earlier));
    insist(overlap <= slack + (startsApart ? 0 : touch), "no overlap comes before the time", found, earlier, overlap);
  }
}

export function checkSlide(trial: Trial): void {
  const { ask, random } = trial;
  const start = backedOff(trial);
  const { a, b } = start;
  const move = plus(minus(trial.stage.a.pose.position, a.pose.position), randomMove(trial));
  const beside = b.at({ ...b.pose, position: plus(b.pose.position, times(anyDirection(random), b.diagonal / 2)) });
  const obstacles = random.integer(0, 2) ? [b] : [b, beside];
  const skin = 1e-4 * (a.diagonal || start.size);
  const found = ask.moveAndSlide(a.shape, a.pose, move, obstacles, { skin });
  const { status, pose, contacts } = found;
  const travel = minus(pose.position, a.pose.position);
  const against = (moved: Point): Stage[] => obstacles.map((each: Actor) => start.at(a.pose, each.pose).moved(moved));
  const touch = touchOf(start, start.moved(move));
  const startsFree = against([0, 0, 0]).every((stage: Stage): boolean => isFree(trial, stage));
  trial.gaveUp = status === "budget" || status === "stuck";
  if (status === "stuck") {
    insist(!startsFree && norm(travel) === 0, "only a body in overlap is stuck, and it stays", found);
    return;
  }
  insist((status === "moved") === (contacts.length === 0), "the status suits the contacts", found);
  trial.consultsOracle();
  for (const end of against(travel)) insistAtMost(overlapOf(trial, end), touch, "the body ends free");
  if (!startsFree) return;
  const startsClear = against([0, 0, 0]).every(({ both }: Stage): boolean => ask.isClear(...both, skin / 2));
  const lifts = skin * (contacts.length + (startsClear ? 0 : 1 + LIFT_IN_SKINS)) + touch;
  insistAtMost(norm(travel), norm(move) + lifts, "the body goes no further than it was asked to");
  if (status !== "moved") return;
  insistAtMost(distanceBetween(travel, move), lifts, "a body that meets nothing makes its whole move");
  for (const onTheWay of against(times(move, random.between(0, 1)))) {
    insistAtMost(overlapOf(trial, onTheWay), lifts, "a body that meets nothing passes through nothing");
  }
}

export function checkGeneralized(trial: Trial): void {
  const { ask, stage } = trial;
  const { a, b, slack } = stage;
  const gap = 0.05;
  const found = ask.generalizedPenetration(...stage.both, { gap, budget: 1000 });
  const { status, lower, upper, translational, paper } = found;
  const freed = stage.at({ ...found.pose, position: [...found.pose.position], rotation: [...found.pose.rotation] });
  const depth = ask.penetration(...stage.both, { budget: 1000 });
  const bounds = [status, paper.lower, lower, upper, paper.upper, translational];
  trial.gaveUp = status === "bounded";
  insist(0 <= paper.lower && paper.lower <= lower && lower <= upper, "the lower bounds are in order", bounds);
  insist(upper <= paper.upper && upper <= translational, "the upper bounds are in order", bounds);
  insistAtMost(lower, depth.depth + slack, "lower is at most the length of a freeing move");
  insistAtMost(depth.lower, translational + slack, "translational is a depth");
  insist((upper === 0) === (depth.depth === 0), "only free bodies need no motion", bounds);
  if (status === "proven") insistAtMost((1 - gap) * upper, lower, "a proof closes the gap");
  insist(isFree(trial, freed), "A is free at the pose", bounds);
  if (!trial.consultsOracle()) return;
  insistAtMost(depthFloor(freed.a.body, b.body), freed.slack, "the oracle finds A free at the pose");
  const chords = a.body.points.map((point: Point, i: number): number => distanceBetween(point, freed.a.body.points[i]));
  insistAtMost(Math.max(...chords), upper + freed.slack, "no point ends further away than upper");
}
