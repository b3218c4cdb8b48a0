// The kernel that walks two approximations together. It works in B's frame and units.
//
// Two volumes at distance d bound the distance of the shapes from above by d plus their excesses. From below they
// bound only the distance of their own shares, by d less their shortfalls. So that figure prunes, and the lower bound
// of the whole is the least over the pairs at which the walk stops. (Erleben's traversal takes it as the estimate at
// every level, after which it prunes the very pairs that hold the answer.)
import { compose } from "@unclash/bv/assembly/volume-record";
import { TRANSFORM_BYTES, Transform, transformAt } from "@unclash/math/assembly/transform";
import { greater, lesser, Vec3 } from "@unclash/math/assembly/vec3";
import { BARE_BODY_BYTES, Body } from "@unclash/narrowphase/assembly/convex-body";
import { between, pair, placePair, ROUNDING, UNMOVED } from "@unclash/narrowphase/assembly/convex-pair";
import { bodiesIntersect, contactDistance, searchDistance, separation } from "@unclash/narrowphase/assembly/gjk";
import { now } from "@unclash/wasm/assembly/host";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { Placed, placedAt } from "./placed";

/** The goals: the distance; whether the shapes may meet; all pairs whose shares may be within the margin. */
const NEAREST = 0;
const ANY = 1;

/** The clock is read after this many pairs. */
const CLOCK_STRIDE = 16;

/** What JavaScript reads after a walk, in the world's units. */
@unmanaged
class Outcome {
  lower: f64;
  upper: f64;
  /** 1 if depth or time ran out before a pair was settled. */
  stopped: f64;
  /** 1 if two volumes at which the walk stops were found to meet. */
  met: f64;
  /** The pair that decided it, or -1. They are tried first, if JavaScript leaves them there. */
  witnessA: f64;
  witnessB: f64;
  /** Where the list of all pairs is, and its length. */
  pairs: f64;
  pairCount: f64;
}

@unmanaged
class Task {
  a: i32;
  b: i32;
  /** On the distance of the two shares. */
  lower: f64;
}

const TASK_BYTES = 16;
const slate = memory.data(2 * TRANSFORM_BYTES + 64, 16);
const poseA = transformAt(slate);
const poseB = transformAt(slate + TRANSFORM_BYTES);
const outcome = changetype<Outcome>(slate + 2 * TRANSFORM_BYTES);
const relative = changetype<Transform>(memory.data(TRANSFORM_BYTES, 8));
const frameA = changetype<Transform>(memory.data(TRANSFORM_BYTES, 8));
const point = changetype<Vec3>(memory.data(24, 8));
const local = changetype<Vec3>(memory.data(24, 8));
const speck = changetype<Body>(memory.data(BARE_BODY_BYTES, 16));
const stack = changetype<List>(memory.data(LIST_BYTES, 4));
const found = changetype<List>(memory.data(LIST_BYTES, 4));

let tableA: usize = 0;
let tableB: usize = 0;
let deepest: i32 = 0;
/** What rounding the poses may do to a length. */
let slack: f64 = 0;
let lower: f64 = 0;
let upper: f64 = 0;

export function slateAddress(): usize {
  return slate;
}

/** @inline */
function isEnd(node: Placed): bool {
  return node.childCount === 0 || node.level >= deepest;
}

/** Bounds a pair by its balls, and keeps the tasks from `base` on in order, with the nearest on top. */
function offer(indexA: i32, indexB: i32, inherited: f64, base: u32): void {
  const a = placedAt(tableA, indexA);
  const b = placedAt(tableB, indexB);
  relative.apply(point, a.centre());
  const apart = sqrt(point.distanceSquared(b.centre()));
  const gap = apart - (a.radius + a.shortfall) * relative.scale - b.radius - b.shortfall - slack;
  upper = lesser(upper, apart + (a.radius + a.excess) * relative.scale + b.radius + b.excess + slack);
  const bound = greater(gap, inherited);
  let at = stack.length;
  stack.push(TASK_BYTES);
  for (; at > base && changetype<Task>(stack.at(at - 1, TASK_BYTES)).lower < bound; at--) {
    v128.store(stack.at(at, TASK_BYTES), v128.load(stack.at(at - 1, TASK_BYTES)));
  }
  const task = changetype<Task>(stack.at(at, TASK_BYTES));
  task.a = indexA;
  task.b = indexB;
  task.lower = bound;
}

let volumesMeet = false;

/** Bounds the distance of two shares from below, no further than it takes to exceed `cutoff`. Lowers `upper`. */
function measure(a: Placed, b: Placed, cutoff: f64): f64 {
  compose(frameA, relative, a.frame());
  placePair(a.record.body(), frameA, b.record.body(), b.frame());
  const margins = pair.marginA + pair.marginB;
  const shortfalls = a.shortfall * relative.scale + b.shortfall + slack + 4 * ROUNDING * pair.unit;
  searchDistance(between, contactDistance(), (cutoff + shortfalls) / pair.unit + margins);
  volumesMeet = separation.upper <= contactDistance();
  const excesses = a.excess * relative.scale + b.excess;
  const most = volumesMeet ? 0.0 : (separation.upper - margins + 4 * ROUNDING) * pair.unit + slack;
  upper = lesser(upper, most + excesses);
  return greater(0, (separation.lower - margins) * pair.unit - shortfalls);
}

export function walk(a: usize, b: usize, goal: i32, margin: f64, maxLevel: i32, timeLimit: f64): void {
  const deadline = timeLimit < Infinity ? now() + timeLimit : Infinity;
  tableA = a;
  tableB = b;
  deepest = maxLevel;
  relative.setRelative(poseA, poseB);
  const sizeA = (placedAt(a, 0).centre().length() + placedAt(a, 0).radius) * relative.scale;
  const sizeB = placedAt(b, 0).centre().length() + placedAt(b, 0).radius;
  slack = 8 * f64.EPSILON * (relative.position().length() + sizeA + sizeB);
  lower = Infinity;
  upper = Infinity;
  outcome.stopped = 0;
  outcome.met = 0;
  stack.length = 0;
  found.length = 0;
  offer(0, 0, 0, 0);
  const lastA = i32(outcome.witnessA);
  const lastB = i32(outcome.witnessB);
  if (lastA >= 0 && goal <= ANY) {
    const first = placedAt(a, lastA);
    const second = placedAt(b, lastB);
    if (isEnd(first) && isEnd(second) && max(first.level, second.level) <= deepest) offer(lastA, lastB, 0, 1);
  }

  const reach = margin / poseB.scale;
  let isOver = false;
  for (let step = 1; stack.length > 0; step++) {
    const task = changetype<Task>(stack.at(--stack.length, TASK_BYTES));
    const indexA = task.a;
    const indexB = task.b;
    const first = placedAt(a, indexA);
    const second = placedAt(b, indexB);
    const cutoff = goal === NEAREST ? lesser(lower, upper) : reach;
    let bound = task.lower;
    let isOpen = goal === NEAREST ? bound < cutoff : bound <= cutoff;
    if (isOpen && !isOver && step % CLOCK_STRIDE === 0 && deadline < Infinity && now() >= deadline) {
      outcome.stopped = 1;
      isOver = true;
    }
    if (isOpen && !isOver) {
      bound = greater(bound, measure(first, second, cutoff));
      isOpen = goal === NEAREST ? bound < cutoff : bound <= cutoff;
    }
    if (!isOpen || isOver) lower = lesser(lower, bound);
    else if (isEnd(first) && isEnd(second)) {
      lower = lesser(lower, bound);
      outcome.witnessA = indexA;
      outcome.witnessB = indexB;
      if (first.childCount + second.childCount > 0) outcome.stopped = 1;
      if (volumesMeet) outcome.met = 1;
      if (goal === ANY) isOver = volumesMeet;
      else if (goal !== NEAREST) store<u64>(found.push(8), u64(indexA) | (u64(indexB) << 32));
    } else {
      const base = stack.length;
      if (isEnd(second) || (!isEnd(first) && first.radius * relative.scale > second.radius)) {
        for (let k = 0; k < first.childCount; k++) offer(first.firstChild + k, indexB, bound, base);
      } else for (let k = 0; k < second.childCount; k++) offer(indexA, second.firstChild + k, bound, base);
    }
  }
  outcome.lower = lesser(lower, upper) * poseB.scale;
  outcome.upper = upper * poseB.scale;
  outcome.pairs = found.data;
  outcome.pairCount = found.length;
}

function holds(node: Placed): bool {
  if (point.distanceSquared(node.centre()) > node.radius * node.radius) return false;
  node.frame().unapply(local, point);
  speck.setPoint(local);
  placePair(speck, UNMOVED, node.record.body(), UNMOVED);
  return bodiesIntersect(between);
}

/** Whether a leaf holds the point. */
export function contains(table: usize, x: f64, y: f64, z: f64): bool {
  point.set(x, y, z);
  stack.length = 0;
  store<i32>(stack.push(TASK_BYTES), 0);
  while (stack.length > 0) {
    const node = placedAt(table, load<i32>(stack.at(--stack.length, TASK_BYTES)));
    if (!holds(node)) continue;
    if (node.childCount === 0) return true;
    for (let k = 0; k < node.childCount; k++) store<i32>(stack.push(TASK_BYTES), node.firstChild + k);
  }
  return false;
}
