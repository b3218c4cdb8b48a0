// The proof of the lower bound. The translations within `reach` of the origin are kept as convex cells. Each cell is
// probed at one point: either that point is free, and a better answer, or it lies in a sum or a ball of overlapping
// translations, which is then cut out of the cell. When no cell is left, nothing within `reach` is free.
//
// Cuts follow the facets of the sums, so a free set that is only epsilon thick, as in an exact fit, is not lost
// between samples: it is what remains.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { improveBalls, removeBall, removeKnownBalls, seedBallsAtCrossing, seedBallsAtPoint } from "./ball-cover";
import { overlapOfBalls } from "./balls";
import { hasSolid } from "./bodies";
import { CELL_BYTES, Cell } from "./cell";
import { examine, Finding, overlapRadius, sharedPoint, sumAt, sumCount } from "./examine";
import { buildHullSum } from "./hull-sum";
import { Queue } from "./queue";
import { bestRoom, findRoom } from "./room-cover";
import { freeDepth, hasBody, nextRandom, spend } from "./search";
import { SUM_BYTES, Sum } from "./sum";
import { coverage, removeSum, tightestSlab } from "./sum-cover";

const SUMS_PER_PROBE = 8;
/** A sum that covers this share of a cell is cut out without looking for balls. */
const GOOD_COVERAGE: f64 = 0.5;
/** For a sum that covers less than this, halving the cell makes fewer pieces than cutting the sum out. */
const POOR_COVERAGE: f64 = 0.03;
/** A cell with more corners is halved before anything else is cut from it. */
const MANY_CORNERS = 48;

const cell = changetype<Cell>(memory.data(CELL_BYTES, 16));
const half = changetype<Cell>(memory.data(CELL_BYTES, 16));
const hullSum = changetype<Sum>(memory.data(SUM_BYTES, 8));
const origin = changetype<Vec3>(memory.data(24, 8));
const nearest = changetype<Vec3>(memory.data(24, 8));
const axis = changetype<Vec3>(memory.data(24, 8));

/** The point at which the last cell was examined, and the cell's radius about it. */
export const probe = changetype<Vec3>(memory.data(24, 8));
export let probeRadius: f64 = 0;

let queue = changetype<Queue>(0);
let reach: f64 = 0;

function keep(piece: Cell): void {
  if (piece.cornerCount === 0) return;
  piece.approachOrigin(nearest, reach);
  if (piece.near < reach) queue.push(piece);
}

/** Empties a queue and gives it one cube. */
export function startProof(cells: Queue, centre: Vec3, halfSide: f64): void {
  cells.clear();
  cell.setCube(centre, halfSide);
  cells.push(cell);
}

/** Cuts off corners that stick far out of the sphere of `reach`, along planes that touch it. */
function trimToReach(): void {
  for (let cuts = 0; cuts < 3 && cell.cornerCount > 0; cuts++) {
    if (cuts === 0) cell.middle(axis);
    else axis.copy(cell.furthestFrom(origin));
    if (axis.normalize() === 0) continue;
    const excess = f64x2.extract_lane(cell.extent(axis), 1) - reach;
    if (excess > 0.25 * (reach - cell.near)) cell.clip(axis, reach, 1);
  }
}

/** Puts the probe in the middle of the cell, or nearer the origin if that is out of reach. False if all of it is. */
function placeProbe(): bool {
  cell.middle(probe);
  if (probe.length() > 0.5 * (reach + max(cell.near, 0.5 * reach))) {
    cell.approachOrigin(nearest, reach);
    if (cell.near >= reach) return false;
    const inner = nearest.length();
    const outer = probe.length();
    if (outer > inner) probe.setBetween(nearest, probe, max(0, min(1, (0.5 * (reach - inner)) / (outer - inner))));
  }
  probeRadius = cell.radiusAbout(probe);
  return true;
}

function halveAcross(normal: Vec3): void {
  const extent = cell.extent(normal);
  const offset = 0.5 * (f64x2.extract_lane(extent, 1) - f64x2.extract_lane(extent, 0));
  half.copy(cell);
  half.clip(normal, offset, -1);
  keep(half);
  cell.clip(normal, offset, 1);
  keep(cell);
}

/** Across its longest extent. */
function halve(): void {
  const end = cell.furthestFrom(probe);
  axis.setDifference(end, cell.furthestFrom(end));
  halveAcross(axis);
}

/** After balls were cut out: a cell that has shrunk well gets another turn as it is. */
function keepOrHalve(): void {
  if (cell.cornerCount === 0) return;
  cell.middle(axis);
  if (cell.radiusAbout(axis) < 0.7 * probeRadius) keep(cell);
  else halve();
}

function ballsAreThin(): bool {
  return overlapOfBalls(cell.ballOfA, cell.ballOfB, probe) < 0.1 * probeRadius;
}

function removeCrossing(ballDepth: f64): void {
  let crossing = sumAt(0);
  let most: f64 = 0;
  for (let index = 0; index < sumCount && most < 1; index++) {
    const share = hasBody() ? 0 : coverage(cell, sumAt(index), most);
    if (hasBody() ? sumAt(index).depth > crossing.depth : share > most) {
      most = share;
      crossing = sumAt(index);
    }
  }
  let best = crossing;
  if (most < GOOD_COVERAGE && (hasSolid(true) || hasSolid(false))) {
    if (ballDepth > 0) improveBalls(cell, probe, probeRadius, reach);
    if (cell.cornerCount > 0 && ballsAreThin()) seedBallsAtCrossing(cell, crossing, probe, probeRadius, reach);
    if (cell.cornerCount === 0) return;
  }
  if (most < GOOD_COVERAGE && buildHullSum(hullSum, crossing.faceA, crossing.faceB, cell, probe)) {
    const share = coverage(cell, hullSum, most);
    if (share > most) best = hullSum;
    most = max(most, share);
  }
  if (most >= POOR_COVERAGE) removeSum(cell, best, keep);
  // Thin walls give long, flat sums, which only cells of the same shape fit into.
  else if (!hasBody() && ballsAreThin()) halveAcross(tightestSlab(cell, crossing).axis());
  else keepOrHalve();
}

/** For a probe at which the bodies share a point though no triangles cross. */
function removeContained(): void {
  removeBall(cell, probe, overlapRadius, reach);
  if (cell.cornerCount > 0) seedBallsAtPoint(cell, sharedPoint, probe, probeRadius, reach);
  if (cell.cornerCount > 0 && findRoom(cell, sharedPoint, probe, probeRadius) >= POOR_COVERAGE) {
    removeSum(cell, bestRoom, keep);
  } else keepOrHalve();
}

/**
 * Where open surfaces fit exactly, the balls around the fit shrink with their distance from it and never reach it. But
 * the facets that bound the cell meet there, so a corner is worth a try. A free one becomes the probe.
 */
function cornerIsFree(): bool {
  const corner = cell.corner(i32(nextRandom() * cell.cornerCount));
  if (corner.length() >= reach || nextRandom() > 0.25) return false;
  if (examine(corner, freeDepth(), 1) !== Finding.Free) return false;
  probe.copy(corner);
  return true;
}

/**
 * Works on the nearest cell of a queue, for the translations shorter than `within`. Returns true when `probe` is
 * free; its cell then stays in the queue.
 */
export function proveNextCell(cells: Queue, within: f64): bool {
  queue = cells;
  reach = within;
  spend(1);
  queue.pop(cell);
  trimToReach();
  if (cell.cornerCount === 0 || !placeProbe()) return false;
  if (cell.cornerCount > MANY_CORNERS) {
    halve();
    return false;
  }

  const ballDepth = removeKnownBalls(cell, probe, reach);
  if (cell.cornerCount === 0) return false;
  if (ballDepth > 0.5 * probeRadius && ballDepth > freeDepth()) {
    keepOrHalve();
    return false;
  }

  const finding = examine(probe, freeDepth(), SUMS_PER_PROBE, probeRadius);
  const radius = overlapRadius;
  if (finding === Finding.Free || (finding === Finding.Threaded && cornerIsFree())) {
    keep(cell);
    return true;
  }
  if (finding === Finding.Crossing) removeCrossing(ballDepth);
  else if (finding !== Finding.Threaded) removeContained();
  else {
    removeBall(cell, probe, radius, reach);
    keepOrHalve();
  }
  return false;
}
