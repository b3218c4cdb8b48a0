// An obstacle's place and shape are a function of its clock: the periods for which it has run. Nothing is integrated,
// so nothing drifts, and to wait is to stop the clock.
import { chance, FOR_TRACK } from "./chance.js";
import { createFigure, type Figure, makeRectangular, makeRound, placeFigure } from "./figure.js";
import {
  POOL_PERIOD,
  type PoolObstacle,
  type PoolPoint,
  type PoolRandomTrack,
  type SizeName,
  type Sizes,
} from "./scene.js";
import { magnitude } from "./trig.js";

/** An obstacle at one moment. */
export interface Stance {
  x: number;
  y: number;
  angle: number;
  /** One figure, or the two arms of a V. */
  readonly parts: readonly Figure[];
}

/** Starts at 0, rises at unit rate to `high`, falls to `low`, and so on. Needs low <= 0 <= high. */
function shuttle(time: number, low: number, high: number): number {
  const span = high - low;
  const phase = (time - low) % (2 * span);
  return low + (phase <= span ? phase : 2 * span - phase);
}

/** The times, in periods of straight travel from its start, at which the obstacle turns back. */
export function turningTimes({ turnBack, position, velocity }: PoolObstacle): [number, number] | undefined {
  if (!turnBack) return undefined;
  if ("periods" in turnBack) return [0, turnBack.periods];
  const axis = turnBack.axis === "x" ? 0 : 1;
  const step = (velocity?.[axis] ?? 0) * POOL_PERIOD;
  const toMin = (turnBack.min - position[axis]) / step;
  const toMax = (turnBack.max - position[axis]) / step;
  return step > 0 ? [toMin, toMax] : [toMax, toMin];
}

function trackCoordinate(start: PoolPoint, track: PoolRandomTrack, axis: number, clock: number, seed: number): number {
  const waypoint = (leg: number): number =>
    leg === 0
      ? start[axis]
      : track.min[axis] + (track.max[axis] - track.min[axis]) * chance(seed, FOR_TRACK, track.seed ?? 0, leg, axis);
  const legs = clock / track.periods;
  const leg = Math.floor(legs);
  const from = waypoint(leg);
  return from + (waypoint(leg + 1) - from) * (legs - leg);
}

/** `progress` runs from 0, the obstacle's own sizes, to 1, those of its morph. */
function sizeAt(obstacle: PoolObstacle, name: SizeName, progress: number): number {
  const from = (obstacle as Sizes)[name] ?? 0;
  return from + ((obstacle.morph?.[name] ?? from) - from) * progress;
}

function placeArm(arm: Figure, { x, y }: Stance, angle: number, length: number, width: number): void {
  // It reaches back past the corner by half its width, which closes the joint.
  placeFigure(makeRectangular(arm, length + width / 2, width), x, y, angle);
  const offset = length / 2 - width / 4;
  arm.x += offset * arm.cos;
  arm.y += offset * arm.sin;
}

export function writeStance(out: Stance, obstacle: PoolObstacle, clock: number, seed: number): Stance {
  const { position, velocity, randomTrack, morph } = obstacle;
  const turns = turningTimes(obstacle);
  const seconds = POOL_PERIOD * (turns ? shuttle(clock, turns[0], turns[1]) : clock);
  if (randomTrack) {
    out.x = trackCoordinate(position, randomTrack, 0, clock, seed);
    out.y = trackCoordinate(position, randomTrack, 1, clock, seed);
  } else {
    out.x = position[0] + (velocity?.[0] ?? 0) * seconds;
    out.y = position[1] + (velocity?.[1] ?? 0) * seconds;
  }
  out.angle = (("angle" in obstacle && obstacle.angle) || 0) + (obstacle.angularVelocity ?? 0) * seconds;

  const progress = morph ? shuttle(clock, 0, morph.periods) / morph.periods : 0;
  const [first, second] = out.parts;
  if (obstacle.shape === "circle") {
    placeFigure(makeRound(first, sizeAt(obstacle, "radius", progress)), out.x, out.y, 0);
    return out;
  }
  const length = sizeAt(obstacle, "length", progress);
  const width = sizeAt(obstacle, "width", progress);
  if (obstacle.shape === "vee") {
    const half = sizeAt(obstacle, "opening", progress) / 2;
    placeArm(first, out, out.angle + half, length, width);
    placeArm(second, out, out.angle - half, length, width);
  } else {
    placeFigure(makeRectangular(first, length, width), out.x, out.y, out.angle);
  }
  return out;
}

export function createStance(obstacle: PoolObstacle, clock: number, seed: number): Stance {
  const parts = obstacle.shape === "vee" ? [createFigure(), createFigure()] : [createFigure()];
  return writeStance({ x: 0, y: 0, angle: 0, parts }, obstacle, clock, seed);
}

/** Upper bounds on the speed, in mm/s, that each field of the script gives to any point of the obstacle. */
export function speedsByField(obstacle: PoolObstacle): Record<string, number> {
  const { position, velocity = [0, 0], angularVelocity = 0, randomTrack: track, morph } = obstacle;
  const largest = (name: SizeName): number => Math.max(sizeAt(obstacle, name, 0), sizeAt(obstacle, name, 1));
  const change = (name: SizeName): number => Math.abs(sizeAt(obstacle, name, 1) - sizeAt(obstacle, name, 0));
  const lever = largest("radius") + magnitude(largest("length"), largest("width")) / (obstacle.shape === "vee" ? 1 : 2);
  const growth = change("radius") + change("length") + change("width") + (lever * change("opening")) / 2;
  const span = (axis: number): number =>
    track ? Math.max(track.max[axis], position[axis]) - Math.min(track.min[axis], position[axis]) : 0;
  return {
    velocity: magnitude(velocity[0], velocity[1]),
    angularVelocity: Math.abs(angularVelocity) * lever,
    randomTrack: track ? magnitude(span(0), span(1)) / (track.periods * POOL_PERIOD) : 0,
    morph: morph ? growth / (morph.periods * POOL_PERIOD) : 0,
  };
}

export function topSpeed(obstacle: PoolObstacle): number {
  return Object.values(speedsByField(obstacle)).reduce((sum: number, speed: number): number => sum + speed);
}
