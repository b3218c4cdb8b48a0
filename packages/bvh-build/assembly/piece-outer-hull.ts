// An outer hull with few points: a box from which the deepest corners are cut by supporting planes.
// Supports count from the tree's centre, and run along and against each of a fixed set of axes.
import { greater, lesser, VEC3_BYTES, Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { heightOver, tree } from "./piece-work";
import { HullNode, MAX_HULL_POINTS, setBoxCorner } from "./pieces";

/** The directions of whole vectors with coordinates from -2 to 2. */
const AXIS_COUNT: u32 = 49;
export const SLABS_BYTES: u32 = 16 * AXIS_COUNT;
/** Each plane has a bit in a u32, and the box takes six. */
const MAX_CUTS = 26;

const axes = memory.data(VEC3_BYTES * AXIS_COUNT, 8);

/** @inline */
function axisAt(index: u32): Vec3 {
  return vec3At(axes + VEC3_BYTES * index);
}

export function prepareAxes(): void {
  let count: u32 = 0;
  // Codes above the zero vector's give one of each opposite pair.
  for (let code = 63; code < 125; code++) {
    const x = code / 25 - 2;
    const y = ((code / 5) % 5) - 2;
    const z = (code % 5) - 2;
    if (((x | y | z) & 1) === 0) continue;
    axisAt(count).set(x, y, z);
    axisAt(count++).normalize();
  }
}

export function clearSlabs(slabs: usize): void {
  for (let at: u32 = 0; at < SLABS_BYTES; at += 8) store<f64>(slabs + at, -Infinity);
}

export function widenSlabs(slabs: usize, point: Vec3): void {
  for (let axis: u32 = 0; axis < AXIS_COUNT; axis++) {
    const height = heightOver(axisAt(axis), tree.centre(), point);
    v128.store(slabs + 16 * axis, f64x2.pmax(v128.load(slabs + 16 * axis), f64x2(height, -height)));
  }
}

export function mergeSlabs(slabs: usize, other: usize): void {
  for (let at: u32 = 0; at < SLABS_BYTES; at += 16) {
    v128.store(slabs + at, f64x2.pmax(v128.load(slabs + at), v128.load(other + at)));
  }
}

const CORNER_BYTES = 40;

/** Exactly three planes meet at a corner, so two corners that share two planes share an edge. */
@unmanaged
class Corner extends Vec3 {
  /** Over the plane that is cutting. */
  height: f64;
  planes: u32;
}

let corners = memory.data(CORNER_BYTES * MAX_HULL_POINTS, 8);
let spareCorners = memory.data(CORNER_BYTES * MAX_HULL_POINTS, 8);
let cornerCount: u32 = 0;
const normal = changetype<Vec3>(memory.data(24, 8));
const low = changetype<Vec3>(memory.data(24, 8));
const high = changetype<Vec3>(memory.data(24, 8));

/** @inline */
function cornerAt(list: usize, index: u32): Corner {
  return changetype<Corner>(list + CORNER_BYTES * index);
}

/** Sets `normal` to the plane that cuts deepest, and returns its support. Infinity if none cuts deeper than `least`. */
function chooseCut(slabs: usize, least: f64): f64 {
  let support: f64 = Infinity;
  let deepest = least;
  for (let index: u32 = 0; index < AXIS_COUNT; index++) {
    const axis = axisAt(index);
    let top: f64 = -Infinity;
    let bottom: f64 = Infinity;
    for (let i: u32 = 0; i < cornerCount; i++) {
      const height = axis.dot(cornerAt(corners, i));
      top = greater(top, height);
      bottom = lesser(bottom, height);
    }
    for (let against = 0; against < 2; against++) {
      const candidate = load<f64>(slabs + 16 * index + 8 * against);
      const depth = (against ? -bottom : top) - candidate;
      if (depth <= deepest) continue;
      deepest = depth;
      support = candidate;
      normal.setScaled(axis, against ? -1 : 1);
    }
  }
  return support;
}

/** Moves the plane out until it passes no corner closely, so that no corner's side is in doubt. */
function measureHeights(support: f64, padding: f64): void {
  let clear = false;
  for (let offset = support + padding; !clear; offset += padding) {
    clear = true;
    for (let i: u32 = 0; i < cornerCount; i++) {
      const corner = cornerAt(corners, i);
      corner.height = normal.dot(corner) - offset;
      if (abs(corner.height) < padding / 16) clear = false;
    }
  }
}

/** Returns false, and changes nothing, if there would be too many corners. */
function cut(plane: u32): bool {
  let count: u32 = 0;
  for (let i: u32 = 0; i < cornerCount; i++) {
    const kept = cornerAt(corners, i);
    if (kept.height > 0) continue;
    for (let j: u32 = 0; j < cornerCount; j++) {
      const other = cornerAt(corners, j);
      const shared = kept.planes & other.planes;
      if (j !== i && (other.height < 0 || popcnt(shared) !== 2)) continue;
      if (count === MAX_HULL_POINTS) return false;
      const made = cornerAt(spareCorners, count++);
      made.setBetween(kept, other, j === i ? 0 : kept.height / (kept.height - other.height));
      made.planes = j === i ? shared : shared | plane;
    }
  }
  const former = corners;
  corners = spareCorners;
  spareCorners = former;
  cornerCount = count;
  return true;
}

/** Writes points whose hull holds whatever is in both the node's box and the slabs, and counts them. */
export function writeOuterHull(out: usize, node: HullNode, slabs: usize): u32 {
  // Far above the rounding of the cuts, and of adding the centre back.
  const padding = 1e-11 * tree.radius + 4e-15 * tree.magnitude;
  normal.set(padding, padding, padding);
  low.setDifference(node.min(), tree.centre());
  low.setDifference(low, normal);
  high.setDifference(node.max(), tree.centre());
  high.setSum(high, normal);
  cornerCount = 8;
  for (let i: u32 = 0; i < 8; i++) {
    setBoxCorner(cornerAt(corners, i), low, high, i);
    cornerAt(corners, i).planes = i | ((i ^ 7) << 3);
  }
  const leastDepth = 1e-3 * sqrt(low.distanceSquared(high)) + 100 * padding;
  for (let cuts = 0; cuts < MAX_CUTS; cuts++) {
    const support = chooseCut(slabs, leastDepth);
    if (support === Infinity) break;
    measureHeights(support, padding);
    if (!cut(64 << cuts)) break;
  }
  for (let i: u32 = 0; i < cornerCount; i++) vec3At(out + VEC3_BYTES * i).setSum(cornerAt(corners, i), tree.centre());
  return cornerCount;
}
