// The surface area heuristic, binned: cut where the areas of the two boxes, times their item counts, are least.
import { boxArea, ITEM_BYTES, itemCentre, itemCentreAlong, itemHigh, itemLow, swapItems } from "./items";

const MAX_BINS = 16;
const BIN_BYTES = 48;
const SAMPLED_FROM: u32 = 200_000;

@unmanaged
class Bin {
  low: v128;
  high: v128;
  count: u32;
  /** The area of the box around this bin and all after it. */
  areaFromHere: f32;

  /** @inline */
  add(low: v128, high: v128): void {
    this.low = f32x4.pmin(this.low, low);
    this.high = f32x4.pmax(this.high, high);
    this.count++;
  }
}

const bins = memory.data(3 * MAX_BINS * BIN_BYTES, 16);
const binning = memory.data(32, 16);
const runAreas = memory.data(4 * 16, 4);

/** The areas of the two halves that `bisect` made last. */
let leftArea: f32 = 0;
let rightArea: f32 = 0;

/** @inline */
function binAt(axis: i32, index: i32): Bin {
  return changetype<Bin>(bins + BIN_BYTES * (MAX_BINS * axis + index));
}

/** Sorts the boxes of items `step` bytes apart into bins along all three axes. Leaves their origin and density in `binning`. */
function fillBins(first: usize, end: usize, step: usize, binCount: i32): void {
  let origin = itemCentre(first);
  let furthest = origin;
  for (let item = first; item < end; item += step) {
    origin = f32x4.pmin(origin, itemCentre(item));
    furthest = f32x4.pmax(furthest, itemCentre(item));
  }
  const spread = f32x4.pmax(f32x4.sub(furthest, origin), f32x4.splat(1e-30));
  const density = f32x4.div(f32x4.splat(f32(binCount) * 0.9999), spread);
  v128.store(binning, origin);
  v128.store(binning, density, 16);

  for (let axis = 0; axis < 3; axis++) {
    for (let index = 0; index < binCount; index++) {
      const bin = binAt(axis, index);
      bin.low = f32x4.splat(4);
      bin.high = f32x4.splat(-4);
      bin.count = 0;
    }
  }
  // Adding 2^23 to a whole number leaves it in the low bits, which is cheaper than a saturating conversion.
  const shift = f32x4.splat(8388608);
  for (let item = first; item < end; item += step) {
    const index = f32x4.add(f32x4.floor(f32x4.mul(f32x4.sub(itemCentre(item), origin), density)), shift);
    const low = itemLow(item);
    const high = itemHigh(item);
    binAt(0, i8x16.extract_lane_u(index, 0)).add(low, high);
    binAt(1, i8x16.extract_lane_u(index, 4)).add(low, high);
    binAt(2, i8x16.extract_lane_u(index, 8)).add(low, high);
  }
}

/** Reorders two or more items into two runs, and returns where the second starts. */
function bisect(first: usize, end: usize): usize {
  const total = u32(end - first) / ITEM_BYTES;
  // A run too large for the caches is judged by a sample. An odd stride does not fall into step with a grid.
  const stride: u32 = total < SAMPLED_FROM ? 1 : (total >> 13) | 1;
  const count = (total + stride - 1) / stride;
  const binCount = count < 32 ? 4 : count < 256 ? 8 : MAX_BINS;
  fillBins(first, end, ITEM_BYTES * stride, binCount);

  let leastCost: f32 = Infinity;
  let bestAxis = -1;
  let firstRightBin = 0;
  for (let axis = 0; axis < 3; axis++) {
    let low = f32x4.splat(4);
    let high = f32x4.splat(-4);
    for (let index = binCount - 1; index > 0; index--) {
      const bin = binAt(axis, index);
      low = f32x4.pmin(low, bin.low);
      high = f32x4.pmax(high, bin.high);
      bin.areaFromHere = boxArea(low, high);
    }
    low = f32x4.splat(4);
    high = f32x4.splat(-4);
    let leftCount: u32 = 0;
    for (let index = 1; index < binCount; index++) {
      const bin = binAt(axis, index - 1);
      low = f32x4.pmin(low, bin.low);
      high = f32x4.pmax(high, bin.high);
      leftCount += bin.count;
      const area = boxArea(low, high);
      const cost = area * f32(leftCount) + binAt(axis, index).areaFromHere * f32(count - leftCount);
      if (cost < leastCost && leftCount > 0 && leftCount < count) {
        leastCost = cost;
        bestAxis = axis;
        firstRightBin = index;
        leftArea = area;
      }
    }
  }
  if (bestAxis < 0) {
    // All centres coincide, so any two halves are as good.
    leftArea = rightArea = boxArea(binAt(0, 0).low, binAt(0, 0).high);
    return first + ITEM_BYTES * (total / 2);
  }
  rightArea = binAt(bestAxis, firstRightBin).areaFromHere;

  // Swapping every item, and advancing only past those that belong on the left, needs no unpredictable branch.
  const origin = load<f32>(binning + 4 * bestAxis);
  const density = load<f32>(binning + 4 * bestAxis, 16);
  let middle = first;
  for (let item = first; item < end; item += ITEM_BYTES) {
    const left = (itemCentreAlong(item, bestAxis) - origin) * density < f32(firstRightBin);
    swapItems(middle, item);
    middle += ITEM_BYTES * usize(left);
  }
  return middle;
}

/**
 * Bisects the run of largest area until there are `degree` runs. A run that fits one node is left whole unless all
 * its items can have slots of their own here, since half-empty nodes cost memory and save no tests.
 */
export function splitBySurfaceArea(first: usize, end: usize, degree: i32, ends: usize): i32 {
  let runs = 1;
  store<usize>(ends, end);
  store<f32>(runAreas, 0);
  while (runs < degree) {
    let chosen = -1;
    let largest: f32 = -1;
    for (let run = 0; run < runs; run++) {
      const count = i32((load<usize>(ends + 4 * run) - startOfRun(first, ends, run)) / ITEM_BYTES);
      const area = load<f32>(runAreas + 4 * run);
      if (area > largest && (count > degree || (count > 1 && runs + count - 1 <= degree))) {
        chosen = run;
        largest = area;
      }
    }
    if (chosen < 0) break;
    const middle = bisect(startOfRun(first, ends, chosen), load<usize>(ends + 4 * chosen));
    for (let run = runs++; run > chosen; run--) {
      store<usize>(ends + 4 * run, load<usize>(ends + 4 * (run - 1)));
      store<f32>(runAreas + 4 * run, load<f32>(runAreas + 4 * (run - 1)));
    }
    store<usize>(ends + 4 * chosen, middle);
    store<f32>(runAreas + 4 * chosen, leftArea);
    store<f32>(runAreas + 4 * chosen, rightArea, 4);
  }
  return runs;
}

/** @inline */
function startOfRun(first: usize, ends: usize, run: i32): usize {
  return run === 0 ? first : load<usize>(ends + 4 * (run - 1));
}
