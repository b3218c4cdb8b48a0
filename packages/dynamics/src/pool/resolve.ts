// Pushes the bodies' trial figures apart, in the order of priority of Li, Yuan and Chen: obstacles, fish against fish,
// fish against ball, and walls, which so have the last word. The round repeats until nothing overlaps.
import { beyondWall, createOverlap, type Overlap, overlaps, TOUCH } from "./figure.js";
import { magnitude } from "./trig.js";
import { type Body, HELD, type Obstacle, trialParts, type World } from "./world.js";

const ROUNDS = 12;
/** Bodies are pushed this much further than they must be, in millimetres, so that a chain of them settles soon. */
const SKIN = 0.25;

/** The move of a body for a unit push along (x, y). It goes along whatever backs the body, never into it. */
function give(out: Overlap, body: Body, x: number, y: number): void {
  const lightness = body.restraint === HELD ? 0 : body.lightness;
  const into = Math.min(0, x * body.backX + y * body.backY);
  out.x = lightness * (x - into * body.backX);
  out.y = lightness * (y - into * body.backY);
  out.depth = out.x * x + out.y * y;
}

/** The progress and the scratch of one resolution. */
interface Resolution {
  round: number;
  isClear: boolean;
  readonly overlap: Overlap;
  readonly giveA: Overlap;
  readonly giveB: Overlap;
}

function mark(work: Resolution, body: Body): void {
  body.lastRound = work.round;
  work.isClear = false;
}

/** Whether the body may have moved since it was last tested. */
function isUnsettled(work: Resolution, body: Body): boolean {
  return body.lastRound >= work.round - 1;
}

function setBack(body: Body, x: number, y: number, isStatic: boolean): void {
  body.backX = x;
  body.backY = y;
  if (isStatic) body.braces.push({ x, y, offset: body.trial.x * x + body.trial.y * y });
}

function pushFromObstacle(work: Resolution, body: Body, obstacle: Obstacle): void {
  const { overlap, giveA: move } = work;
  mark(work, body);
  if (!body.obstacles.includes(obstacle)) body.obstacles.push(obstacle);
  if (body.restraint === HELD) return;
  const depth = overlap.depth + SKIN;
  give(move, body, overlap.x, overlap.y);
  // In a wedge so fine that it would shoot out, the body is pushed straight, and so comes to count as pinned.
  const canFollow = depth * magnitude(move.x, move.y) < body.inradius * move.depth;
  body.trial.x += depth * (canFollow ? move.x / move.depth : overlap.x);
  body.trial.y += depth * (canFollow ? move.y / move.depth : overlap.y);
  setBack(body, overlap.x, overlap.y, obstacle.topSpeed === 0);
}

function separate(work: Resolution, a: Body, b: Body): void {
  const { overlap, giveA, giveB } = work;
  if (a.restraint === HELD && b.restraint === HELD) return;
  mark(work, a);
  mark(work, b);
  give(giveA, a, overlap.x, overlap.y);
  give(giveB, b, -overlap.x, -overlap.y);
  // The floor keeps the push short where neither body can give much.
  const push = (overlap.depth + SKIN) / Math.max(giveA.depth + giveB.depth, 0.25);
  a.trial.x += push * giveA.x;
  a.trial.y += push * giveA.y;
  b.trial.x += push * giveB.x;
  b.trial.y += push * giveB.y;
}

function separateIfNeeded(work: Resolution, a: Body, b: Body): void {
  if ((isUnsettled(work, a) || isUnsettled(work, b)) && overlaps(work.overlap, a.trial, b.trial)) separate(work, a, b);
}

function pushFromWall(work: Resolution, body: Body, x: number, y: number, poolSize: number): void {
  const { trial } = body;
  const depth = beyondWall(trial, x, y, poolSize);
  if (depth <= TOUCH) return;
  const inward = trial.x * x + trial.y * y > 0 ? -1 : 1;
  trial.x += depth * inward * x;
  trial.y += depth * inward * y;
  setBack(body, inward * x, inward * y, true);
  mark(work, body);
}

function pushFromObstacles(work: Resolution, body: Body, obstacles: readonly Obstacle[]): void {
  for (let i = 0; i < obstacles.length; i++) {
    const obstacle = obstacles[i];
    if (body.restraint === HELD && !obstacle.isAdvancing) continue;
    const parts = trialParts(obstacle);
    for (let k = 0; k < parts.length; k++) {
      if (overlaps(work.overlap, body.trial, parts[k])) pushFromObstacle(work, body, obstacle);
    }
  }
}

function runRound(work: Resolution, { bodies, ball, obstacles, scene: { size } }: World): void {
  const fishCount = bodies.length - 1;
  for (let i = 0; i <= fishCount; i++) if (isUnsettled(work, bodies[i])) pushFromObstacles(work, bodies[i], obstacles);
  for (let i = 0; i < fishCount; i++) {
    for (let k = i + 1; k < fishCount; k++) separateIfNeeded(work, bodies[i], bodies[k]);
  }
  for (let i = 0; i < fishCount; i++) separateIfNeeded(work, bodies[i], ball);
  for (let i = 0; i <= fishCount; i++) {
    const body = bodies[i];
    if (!isUnsettled(work, body) || body.restraint === HELD) continue;
    const { x, y, radius } = body.trial;
    if (Math.abs(x) + radius > size[0] / 2) pushFromWall(work, body, 1, 0, size[0]);
    if (Math.abs(y) + radius > size[1] / 2) pushFromWall(work, body, 0, 1, size[1]);
  }
}

/**
 * Returns the jam: the bodies that still overlap something, or that were pushed further than their inradius. Pairs of
 * which neither side may move are not tested.
 */
export function resolveCollisions(world: World): Body[] {
  for (const body of world.bodies) {
    body.lastRound = body.backX = body.backY = 0;
    if (body.braces.length > 0) body.braces.length = 0;
    if (body.obstacles.length > 0) body.obstacles.length = 0;
  }
  const work = { round: 0, isClear: false, overlap: createOverlap(), giveA: createOverlap(), giveB: createOverlap() };
  while (!work.isClear && work.round < ROUNDS) {
    work.round++;
    work.isClear = true;
    runRound(work, world);
  }
  return world.bodies.filter(
    ({ lastRound, figure, trial, inradius }: Body): boolean =>
      lastRound === work.round || magnitude(trial.x - figure.x, trial.y - figure.y) > inradius,
  );
}
