// A substep is kept only if nothing overlaps at its end, and no body's centre has moved further than its inradius r.
// The centre is then at least r from every obstacle before and after, while it and the obstacle have together moved at
// most 1.5 r: less than the 2 r that it would take to meet in between. So nothing passes through, however thin.
import { copyFigure, placeFigure } from "./figure.js";
import { resolveCollisions } from "./resolve.js";
import { slideOut } from "./slide.js";
import { wrapAngle } from "./trig.js";
import { type Body, FREE, HELD, NOT_SWIMMING, NOT_TURNING, type World } from "./world.js";

function isTurning(body: Body): boolean {
  return body.restraint === FREE && body.stepAngle !== 0;
}

function propose(body: Body): void {
  const trial = copyFigure(body.trial, body.figure);
  if (isTurning(body)) placeFigure(trial, trial.x, trial.y, wrapAngle(body.angle + body.stepAngle));
  if (body.restraint >= NOT_SWIMMING) return;
  trial.x += body.stepX;
  trial.y += body.stepY;
}

function restrain(jam: readonly Body[], restraint: number, matters: (body: Body) => boolean): boolean {
  const bodies = jam.filter((body: Body): boolean => body.restraint < restraint && matters(body));
  for (const body of bodies) body.restraint = restraint;
  return bodies.length > 0;
}

function slidePinned(world: World, jam: readonly Body[], seconds: number): boolean {
  let haveSlid = false;
  for (const body of jam) {
    if (body.hasSlid || body.restraint === HELD) continue;
    body.hasSlid = slideOut(world, body, seconds);
    haveSlid ||= body.hasSlid;
  }
  return haveSlid;
}

function stopObstacles(jam: readonly Body[]): boolean {
  let haveStopped = false;
  for (const body of jam) {
    for (const obstacle of body.obstacles) {
      haveStopped ||= obstacle.isAdvancing;
      obstacle.isAdvancing = false;
    }
  }
  return haveStopped;
}

/**
 * Applies the mildest remedy that is left. One always is, since a jam holds a body that may move or an advancing
 * obstacle. They run out, too: with every obstacle waiting and every body held, the trial is the clear state before it.
 */
function relieve(world: World, jam: readonly Body[], seconds: number): void {
  if (restrain(jam, NOT_TURNING, isTurning)) return;
  if (restrain(jam, NOT_SWIMMING, ({ stepX, stepY }: Body): boolean => stepX !== 0 || stepY !== 0)) return;
  if (slidePinned(world, jam, seconds)) return;
  // Once an obstacle waits, the bodies get their freedom back. Otherwise a pinned fish could never swim away.
  if (stopObstacles(jam)) for (const body of world.bodies) body.restraint = FREE;
  else restrain(jam, HELD, (): boolean => true);
}

/** Finds trial figures that are clear, as near as it can to the steps that the bodies and obstacles want to take. */
export function findClearTrial(world: World, seconds: number): void {
  for (const body of world.bodies) {
    body.restraint = FREE;
    body.hasSlid = false;
  }
  for (;;) {
    for (const body of world.bodies) propose(body);
    const jam = resolveCollisions(world);
    if (jam.length === 0) return;
    relieve(world, jam, seconds);
  }
}

export function keepTrial({ bodies, obstacles }: World): void {
  for (const body of bodies) {
    if (isTurning(body)) body.angle = wrapAngle(body.angle + body.stepAngle);
    copyFigure(body.figure, body.trial);
  }
  for (const obstacle of obstacles) {
    if (!obstacle.isAdvancing) continue;
    const { stance, next } = obstacle;
    obstacle.stance = next;
    obstacle.next = stance;
    obstacle.substeps++;
    obstacle.isAdvancing = false;
  }
}
