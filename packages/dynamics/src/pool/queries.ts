// What strategies and tools may ask without a match.
import { refuseUnknownOptions } from "@unclash/math/internal";
import { Field, MAX_LENGTH, MAX_PERIODS, MAX_SEED } from "./fields.js";
import { createOverlap, type Figure, overlaps } from "./figure.js";
import type { PoolMatchOptions } from "./match.js";
import { readGeometry, readObstacle } from "./read-obstacle.js";
import type { PoolFigure, PoolObstacle, PoolPoint } from "./scene.js";
import { createStance } from "./script.js";
import { describeStance, type PoolObstacleState } from "./state.js";

export interface PoolOverlap {
  /** Moving A by `depth` along `normal` leaves it touching B. No shorter move does. */
  readonly depth: number;
  readonly normal: PoolPoint;
}

const LARGEST_POOL: PoolPoint = [MAX_LENGTH, MAX_LENGTH];

function readFigure(value: PoolFigure, name: string): Figure {
  const geometry = readGeometry(new Field(value, name), ["circle", "line", "box", "rectangle"], LARGEST_POOL);
  return createStance(geometry, 0, 0).parts[0];
}

/** How two circles, lines, boxes or rectangles overlap; null if they are apart or only touch. */
export function poolOverlap(a: PoolFigure, b: PoolFigure): PoolOverlap | null {
  const overlap = createOverlap();
  if (!overlaps(overlap, readFigure(a, "a"), readFigure(b, "b"))) return null;
  return { depth: overlap.depth, normal: [overlap.x + 0, overlap.y + 0] };
}

/** Where an obstacle is when its clock shows so many periods. A random track also needs the match's seed. */
export function poolObstacleAt(
  obstacle: PoolObstacle,
  clock: number,
  options: PoolMatchOptions = {},
): PoolObstacleState {
  refuseUnknownOptions("poolObstacleAt", options, ["seed"]);
  const script = readObstacle(new Field(obstacle, "obstacle"), 0, LARGEST_POOL);
  const periods = new Field(clock, "clock").number(0, MAX_PERIODS);
  const seed = new Field(options.seed, "seed").or(0).integer(0, MAX_SEED);
  return describeStance(createStance(script, periods, seed), periods);
}
