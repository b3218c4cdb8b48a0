// Batch Neural Gas. Each round ranks the prototypes by their distance from each point, and moves each prototype to the
// mean of all points, weighted by exp(-rank / range). The range shrinks, so the rounds end as k-means, but where the
// prototypes started hardly matters. Every item then joins its nearest prototype.
//
// The points are the centres of a sample of the items, so only the last step reads them all.
import { boxArea, ITEM_BYTES, itemCentre, itemHigh, itemLow, swapItems } from "./items";
import { runsFor } from "./plan";
import { splitByHalving } from "./split-longest-axis";

const MAX_PROTOTYPES = 16;
const SAMPLES_PER_PROTOTYPE: u32 = 32;
const LAST_RANGE = 0.1;
/** Keeps weights, and their products, clear of subnormal numbers. */
const LEAST_WEIGHT = 1e-9;
/** A coordinate of the prototypes that only fill up a group of four. Points are within 1 of the origin. */
const NOWHERE: f32 = 1e6;

/** x, y, z and weight. */
const points = memory.data(16 * SAMPLES_PER_PROTOTYPE * MAX_PROTOTYPES, 16);
/** All x, all y, all z. */
const prototypes = memory.data(3 * 4 * MAX_PROTOTYPES, 16);
/** For each prototype, the weighted sums of x, y, z and 1. */
const sums = memory.data(16 * MAX_PROTOTYPES, 16);
/** Squared distances with the prototype's number in the lowest bits: as integers they keep their order, without ties. */
const keys = memory.data(4 * MAX_PROTOTYPES, 16);
const ranks = memory.data(4 * MAX_PROTOTYPES, 16);
const weightByRank = memory.data(4 * MAX_PROTOTYPES, 4);
const cursors = memory.data(4 * MAX_PROTOTYPES, 4);
/** An item's centre becomes a point as (centre - origin) * zoom. */
const origin = memory.data(16, 16);
let zoom: f32 = 1;

let state: u32 = 0;
let magnification: f64 = 0;
let rounds: i32 = 0;

export function configureNeuralGas(seed: u32, exponent: f64, iterations: i32): void {
  state = seed;
  magnification = exponent;
  rounds = iterations;
}

function randomBelow(limit: u32): u32 {
  state += 0x9e3779b9;
  let bits = (state ^ (state >> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35;
  return u32((u64(bits ^ (bits >> 16)) * u64(limit)) >> 32);
}

/** @inline */
function pointOf(centre: v128): v128 {
  return f32x4.mul(f32x4.sub(centre, v128.load(origin)), f32x4.splat(zoom));
}

/** Draws items without replacement, and leaves them at the front. */
function drawSample(first: usize, count: u32, size: u32): void {
  let low = f32x4.splat(Infinity);
  let high = f32x4.splat(-Infinity);
  for (let index: u32 = 0; index < size; index++) {
    const item = first + ITEM_BYTES * index;
    swapItems(item, item + ITEM_BYTES * randomBelow(count - index));
    low = f32x4.pmin(low, itemCentre(item));
    high = f32x4.pmax(high, itemCentre(item));
  }
  const spread = f32x4.sub(high, low);
  v128.store(origin, low);
  zoom = 1 / (f32x4.extract_lane(spread, 0) + f32x4.extract_lane(spread, 1) + f32x4.extract_lane(spread, 2) + 1e-15);
  for (let index: u32 = 0; index < size; index++) {
    v128.store(points + 16 * index, f32x4.replace_lane(pointOf(itemCentre(first + ITEM_BYTES * index)), 3, 1));
  }
}

/**
 * Magnification control: a point weighs the density of the data there, raised to `magnification`. Triangles cover a
 * surface, so their density is taken to be the inverse of the area of their box, here relative to the mean.
 */
function weighSample(first: usize, size: u32): void {
  let mean: f64 = 1e-30;
  for (let item = first; item < first + ITEM_BYTES * size; item += ITEM_BYTES) {
    mean += f64(boxArea(itemLow(item), itemHigh(item))) / f64(size);
  }
  for (let index: u32 = 0; index < size; index++) {
    const item = first + ITEM_BYTES * index;
    const density = mean / max(f64(boxArea(itemLow(item), itemHigh(item))), 1e-3 * mean);
    store<f32>(points + 16 * index, f32(density ** magnification), 12);
  }
}

/** @inline */
function placePrototype(index: i32, point: v128): void {
  v128.store32_lane(prototypes + 4 * index, point, 0);
  v128.store32_lane(prototypes + 4 * index, point, 1, 64);
  v128.store32_lane(prototypes + 4 * index, point, 2, 128);
}

/** The keys of four prototypes, from number `first` on. @inline */
function keysFrom(point: v128, first: i32): v128 {
  const at = prototypes + 4 * first;
  const x = f32x4.sub(v128.load(at), f32x4.splat(f32x4.extract_lane(point, 0)));
  const y = f32x4.sub(v128.load(at, 64), f32x4.splat(f32x4.extract_lane(point, 1)));
  const z = f32x4.sub(v128.load(at, 128), f32x4.splat(f32x4.extract_lane(point, 2)));
  const squared = f32x4.add(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)), f32x4.mul(z, z));
  return v128.or(v128.and(squared, i32x4.splat(-MAX_PROTOTYPES)), i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3)));
}

/** @inline */
function leastLane(values: v128): i32 {
  const least = i32x4.min_s(values, v128.shuffle<i32>(values, values, 2, 3, 0, 1));
  return min(i32x4.extract_lane(least, 0), i32x4.extract_lane(least, 1));
}

/** Fills `ranks`, and returns the key of the nearest prototype. @inline */
function rankPrototypes(point: v128, count: i32): i32 {
  let least = i32x4.splat(i32.MAX_VALUE);
  for (let first = 0; first < count; first += 4) {
    const group = keysFrom(point, first);
    v128.store(keys + 4 * first, group);
    least = i32x4.min_s(least, group);
  }
  for (let first = 0; first < count; first += 4) {
    const own = v128.load(keys + 4 * first);
    let rank = i32x4.splat(0);
    for (let other = 0; other < count; other++) {
      rank = i32x4.sub(rank, i32x4.lt_s(v128.load32_splat(keys + 4 * other), own));
    }
    v128.store(ranks + 4 * first, rank);
  }
  return leastLane(least);
}

function movePrototypes(count: i32, sampleSize: u32, range: f64): void {
  const falloff = Math.exp(-1 / range);
  let weight = 1.0;
  for (let index = 0; index < count; index++) {
    store<f32>(weightByRank + 4 * index, f32(weight));
    v128.store(sums + 16 * index, f32x4.splat(0));
    weight = max(LEAST_WEIGHT, weight * falloff);
  }
  let idle = (1 << count) - 1;
  let worstKey = 0;
  let worstServed = points;
  for (let at = points; at < points + 16 * sampleSize; at += 16) {
    const point = v128.load(at);
    const weighted = f32x4.mul(f32x4.replace_lane(point, 3, 1), v128.load32_splat(at, 12));
    const key = rankPrototypes(point, count);
    idle &= ~(1 << (key & (MAX_PROTOTYPES - 1)));
    if (key > worstKey) {
      worstKey = key;
      worstServed = at;
    }
    for (let index = 0; index < count; index++) {
      const share = f32x4.mul(weighted, v128.load32_splat(weightByRank + 4 * load<u32>(ranks + 4 * index)));
      v128.store(sums + 16 * index, f32x4.add(v128.load(sums + 16 * index), share));
    }
  }
  for (let index = 0; index < count; index++) {
    placePrototype(index, f32x4.div(v128.load(sums + 16 * index), v128.load32_splat(sums + 16 * index, 12)));
  }
  // In few rounds a prototype can be stranded between clusters, second nearest to all of them and nearest to none.
  if (idle !== 0) placePrototype(ctz(idle), v128.load(worstServed));
}

/** Always below `count`, also for an item so far outside the sample that a filler is as near. */
function nearestPrototype(item: usize, count: i32): i32 {
  const point = pointOf(itemCentre(item));
  let least = keysFrom(point, 0);
  for (let first = 4; first < count; first += 4) least = i32x4.min_s(least, keysFrom(point, first));
  return min(count - 1, leastLane(least) & (MAX_PROTOTYPES - 1));
}

/** Sorts the items by their nearest prototype, in place. Returns the number of clusters that are not empty. */
function gatherClusters(first: usize, end: usize, count: i32, ends: usize): i32 {
  memory.fill(ends, 0, 4 * count);
  for (let item = first; item < end; item += ITEM_BYTES) {
    const size = ends + 4 * nearestPrototype(item, count);
    store<usize>(size, load<usize>(size) + ITEM_BYTES);
  }
  let start = first;
  for (let cluster = 0; cluster < count; cluster++) {
    store<usize>(cursors + 4 * cluster, start);
    start += load<usize>(ends + 4 * cluster);
    store<usize>(ends + 4 * cluster, start);
  }
  let runs = 0;
  start = first;
  for (let cluster = 0; cluster < count; cluster++) {
    const stop = load<usize>(ends + 4 * cluster);
    while (load<usize>(cursors + 4 * cluster) < stop) {
      const item = load<usize>(cursors + 4 * cluster);
      const cursor = cursors + 4 * nearestPrototype(item, count);
      swapItems(item, load<usize>(cursor));
      store<usize>(cursor, load<usize>(cursor) + ITEM_BYTES);
    }
    if (stop > start) store<usize>(ends + 4 * runs++, stop);
    start = stop;
  }
  return runs;
}

export function splitByNeuralGas(first: usize, end: usize, degree: i32, ends: usize): i32 {
  const itemCount = u32(end - first) / ITEM_BYTES;
  const count = i32(runsFor(itemCount, degree));
  const sampleSize = min(itemCount, SAMPLES_PER_PROTOTYPE * u32(count));
  drawSample(first, itemCount, sampleSize);
  if (magnification !== 0) weighSample(first, sampleSize);
  for (let index = 0; index < MAX_PROTOTYPES; index++) {
    placePrototype(index, index < count ? v128.load(points + 16 * index) : f32x4.splat(NOWHERE));
  }
  // The range falls geometrically from half the number of prototypes, and the last round has LAST_RANGE.
  let range = f64(count) / 2;
  const decay = (LAST_RANGE / range) ** (1 / f64(rounds));
  for (let round = 0; round < rounds; round++) {
    range *= decay;
    movePrototypes(count, sampleSize, range);
  }
  const runs = gatherClusters(first, end, count, ends);
  // One cluster has everything when the centres coincide.
  return runs > 1 ? runs : splitByHalving(first, end, degree, ends);
}
