// One period of a match: the fish take their commands, and everything moves in substeps.
import { bounceBall, planBallStep } from "./ball.js";
import { kickOff } from "./placing.js";
import { POOL_PERIOD, type PoolEffect, type PoolScene } from "./scene.js";
import { writeStance } from "./script.js";
import type { PoolCommand } from "./strategy.js";
import { findClearTrial, keepTrial } from "./substep.js";
import { clamp, magnitude } from "./trig.js";
import { type Fish, teamInGoal, type World } from "./world.js";

function obey(fish: Fish, command: PoolCommand, build: PoolScene["fish"]): void {
  const vigour = fish.stunnedFor > 0 ? 0 : fish.slowFactor;
  const [topSpeed, topTurn] = [vigour * build.maxSpeed, vigour * build.maxTurn];
  const gain = build.acceleration * POOL_PERIOD;
  fish.speed = clamp(clamp(command.speed, fish.speed - gain, fish.speed + gain), -topSpeed / 2, topSpeed);
  fish.turn = clamp(command.turn, -topTurn, topTurn);

  if (fish.stunnedFor > 0) fish.stunnedFor--;
  else if (fish.immuneFor > 0) fish.immuneFor--;
  if (fish.slowedFor > 0) fish.slowedFor--;
  if (fish.slowedFor === 0) fish.slowFactor = 1;
}

/** It holds for the whole of the next `periods` periods; a stun also stops the fish at once. */
function suffer(fish: Fish, effect: PoolEffect): void {
  if (effect.kind === "slow") {
    fish.slowedFor = Math.max(fish.slowedFor, effect.periods);
    fish.slowFactor = Math.min(fish.slowFactor, effect.factor);
  } else if (fish.stunnedFor === 0 && fish.immuneFor === 0) {
    fish.stunnedFor = effect.periods;
    fish.immuneFor = effect.recovery ?? 0;
    fish.speed = fish.turn = 0;
  }
}

function countSubsteps({ fish, ballVelocity, obstacles, stride }: World): number {
  let fastest = magnitude(ballVelocity[0], ballVelocity[1]);
  for (const { speed, turn, body } of fish) {
    fastest = Math.max(fastest, Math.abs(speed) + Math.abs(turn) * body.figure.radius);
  }
  for (const { topSpeed } of obstacles) fastest = Math.max(fastest, topSpeed);
  return Math.max(1, Math.ceil((fastest * POOL_PERIOD) / stride));
}

function runSubstep(world: World, substeps: number): void {
  const seconds = POOL_PERIOD / substeps;
  for (const obstacle of world.obstacles) {
    if (obstacle.topSpeed === 0) continue;
    obstacle.isAdvancing = true;
    writeStance(obstacle.next, obstacle.script, obstacle.clock + (obstacle.substeps + 1) / substeps, world.seed);
  }
  for (const { body, speed, turn } of world.fish) {
    body.stepX = speed * seconds * body.figure.cos;
    body.stepY = speed * seconds * body.figure.sin;
    body.stepAngle = turn * seconds;
  }
  planBallStep(world, seconds);
  findClearTrial(world, seconds);
  bounceBall(world, seconds);
  keepTrial(world);
  for (const fish of world.fish) {
    for (const { script } of fish.body.obstacles) if (script.effect) suffer(fish, script.effect);
  }
}

/** Whether the ball has been stuck for too long. */
function watchStall(world: World): boolean {
  const { x, y, radius } = world.ball.figure;
  const { spot } = world.stall;
  if (magnitude(x - spot[0], y - spot[1]) > 4 * radius) world.stall = { spot: [x + 0, y + 0], since: world.period };
  return world.scene.restartAfter > 0 && world.period - world.stall.since >= world.scene.restartAfter;
}

/** `commands` has one for each fish, in order. */
export function runPeriod(world: World, commands: readonly PoolCommand[]): void {
  for (const [i, fish] of world.fish.entries()) obey(fish, commands[i], world.scene.fish);
  const substeps = countSubsteps(world);
  let defender = -1;
  for (let i = 0; i < substeps; i++) {
    runSubstep(world, substeps);
    if (defender < 0) defender = teamInGoal(world.scene, world.ball.figure);
  }
  for (const obstacle of world.obstacles) {
    // The same sum as in its last substep, so the clock alone gives its stance back, to the bit.
    obstacle.clock += obstacle.topSpeed === 0 ? 1 : obstacle.substeps / substeps;
    obstacle.substeps = 0;
  }
  world.period++;
  if (defender >= 0) world.score[1 - defender]++;
  if (defender >= 0 || watchStall(world)) kickOff(world);
}
