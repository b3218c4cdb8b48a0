// The faces of a tree in a convex region, in the tree's coordinates. The region is given both by its walls and by
// points whose hull holds it, since each rules out nodes that the other lets through.
import { BLENDS_BYTES, Blends, DIRECTIONS_BYTES, Directions } from "@unclash/bv/assembly/dop";
import { SUPPORTS_BYTES } from "@unclash/bv/assembly/dop-fit";
import { Face, isLeaf, linkOf, MAX_DEPTH, STANDARD_DEGREE, STANDARD_K, Tree } from "@unclash/bvh-build/assembly/tree";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { triangleAt } from "@unclash/narrowphase/assembly/triangle";
import { BLEND_ROUNDING, FAR } from "@unclash/simd-traverse/assembly/alignment";
import { clipPolygon, reachOfPolygon } from "./polygon";
import { spend } from "./solid";

const MAX_WALLS = 68;
const MOST_CLIPPED_CORNERS = 80;

/** Each is a unit normal and an offset. The first holds the direction that is called up, and is no wall. */
const walls = memory.data(32 * MAX_WALLS, 8);
let wallCount = 0;
const blends = memory.data((BLENDS_BYTES * MAX_WALLS) / 4, 16);
/** The offsets from the tree's centre, in float32 and with room for its rounding. */
const limits = memory.data(4 * MAX_WALLS, 4);
const lanes = memory.data(48, 16);

const directions = changetype<Directions>(memory.data(DIRECTIONS_BYTES, 16));
directions.fill(STANDARD_K);
const supports = memory.data(SUPPORTS_BYTES, 16);
const offset = changetype<Vec3>(memory.data(24, 8));
const polygons = memory.data(2 * 48 * MOST_CLIPPED_CORNERS, 8);

/** Entries are a link, and how far up it may reach. */
const stack = memory.data(8 * STANDARD_DEGREE * MAX_DEPTH, 8);
let top: usize = 0;
let tree = changetype<Tree>(0);
let padding: f64 = 0;

/** @inline */
function normalOf(wall: i32): Vec3 {
  return vec3At(walls + 32 * wall);
}

/** @inline */
function offsetOf(wall: i32): f64 {
  return load<f64>(walls + 32 * wall, 24);
}

/** Begins a region, which will be grown by `grown` on all sides. */
export function clearRegion(within: Tree, up: Vec3, grown: f64): void {
  tree = within;
  padding = grown;
  normalOf(0).copy(up);
  wallCount = 1;
  for (let first = 0; first < STANDARD_K; first += 4) v128.store(supports + 4 * first, f32x4.splat(-Infinity));
}

/** The region lies where normal . x <= level. */
export function addWall(normal: Vec3, level: f64): void {
  normalOf(wallCount).copy(normal);
  store<f64>(walls + 32 * wallCount++, level + padding, 24);
}

export function addHullPoint(point: Vec3): void {
  offset.setDifference(point, tree.centre());
  const slack = f32x4.splat(f32(BLEND_ROUNDING * offset.magnitude() + padding));
  const x = f32x4.splat(f32(offset.x));
  const y = f32x4.splat(f32(offset.y));
  const z = f32x4.splat(f32(offset.z));
  for (let first = 0; first < STANDARD_K; first += 4) {
    const reach = f32x4.add(directions.project(first, x, y, z), slack);
    v128.store(supports + 4 * first, f32x4.pmax(v128.load(supports + 4 * first), reach));
  }
}

/** A level along a wall's normal, as the nodes count it, moved by its rounding towards `sign`. */
function levelForNodes(wall: i32, level: f64, sign: f64): f32 {
  const centred = max(-FAR, min(FAR, level - normalOf(wall).dot(tree.centre())));
  return f32(centred + sign * (BLEND_ROUNDING * (tree.radius + abs(centred)) + padding));
}

export function startRegionWalk(): void {
  for (let wall = 0; wall < wallCount; wall++) {
    for (let axis = 0; axis < 3; axis++)
      store<f32>(lanes + 16 * axis + 4 * (wall & 3), f32(normalOf(wall).component(axis)));
    store<f32>(limits + 4 * wall, levelForNodes(wall, offsetOf(wall), 1));
    if ((wall & 3) !== 3 && wall + 1 !== wallCount) continue;
    const four = changetype<Blends>(blends + BLENDS_BYTES * (wall >> 2));
    four.decompose(STANDARD_K, v128.load(lanes), v128.load(lanes, 16), v128.load(lanes, 32));
    four.useRowOffsets();
  }
  store<u32>(stack, linkOf(tree.rootSlot(), STANDARD_DEGREE, STANDARD_K));
  store<f32>(stack, Infinity, 4);
  top = stack + 8;
}

/** One bit for each slot of a node that may meet the region. @inline */
function slotsMet(node: usize): i32 {
  let least = f32x4.splat(0);
  for (let index = 0; index < STANDARD_K; index++) {
    least = f32x4.pmin(least, f32x4.add(v128.load(node + 16 * index), v128.load32_splat(supports + 4 * (index ^ 1))));
  }
  for (let wall = 1; wall < wallCount; wall++) {
    const behind = changetype<Blends>(blends + BLENDS_BYTES * (wall >> 2)).reachOfFour(wall & 3, node, 16);
    least = f32x4.pmin(least, f32x4.add(behind, v128.load32_splat(limits + 4 * wall)));
  }
  return i32x4.bitmask(least) ^ 0xf;
}

/** The next face that may meet the region above the level `floor`. High ones tend to come first. */
export function nextRegionFace(floor: f64): Face | null {
  const lowest = levelForNodes(0, floor, -1);
  while (top !== stack) {
    top -= 8;
    if (load<f32>(top, 4) < lowest) continue;
    spend(0.02);
    const link = load<u32>(top);
    if (isLeaf(link)) return tree.leaf(link);
    const node = tree.node(link);
    v128.store(lanes, changetype<Blends>(blends).reachOfFour(0, node, 0));
    const base = top;
    for (let hits = slotsMet(node); hits !== 0; hits &= hits - 1) {
      const reach = load<f32>(lanes + 4 * ctz(hits));
      let at = top;
      for (; at !== base && load<f32>(at - 4) > reach; at -= 8) store<u64>(at, load<u64>(at - 8));
      store<u32>(at, linkOf(node + 4 * ctz(hits), STANDARD_DEGREE, STANDARD_K));
      store<f32>(at, reach, 4);
      top += 8;
    }
  }
  return null;
}

/** How far up a face reaches within the region, or `floor` if that is more. */
export function reachInRegion(face: Face, floor: f64): f64 {
  let polygon = polygons;
  let spare = polygons + 48 * MOST_CLIPPED_CORNERS;
  tree.readTriangle(triangleAt(polygon), face);
  let count = 3;
  if (reachOfPolygon(polygon, count, normalOf(0), 1) <= floor) return floor;
  for (let wall = 1; wall < wallCount && count > 0 && count < MOST_CLIPPED_CORNERS; wall++) {
    count = clipPolygon(spare, polygon, count, normalOf(wall), offsetOf(wall), 1);
    const clipped = spare;
    spare = polygon;
    polygon = clipped;
  }
  return max(floor, reachOfPolygon(polygon, count, normalOf(0), 1));
}
