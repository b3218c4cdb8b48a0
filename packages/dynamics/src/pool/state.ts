// A match as plain data, for strategies and for drawing. Every call makes fresh copies.
import type { Figure } from "./figure.js";
import type { PoolPoint } from "./scene.js";
import type { Stance } from "./script.js";
import type { Condition, Fish, Obstacle, World } from "./world.js";

/** A polygon's four corners run from +x towards +y. Those of a line coincide in pairs, so stroke it. */
export type PoolOutline =
  | { readonly kind: "circle"; readonly centre: PoolPoint; readonly radius: number }
  | { readonly kind: "polygon"; readonly corners: readonly PoolPoint[] };

export interface PoolFishState extends Readonly<Condition> {
  readonly team: 0 | 1;
  readonly position: PoolPoint;
  readonly angle: number;
  readonly outline: PoolOutline;
}

export interface PoolObstacleState {
  readonly position: PoolPoint;
  readonly angle: number;
  /** The periods for which it has run. It falls behind the match's when the obstacle waits. */
  readonly clock: number;
  /** One, or the two arms of a V. */
  readonly outlines: readonly PoolOutline[];
}

export interface PoolState {
  /** How many periods have been played. */
  readonly period: number;
  /** It equals `period` just after the bodies have been put back in their places. */
  readonly lastKickOff: number;
  readonly score: readonly [number, number];
  readonly ball: { readonly position: PoolPoint; readonly velocity: PoolPoint; readonly outline: PoolOutline };
  /** Team by team, in the scene's order. */
  readonly fish: readonly PoolFishState[];
  readonly obstacles: readonly PoolObstacleState[];
}

/** Adding 0 turns -0 into 0, as JSON does, so that a resumed match compares equal. */
function point(x: number, y: number): PoolPoint {
  return [x + 0, y + 0];
}

function outlineOf({ isRound, x, y, cos, sin, halfLength, halfWidth, radius }: Figure): PoolOutline {
  if (isRound) return { kind: "circle", centre: point(x, y), radius };
  const corner = (along: number, across: number): PoolPoint =>
    point(x + along * cos - across * sin, y + along * sin + across * cos);
  return {
    kind: "polygon",
    corners: [
      corner(halfLength, -halfWidth),
      corner(halfLength, halfWidth),
      corner(-halfLength, halfWidth),
      corner(-halfLength, -halfWidth),
    ],
  };
}

function describeFish({ team, body, speed, stunnedFor, immuneFor, slowedFor, slowFactor }: Fish): PoolFishState {
  const position = point(body.figure.x, body.figure.y);
  const outline = outlineOf(body.figure);
  return {
    team,
    position,
    angle: body.angle + 0,
    speed: speed + 0,
    stunnedFor,
    immuneFor,
    slowedFor,
    slowFactor,
    outline,
  };
}

export function describeStance({ x, y, angle, parts }: Stance, clock: number): PoolObstacleState {
  return { position: point(x, y), angle: angle + 0, clock, outlines: parts.map(outlineOf) };
}

export function describeWorld({ period, lastKickOff, score, ball, ballVelocity, fish, obstacles }: World): PoolState {
  return {
    period,
    lastKickOff,
    score: [score[0], score[1]],
    ball: {
      position: point(ball.figure.x, ball.figure.y),
      velocity: point(ballVelocity[0], ballVelocity[1]),
      outline: outlineOf(ball.figure),
    },
    fish: fish.map(describeFish),
    obstacles: obstacles.map(({ stance, clock }: Obstacle): PoolObstacleState => describeStance(stance, clock)),
  };
}
