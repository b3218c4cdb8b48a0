// The mutable insides of a match.
import { copyFigure, createFigure, type Figure, makeRectangular, makeRound, placeFigure } from "./figure.js";
import type { PoolObstacle, PoolPoint, PoolScene, PoolTeam } from "./scene.js";
import { createStance, type Stance, topSpeed } from "./script.js";

/** How much of its freedom a body has lost to a jam, in this substep. */
export const FREE = 0;
export const NOT_TURNING = 1;
export const NOT_SWIMMING = 2;
export const HELD = 3;

/** A wall or a static obstacle: its normal (x, y), and the body's coordinate along that normal when they touch. */
export interface Brace {
  readonly x: number;
  readonly y: number;
  readonly offset: number;
}

/** A fish or the ball. Between substeps, `figure` and `trial` are equal. */
export interface Body {
  /** Where it is. No two of these overlap, nor one and an obstacle or a wall. */
  readonly figure: Figure;
  /** Where the substep would put it. */
  readonly trial: Figure;
  readonly inradius: number;
  /** The inverse of its mass. */
  readonly lightness: number;
  /** What it would do by itself in this substep. */
  stepX: number;
  stepY: number;
  stepAngle: number;
  angle: number;
  restraint: number;
  hasSlid: boolean;
  /** The last round of resolution in which it overlapped something. */
  lastRound: number;
  /** The normal of the last wall or obstacle that pushed it in this trial, or zero. */
  backX: number;
  backY: number;
  /** What it met in this trial. */
  readonly braces: Brace[];
  readonly obstacles: Obstacle[];
}

export interface Condition {
  speed: number;
  stunnedFor: number;
  /** Periods until it can be stunned again. */
  immuneFor: number;
  slowedFor: number;
  slowFactor: number;
}

export interface Fish extends Condition {
  readonly body: Body;
  readonly team: 0 | 1;
  turn: number;
}

export interface Obstacle {
  readonly script: PoolObstacle;
  /** No point of it is faster. It is 0 for a static obstacle. */
  readonly topSpeed: number;
  clock: number;
  stance: Stance;
  /** Where this substep would take it, if it is advancing. */
  next: Stance;
  isAdvancing: boolean;
  /** The substeps of this period in which it advanced. */
  substeps: number;
}

/** The spot that the ball has stayed near, and the period in which it came there. */
export interface Stall {
  readonly spot: PoolPoint;
  readonly since: number;
}

export interface World {
  readonly scene: PoolScene;
  readonly seed: number;
  period: number;
  lastKickOff: number;
  readonly score: [number, number];
  readonly fish: readonly Fish[];
  readonly ball: Body;
  readonly ballVelocity: [number, number];
  stall: Stall;
  /** The fish, team by team, and then the ball. */
  readonly bodies: readonly Body[];
  readonly obstacles: readonly Obstacle[];
  /** No point of anything travels further under its own power in one substep: half of the smallest inradius. */
  readonly stride: number;
}

const BALL_LIGHTNESS = 5;

export function putBody(body: Body, [x, y]: PoolPoint, angle: number): void {
  body.angle = angle;
  placeFigure(body.figure, x, y, angle);
  copyFigure(body.trial, body.figure);
}

function createBody(figure: Figure, lightness: number): Body {
  return {
    figure,
    trial: createFigure(),
    inradius: Math.min(figure.halfLength, figure.halfWidth),
    lightness,
    stepX: 0,
    stepY: 0,
    stepAngle: 0,
    angle: 0,
    restraint: FREE,
    hasSlid: false,
    lastRound: 0,
    backX: 0,
    backY: 0,
    braces: [],
    obstacles: [],
  };
}

export function freshCondition(): Condition {
  return { speed: 0, stunnedFor: 0, immuneFor: 0, slowedFor: 0, slowFactor: 1 };
}

/** The kick-off place of each of a world's bodies. */
export function homePlaces({ teams, ball }: PoolScene): PoolTeam["fish"] {
  return [...teams[0].fish, ...teams[1].fish, { position: ball.position, angle: 0 }];
}

/** With every body exactly in its kick-off place, and each obstacle at its clock, 0 by default. */
export function createWorld(scene: PoolScene, seed: number, clocks: readonly number[] = []): World {
  const createFish = (team: 0 | 1): Fish[] =>
    scene.teams[team].fish.map((): Fish => {
      const body = createBody(makeRectangular(createFigure(), scene.fish.length, scene.fish.width), 1);
      return { body, team, turn: 0, ...freshCondition() };
    });
  const fish = [...createFish(0), ...createFish(1)];
  const ball = createBody(makeRound(createFigure(), scene.ball.radius), BALL_LIGHTNESS);
  const bodies = [...fish.map(({ body }: Fish): Body => body), ball];
  for (const [i, { position, angle }] of homePlaces(scene).entries()) putBody(bodies[i], position, angle);
  const obstacles = scene.obstacles.map((script: PoolObstacle, i: number): Obstacle => {
    const clock = clocks[i] ?? 0;
    const [stance, next] = [createStance(script, clock, seed), createStance(script, clock, seed)];
    return { script, topSpeed: topSpeed(script), clock, stance, next, isAdvancing: false, substeps: 0 };
  });
  const stride = Math.min(...bodies.map(({ inradius }: Body): number => inradius)) / 2;
  const stall = { spot: scene.ball.position, since: 0 };
  return {
    scene,
    seed,
    period: 0,
    lastKickOff: 0,
    score: [0, 0],
    fish,
    ball,
    ballVelocity: [0, 0],
    stall,
    bodies,
    obstacles,
    stride,
  };
}

/** Where the obstacle stands in the present trial. */
export function trialParts(obstacle: Obstacle): readonly Figure[] {
  return (obstacle.isAdvancing ? obstacle.next : obstacle.stance).parts;
}

export function obstacleFigures({ obstacles }: World): Figure[] {
  return obstacles.flatMap(({ stance }: Obstacle): readonly Figure[] => stance.parts);
}

/** The team whose goal holds the ball's centre, or -1. */
export function teamInGoal({ teams }: PoolScene, { x, y }: Figure): number {
  for (let team = 0; team < 2; team++) {
    const { min, max } = teams[team].goal;
    if (x > min[0] && x < max[0] && y > min[1] && y < max[1]) return team;
  }
  return -1;
}
