// From connected cells to a short list of waypoints, each straight move between which is verified.
import { type NearEdges, nearEdges } from "../planar/clearance.js";
import type { Space } from "../planar/space.js";
import { Span } from "../planar/span.js";
import type { Configuration } from "../planar/types.js";
import { areConnected, type Cell, connectorOf, mapShares, type Shares } from "./cell.js";
import { type Subdivision, TURN } from "./subdivision.js";

/** The most parts that one move is cut into before it counts as unverified. */
const MAX_PARTS = 200_000;
const MAX_PARTS_OF_SHORTCUT = 4000;
/** Shortcuts keep these shares of the robot's radius from the obstacles: the first where they can. */
const SHORTCUT_CLEARANCES: readonly number[] = [0.08, 0.02, 0.004, 0.0005];

/** Whether no edges come within `gap` on a straight move: it is halved until the box around each part is clear. */
function isMoveClear(space: Space, from: Configuration, to: Configuration, gap: number, maxParts: number): boolean {
  let parts = 0;
  const isClear = (first: Configuration, last: Configuration, among: NearEdges): boolean => {
    const span = new Span(first, last);
    const near = nearEdges(among, span, gap + space.slackIn(span));
    if (near.robot.length === 0) return true;
    if (++parts > maxParts || span.shift + span.halfAngle * space.radius < gap / 4 + space.slack) return false;
    const middle = mapShares((k: number): number => (first[k] + last[k]) / 2);
    return isClear(first, middle, near) && isClear(middle, last, near);
  };
  return isClear(from, to, space.edges);
}

/** A short chain of connected cells: Dijkstra's search on the distances of their hubs, rounded up to whole steps. */
function findChain(grid: Subdivision, start: Cell, goal: Cell): Cell[] {
  const { lengths } = grid;
  const step = Math.hypot(...lengths) / 4096;
  const stepsBetween = (a: Shares, b: Shares): number => {
    const turn = a[2] - b[2] - Math.round(a[2] - b[2]);
    return Math.ceil(Math.hypot((a[0] - b[0]) * lengths[0], (a[1] - b[1]) * lengths[1], turn * lengths[2]) / step);
  };
  const cost = new Float64Array(grid.open.length).fill(Infinity);
  const previous = new Map<Cell, Cell>();
  const buckets = new Map<number, Cell[]>([[0, [start]]]);
  cost[start.index] = 0;
  for (let level = 0; level < cost[goal.index] && buckets.size > 0; buckets.delete(level++)) {
    for (const cell of buckets.get(level) ?? []) {
      if (cost[cell.index] !== level) continue;
      for (const next of cell.neighbours) {
        if (next.kind === "blocked" || next.kind === "mixed" || cost[next.index] <= level) continue;
        const total = level + stepsBetween(cell.hub(), next.hub());
        if (total >= cost[next.index] || !areConnected(cell, next)) continue;
        cost[next.index] = total;
        previous.set(next, cell);
        if (!buckets.get(total)?.push(next)) buckets.set(total, [next]);
      }
    }
  }
  const chain = [goal];
  for (let cell = previous.get(goal); cell; cell = previous.get(cell)) chain.push(cell);
  return chain.reverse();
}

/** The same configuration, with the angle that is nearest to that of `beside`. */
function unwrap([x, y, angle]: Configuration, beside: Configuration): Configuration {
  return [x, y, angle + TURN * Math.round((beside[2] - angle) / TURN)];
}

/** Skips waypoints, by doubling strides, wherever the straight move keeps a clearance. */
function shortcut(space: Space, path: readonly Configuration[], clearance: number): Configuration[] {
  const kept = [path[0]];
  for (let from = 0; from < path.length - 1; ) {
    const reaches = (to: number): boolean => isMoveClear(space, path[from], path[to], clearance, MAX_PARTS_OF_SHORTCUT);
    let to = from + 1;
    let stride = 1;
    for (; to + stride < path.length && reaches(to + stride); stride *= 2) to += stride;
    for (stride >>= 1; stride > 0; stride >>= 1) if (to + stride < path.length && reaches(to + stride)) to += stride;
    kept.push(path[to]);
    from = to;
  }
  return kept;
}

export interface End {
  readonly at: Configuration;
  readonly cell: Cell;
}

/** The path between two ends on one island, or else the cells in which a move passes too close to be verified. */
export function tracePath(
  space: Space,
  grid: Subdivision,
  start: End,
  goal: End,
): { path: Configuration[] } | { tooClose: Cell[] } {
  const chain = findChain(grid, start.cell, goal.cell);
  let path: Configuration[] = [[...start.at]];
  const tooClose = chain.filter((cell: Cell, i: number): boolean => {
    const exit = cell === goal.cell ? goal.at : grid.configurationAt(connectorOf(cell, chain[i + 1]));
    // A free cell is convex, and was verified whole.
    const stops = cell.kind === "free" ? [exit] : [grid.configurationAt(cell.hub()), exit];
    let verified = true;
    for (const stop of stops) {
      const last = path[path.length - 1];
      path.push(unwrap(stop, last));
      verified &&= cell.kind === "free" || isMoveClear(space, last, path[path.length - 1], 0, MAX_PARTS);
    }
    return !verified;
  });
  if (tooClose.length > 0) return { tooClose };
  for (const share of SHORTCUT_CLEARANCES) path = shortcut(space, path, share * space.radius);
  return { path };
}
