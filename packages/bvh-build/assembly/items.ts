// While a tree is planned, each triangle is an item: its float32 bounding box in the tree's frame, and its number.
// Planning only reorders items, so their rounding cannot affect an answer.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { centre, Source, unit } from "./source";

export const ITEM_BYTES = 32;

/** The fourth lane is 0. @inline */
export function itemLow(item: usize): v128 {
  return v128.load(item);
}

/** The fourth lane is meaningless, but finite. @inline */
export function itemHigh(item: usize): v128 {
  return v128.load(item, 16);
}

/** Twice the centre of the box. @inline */
export function itemCentre(item: usize): v128 {
  return f32x4.add(itemLow(item), itemHigh(item));
}

/** One coordinate of `itemCentre`. @inline */
export function itemCentreAlong(item: usize, axis: i32): f32 {
  return load<f32>(item + 4 * axis) + load<f32>(item + 4 * axis, 16);
}

/** Stored with this bit set, a triangle's number is no subnormal float, on which arithmetic can be slow. */
const NORMAL_BIT: u32 = 1 << 29;

/** @inline */
export function itemTriangle(item: usize): u32 {
  return load<u32>(item, 28) ^ NORMAL_BIT;
}

/** @inline */
export function swapItems(a: usize, b: usize): void {
  const low = itemLow(a);
  const high = itemHigh(a);
  v128.store(a, itemLow(b));
  v128.store(a, itemHigh(b), 16);
  v128.store(b, low);
  v128.store(b, high, 16);
}

/** @inline */
function inTreeFrame(point: Vec3, perUnit: f64): v128 {
  return f32x4(
    f32(point.x * perUnit - centre.x),
    f32(point.y * perUnit - centre.y),
    f32(point.z * perUnit - centre.z),
    0,
  );
}

export function writeItems(items: usize, source: Source): void {
  const perUnit = 1 / unit;
  for (let triangle: u32 = 0; triangle < source.triangleCount; triangle++) {
    const a = inTreeFrame(source.vertex(source.corner(triangle, 0)), perUnit);
    const b = inTreeFrame(source.vertex(source.corner(triangle, 1)), perUnit);
    const c = inTreeFrame(source.vertex(source.corner(triangle, 2)), perUnit);
    const item = items + ITEM_BYTES * triangle;
    v128.store(item, f32x4.pmin(a, f32x4.pmin(b, c)));
    v128.store(item, i32x4.replace_lane(f32x4.pmax(a, f32x4.pmax(b, c)), 3, triangle | NORMAL_BIT), 16);
  }
}

/** Half the surface area of the box between two corners. @inline */
export function boxArea(low: v128, high: v128): f32 {
  const side = f32x4.sub(high, low);
  const faces = f32x4.mul(side, v128.shuffle<f32>(side, side, 1, 2, 0, 0));
  return f32x4.extract_lane(faces, 0) + f32x4.extract_lane(faces, 1) + f32x4.extract_lane(faces, 2);
}

/** Which of the first three lanes is the largest. @inline */
export function longestAxis(extent: v128): i32 {
  const x = f32x4.extract_lane(extent, 0);
  const y = f32x4.extract_lane(extent, 1);
  const z = f32x4.extract_lane(extent, 2);
  return x >= y && x >= z ? 0 : y >= z ? 1 : 2;
}

/** The axis along which the centres of the items from `first` up to `end` spread the most. */
export function widestAxis(first: usize, end: usize): i32 {
  let low = itemCentre(first);
  let high = low;
  for (let item = first; item < end; item += ITEM_BYTES) {
    low = f32x4.pmin(low, itemCentre(item));
    high = f32x4.pmax(high, itemCentre(item));
  }
  return longestAxis(f32x4.sub(high, low));
}

/** Reorders items so that none before `middle` has its centre further along `axis` than any from `middle` on. */
export function partitionAt(first: usize, middle: usize, end: usize, axis: i32): void {
  let low = first;
  let high = end - ITEM_BYTES;
  // Pivots are drawn by a fixed generator: sorted and periodic meshes stay linear, and builds stay repeatable.
  let state = u32(end - first);
  while (low < high) {
    state = state * 1664525 + 1013904223;
    const pivot = itemCentreAlong(low + ITEM_BYTES * ((state >> 4) % u32((high - low) / ITEM_BYTES + 1)), axis);
    let left = low;
    let right = high;
    while (left <= right) {
      while (itemCentreAlong(left, axis) < pivot) left += ITEM_BYTES;
      while (itemCentreAlong(right, axis) > pivot) right -= ITEM_BYTES;
      if (left > right) break;
      swapItems(left, right);
      left += ITEM_BYTES;
      right -= ITEM_BYTES;
    }
    if (middle <= right) high = right;
    else if (middle >= left) low = left;
    else return;
  }
}
