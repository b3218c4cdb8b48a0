// The interference kernel: the greatest sum of one point's depths in two solids, by branch and bound over convex cells
// of space. The cell with the highest bound is trimmed to the solids, sounded, bounded again, and split.
import { TRANSFORM_BYTES, transformAt } from "@unclash/math/assembly/transform";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { CELL_BYTES, MAX_CORNERS } from "./cell";
import { QUEUE_BYTES, Queue } from "./queue";
import { boundCell, depthAllowed, soundingOf, worstCorner } from "./thickness/bound";
import { findLid } from "./thickness/lid";
import { releaseSkin, startSkin } from "./thickness/skin";
import { margin, Solid, seamWidth, solidAt, spend, startMeasuring, work } from "./thickness/solid";
import { releaseSoundings, SOUNDING_BYTES, Sounding, sound } from "./thickness/sounding";
import { chooseBisector, chooseCut, chooseHalving, cutLevel, cutNormal } from "./thickness/split";
import { WalledCell, walls } from "./thickness/walls";

/** Every so many splits a cell is halved, whatever the faces suggest, so that cells do shrink. */
const HALVING_PERIOD = 8;
/** Bounds of this many margins are rounding, which no split can lower. */
const FINEST: f64 = 32;

const placements = memory.data(2 * TRANSFORM_BYTES, 16);
/** The point, then the lower and the upper bound, and the work done. */
const results = memory.data(48, 8);

const queue = changetype<Queue>(memory.data(QUEUE_BYTES, 8));
const cell = changetype<WalledCell>(memory.data(CELL_BYTES, 16));
const part = changetype<WalledCell>(memory.data(CELL_BYTES, 16));
const atCorner = memory.data(2 * SOUNDING_BYTES, 8);
const middle = changetype<Vec3>(memory.data(24, 8));
const corner = changetype<Vec3>(memory.data(24, 8));
const best = changetype<Vec3>(memory.data(24, 8));

let lower: f64 = 0;

export function placementsAddress(): usize {
  return placements;
}

export function resultsAddress(): usize {
  return results;
}

/** @inline */
function cornerSounding(index: i32): Sounding {
  return changetype<Sounding>(atCorner + SOUNDING_BYTES * index);
}

/** From outside one solid, the step to its boundary loses no more depth in the other than it is long. */
function offer(point: Vec3, first: Sounding, second: Sounding): void {
  const sum = first.depth + second.depth - margin;
  if (sum <= lower) return;
  lower = sum;
  best.copy(first.depth < 0 ? first.nearest() : second.depth < 0 ? second.nearest() : point);
}

/** Sounds a solid from the middle, and cuts off what is above a lid there. Returns whether much was cut. */
function trim(index: i32): bool {
  const solid = solidAt(index);
  const sounding = soundingOf(index);
  sound(sounding, solid, middle);
  const up = sounding.outward();
  const extent = cell.extent(up);
  const bottom = -f64x2.extract_lane(extent, 0);
  const top = f64x2.extract_lane(extent, 1);
  const lid = solid.isBody
    ? sounding.level + margin
    : findLid(solid, cell, up, 0, bottom - 4 * margin, top - 0.01 * (top - bottom) + 2 * margin);
  // A cut along a wall that the cell has already would only add corners.
  if (lid < top - margin / 2) cell.cut(up, lid, 1);
  return top - lid > 0.3 * (top - bottom);
}

/** Returns false if nothing is left of the cell. */
function trimToSolids(): bool {
  for (let round = 0, shrunk = true; shrunk && round < 3; round++) {
    cell.middle(middle);
    shrunk = trim(0);
    if (cell.cornerCount === 0) return false;
    shrunk = trim(1) || shrunk;
    if (cell.cornerCount === 0) return false;
    offer(middle, soundingOf(0), soundingOf(1));
  }
  return true;
}

/**
 * Where the worst corner is outside a solid that no lid could trim, another face of that solid enters the cell, as in a
 * thread's groove. Halving would chop the whole groove into crumbs, so this looks for that face at the other corners.
 */
function chooseFold(index: i32, excess: f64): bool {
  const sounding = cornerSounding(index);
  if (sounding.depth >= 0) return false;
  for (let at = 0; at < cell.cornerCount; at++) {
    corner.copy(cell.corner(at));
    sound(sounding, solidAt(index), corner);
    if (chooseBisector(cell, soundingOf(index), sounding, corner, excess)) return true;
  }
  return false;
}

/** Sounds the corner at which the bound is highest, and cuts where the bound overrates one solid most. */
function split(): void {
  corner.copy(cell.corner(worstCorner));
  for (let index = 0; index < 2; index++) sound(cornerSounding(index), solidAt(index), corner);
  offer(corner, cornerSounding(0), cornerSounding(1));
  const first = depthAllowed(0, worstCorner) - cornerSounding(0).depth;
  const second = depthAllowed(1, worstCorner) - cornerSounding(1).depth;
  const index = i32(second > first);
  cell.age();
  const excess = max(first, second);
  const follows =
    cell.generation() % HALVING_PERIOD !== 0 &&
    (chooseCut(cell, soundingOf(index), cornerSounding(index), corner, excess, !solidAt(index).isBody) ||
      chooseFold(index, excess));
  if (!follows) chooseHalving(cell, middle);
  for (let sign: f64 = -1; sign <= 1; sign += 2) {
    part.copy(cell);
    part.cut(cutNormal, cutLevel, sign);
    // A cell that is too complex to cut would come back whole, and twice, for ever.
    if (part.cornerCount > MAX_CORNERS / 4 && part.lastWall() === cell.lastWall()) {
      part.enclose(margin);
      part.cut(cutNormal, cutLevel, sign);
    }
    if (part.cornerCount > 0) queue.push(part);
  }
}

/** Returns the upper bound. */
function refine(share: f64, tolerance: f64, budget: f64): f64 {
  let closed: f64 = 0;
  while (true) {
    const target = max(FINEST * margin, lower > tolerance ? lower / share : tolerance);
    if (-queue.nearest() <= target || work >= budget) return max(max(lower, closed), -queue.nearest());
    spend(1);
    queue.pop(cell);
    if (!trimToSolids()) continue;
    cell.setBound(min(cell.bound(), boundCell(cell, target)));
    if (cell.bound() > target) split();
    else closed = max(closed, cell.bound());
  }
}

/**
 * A solid that is smaller than the other's rounding is a mere point in it. Its cells would be out of all proportion to
 * its tree, and overflow float32. Returns the upper bound.
 */
function soundAsPoint(small: Solid, large: Solid): f64 {
  const sounding = soundingOf(0);
  if (small.isBody) best.copy(small.centre());
  else {
    small.tree().readTriangle(sounding.patch(), small.tree().face(0));
    best.copy(sounding.patch().corner(0));
  }
  sound(sounding, large, best);
  lower = max(0, sounding.depth - margin);
  return max(0, sounding.depth) + 3 * small.radius + seamWidth() + margin;
}

/** The first cell is the box of the solid in whose coordinates the work is done. */
function startCells(small: Solid, large: Solid): void {
  if (small.isBody) corner.set(small.radius, small.radius, small.radius);
  else corner.copy(small.tree().halfSize());
  corner.set(corner.x + margin, corner.y + margin, corner.z + margin);
  cell.start(small.centre(), corner);
  cell.setBound(2 * margin + small.radius + large.radius * large.placed().scale);
  queue.clear();
  queue.push(cell);
  lower = 0;
}

/**
 * Reads the two placements, and works until the lower bound is above `tolerance` and within `gap` of the upper, or the
 * upper is at most `tolerance`, or the budget is spent. Call `release` afterwards.
 */
export function measure(
  first: usize,
  firstIsBody: bool,
  second: usize,
  secondIsBody: bool,
  gap: f64,
  tolerance: f64,
  budget: f64,
): void {
  const firstToWorld = transformAt(placements);
  const secondToWorld = transformAt(placements + TRANSFORM_BYTES);
  solidAt(0).describe(first, firstIsBody, firstToWorld);
  solidAt(1).describe(second, secondIsBody, secondToWorld);
  const small = i32(solidAt(0).radius * firstToWorld.scale > solidAt(1).radius * secondToWorld.scale);
  const toWorld = small === 0 ? firstToWorld : secondToWorld;
  for (let index = 0; index < 2; index++) {
    const solid = solidAt(index);
    solid.placed().setRelative(index === 0 ? firstToWorld : secondToWorld, toWorld);
    if (!solid.isBody) startSkin(solid);
  }
  startMeasuring(solidAt(small).radius);

  // A hair more than was asked for, so that the promises survive the rounding of the results.
  const hair = 8 * f64.EPSILON;
  let upper: f64;
  if (solidAt(small).radius < margin) upper = soundAsPoint(solidAt(small), solidAt(1 - small));
  else {
    startCells(solidAt(small), solidAt(1 - small));
    upper = refine(min(1, 1 - gap + hair), ((1 - hair) * tolerance) / toWorld.scale, budget);
  }
  toWorld.apply(vec3At(results), best);
  store<f64>(results, lower * toWorld.scale, 24);
  store<f64>(results, upper * toWorld.scale, 32);
  store<f64>(results, work, 40);
}

export function release(): void {
  queue.release();
  walls.release();
  releaseSkin(solidAt(0));
  releaseSkin(solidAt(1));
  releaseSoundings();
}
