// The C-obstacle query, and its twin for free cells.

import { interference, intersects, isClear, penetration, type Shape } from "@unclash/core";
import { length, type Pose, type Vec3Like } from "@unclash/math";
import { checkLength, checkNumbers, refuseUnknownOptions } from "@unclash/math/internal";
import type { CellClass } from "../planar/space.js";
import { courseOf, poseAt } from "../sweep/course.js";
import { measure } from "../sweep/measures.js";
import { lowerFromVertices, type Placed, solidsOf } from "./lower.js";
import { armOf } from "./outline.js";
import { deepestPieces } from "./pieces.js";

/** The poses of a body that lie around one pose. */
export interface SpatialCell {
  readonly centre: Pose;
  /** How far the origin of the body's frame may move each way along the world's axes. */
  readonly halfSize: Vec3Like;
  /** How far the body may turn about that origin, about any axis, in radians. */
  readonly angle: number;
}

/** The most work for each lower bound. A cell that needs more is better split. */
const BUDGET = 5000;

function checkCell(cell: SpatialCell): void {
  refuseUnknownOptions("a cell", cell, ["centre", "halfSize", "angle"]);
  const { halfSize, angle } = cell;
  checkNumbers("the cell's halfSize", halfSize, 3);
  for (let k = 0; k < 3; k++) checkLength(`the cell's halfSize[${k}]`, halfSize[k]);
  checkLength("the cell's angle", angle);
}

/** Whether A still overlaps B after any rigid motion that takes none of its points further than `reach`. */
function isDeeperThan(a: Placed, b: Placed, reach: number): boolean {
  const solids = solidsOf(a, b);
  if (solids) {
    const [ofA, ofB] = solids;
    const options = { gap: 0.99, tolerance: reach, budget: BUDGET };
    if (interference(ofA.shape, ofA.pose, ofB.shape, ofB.pose, options).lower > reach) return true;
  }
  if (lowerFromVertices(a, b) > reach) return true;
  return deepestPieces(a.shape, a.pose, b.shape, b.pose, { floor: reach, enough: reach, budget: BUDGET }) > reach;
}

/**
 * "blocked": A overlaps B at every pose of the cell. "free": it is clear of B at every one. "mixed": neither was shown,
 * so the cell may hold poses of both kinds, or need splitting before it can be told.
 */
export function classifySpatialCell(a: Shape, cell: SpatialCell, b: Shape, poseB: Pose): CellClass {
  checkCell(cell);
  const [courseA, courseB] = [courseOf(cell.centre, cell.centre), courseOf(poseB, poseB)];
  const meets = intersects(a, cell.centre, b, poseB);
  // A ball that turns stays where it is.
  const angle = a.kind === "sphere" ? 0 : cell.angle;
  // The bounds rest on where points end up, so a chord will do in place of the arc.
  const chord = 2 * Math.sin(Math.min(angle, Math.PI) / 2) * armOf(a) * courseA.scale;
  const reach = (length(cell.halfSize) + chord) * (1 + 1e-12) + 4 * measure(a, courseA, b, courseB).touch;
  if (!meets) return reach < Infinity && isClear(a, cell.centre, b, poseB, reach) ? "free" : "mixed";

  const first: Placed = { shape: a, pose: poseAt(courseA, 0) };
  const second: Placed = { shape: b, pose: poseAt(courseB, 0) };
  const areConvex = a.convex && b.convex;
  if (!areConvex && isDeeperThan(first, second, reach)) return "blocked";
  // The translational depth counts only where turning gains nothing, or the cell allows none.
  const counts = areConvex || angle === 0;
  return counts && penetration(a, cell.centre, b, poseB, { budget: BUDGET }).lower > reach ? "blocked" : "mixed";
}
