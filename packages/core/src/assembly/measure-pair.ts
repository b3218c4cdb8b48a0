// Decides what one pair of placed shapes is: an overlap, a touch, near, or nothing.
import { add, type Bounds, scale, type Vec3 } from "@unclash/math";
import type { Shell } from "@unclash/mesh";
import { interference } from "../interference/index.js";
import { distanceWithin } from "../proximity.js";
import type { Shape } from "../shape.js";
import type { Solver } from "../solver.js";
import { writeWorldBox } from "../world-box.js";
import type { PairSettings } from "./options.js";
import type { Clash, ClashFlag } from "./types.js";

/** The part of a clash that geometry decides. `translation` moves the shape that played A. */
export type Finding = Omit<Clash, "a" | "b" | "idA" | "idB" | "designA" | "designB" | "group" | "tolerance">;

export interface Measuring extends PairSettings {
  readonly solver: Solver;
  readonly signal: AbortSignal | undefined;
}

const INTERFERENCE_GAP = 0.2;
/** Nobody need act on a touch, so the move that undoes one gets this share of the budget. */
const TOUCH_BUDGET_SHARE = 0.1;

function isOpen(shape: Shape): boolean {
  return shape.shells.some((shell: Shell): boolean => shell.kind === "surface");
}

export async function measurePair(
  a: Shape,
  poseA: number[],
  b: Shape,
  poseB: number[],
  tolerance: number,
  { clearance, gap, budget, solver, signal }: Measuring,
): Promise<Finding | undefined> {
  const near = distanceWithin(a, poseA, b, poseB, Math.max(tolerance, clearance));
  if (!near) return undefined;
  const isOpenPair = isOpen(a) || isOpen(b);
  const flags: ClashFlag[] = isOpenPair ? ["open"] : [];
  const free: Finding = {
    kind: near.distance <= tolerance ? "touch" : "near",
    distance: near.distance,
    interference: 0,
    status: near.distance > 0 ? "apart" : "touching",
    depth: 0,
    lower: 0,
    translation: [0, 0, 0],
    point: scale(add(near.pointA, near.pointB), 0.5),
    flags,
  };
  if (near.distance > 0) return free;
  // An open surface has no inside, so its depth stands for its interference.
  const thickness = isOpenPair ? undefined : interference(a, poseA, b, poseB, { gap: INTERFERENCE_GAP, tolerance });
  if (thickness?.upper === 0) return free;

  const share = thickness?.status === "within" ? TOUCH_BUDGET_SHARE : 1;
  const move = await solver.penetration(a, poseA, b, poseB, { gap, budget: share * budget, signal });
  const { depth, translation } = move;
  if (depth === 0) return free;
  // No overlap is thicker than its depth, so each of the two bounds the other.
  const least = Math.min(thickness?.lower ?? move.lower, depth);
  const most = Math.min(thickness?.upper ?? depth, depth);
  const lower = Math.max(move.lower, least);
  const status = lower >= (1 - gap) * depth ? "proven" : move.status;
  const kind = most <= tolerance ? "touch" : "overlap";
  if (kind === "overlap" && least <= tolerance) flags.push("undecided");
  else if (kind === "overlap" && least < (1 - INTERFERENCE_GAP) * most) flags.push("rough");
  if (status === "budget") flags.push("budget");
  const point = thickness?.point ?? free.point;
  return { ...free, kind, interference: thickness ? least : depth, status, depth, lower, translation, point };
}

/** All that is known of a pair that could not be measured: A is free once the world boxes are apart. */
export function unmeasured(a: Bounds, poseA: number[], b: Bounds, poseB: number[], error: string): Finding {
  const boxes = new Float64Array(12);
  writeWorldBox(boxes, 0, a, poseA, false);
  writeWorldBox(boxes, 6, b, poseB, false);
  const point: Vec3 = [0, 0, 0];
  let translation: Vec3 = [0, 0, 0];
  let depth = Infinity;
  for (let k = 0; k < 3; k++) {
    point[k] = (Math.max(boxes[k], boxes[6 + k]) + Math.min(boxes[3 + k], boxes[9 + k])) / 2;
    for (const move of [Math.max(0, boxes[9 + k] - boxes[k]), Math.min(0, boxes[6 + k] - boxes[3 + k])]) {
      if (Math.abs(move) >= depth) continue;
      depth = Math.abs(move);
      translation = [0, 0, 0];
      translation[k] = move;
    }
  }
  const flags: ClashFlag[] = ["undecided", "budget"];
  return {
    kind: "overlap",
    distance: 0,
    interference: 0,
    status: "budget",
    depth,
    lower: 0,
    translation,
    point,
    flags,
    error,
  };
}
