// How the faces of a tree join: the scratch tables from which its features are found.
// An edge is known by its number, 3 * face + the corner at which it starts.
import { Tree } from "@unclash/bvh-build/assembly/tree";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { nextCorner, TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";

/** A smaller turn is taken for the rounding of a flat face's coordinates. */
export const FLAT_ANGLE: f64 = 1e-4;
export const NO_EDGE: u32 = u32.MAX_VALUE;
/** A run of triangles without area that is longer than this counts as a rim. */
const MAX_SLIVERS = 16;
/** A face is a sliver below this share of its neighbour's width. No greater turn than this is taken for its rounding. */
const SLIVER: f64 = 0.01;
const MAX_SLIVER_TILT: f64 = 0.02;

export let tree = changetype<Tree>(0);
/** For each vertex, where its list of the edges that start there begins in `fans`. */
let fanStarts: usize = 0;
let fans: usize = 0;
let normals: usize = 0;
/** For each edge, the same edge in the face beyond it, and the angle by which the surface turns there. */
let twins: usize = 0;
let turns: usize = 0;
/** Room for one number a face. */
export let spare: usize = 0;
/** Whether more than two faces meet at some edge. */
export let branches = false;

const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const along = changetype<Vec3>(memory.data(24, 8));
const near = changetype<Vec3>(memory.data(24, 8));
const far = changetype<Vec3>(memory.data(24, 8));

export function surveyBytes(faceCount: u32, vertexCount: u32): f64 {
  return 64 * f64(faceCount) + 4 * f64(vertexCount + 2);
}

/** @inline */
export function startOf(edge: u32): u32 {
  return tree.face(edge / 3).corner(edge % 3);
}

/** @inline */
export function endOf(edge: u32): u32 {
  return tree.face(edge / 3).corner(nextCorner(edge % 3));
}

/** The edge of the same face that ends where this one starts. @inline */
export function edgeBefore(edge: u32): u32 {
  return edge % 3 === 0 ? edge + 2 : edge - 1;
}

/** Where a vertex's edges are listed, which is where those of the vertex before it end. @inline */
export function fanOf(vertex: u32): usize {
  return fans + 4 * load<u32>(fanStarts + 4 * vertex);
}

/** Of length 1, by the face's winding; zero for a face without area. @inline */
export function normalOf(face: u32): Vec3 {
  return vec3At(normals + 24 * face);
}

/** @inline */
export function twinOf(edge: u32): u32 {
  return load<u32>(twins + 4 * edge);
}

/** Positive at a convex edge, negative at a concave one, 0 in a flat region and π at a rim. @inline */
export function turnOf(edge: u32): f64 {
  return load<f32>(turns + 4 * edge);
}

/** The unit vector from an edge into its face. */
export function readWing(out: Vec3, edge: u32): void {
  out.setDifference(tree.vertex(endOf(edge)), tree.vertex(startOf(edge)));
  out.setCross(normalOf(edge / 3), out);
  out.normalize();
}

/** The angle between two unit vectors, accurate also when it is small. */
export function angleBetween(a: Vec3, b: Vec3): f64 {
  return 2 * Math.asin(min(1.0, 0.5 * sqrt(a.distanceSquared(b))));
}

function listFans(): void {
  const edgeCount: u32 = 3 * tree.faceCount;
  memory.fill(fanStarts, 0, 4 * (tree.vertexCount + 2));
  for (let edge: u32 = 0; edge < edgeCount; edge++) {
    const count = fanStarts + 4 * startOf(edge) + 8;
    store<u32>(count, load<u32>(count) + 1);
  }
  for (let at = fanStarts + 8; at < fanStarts + 4 * (tree.vertexCount + 2); at += 4) {
    store<u32>(at, load<u32>(at) + load<u32>(at - 4));
  }
  for (let edge: u32 = 0; edge < edgeCount; edge++) {
    const next = fanStarts + 4 * startOf(edge) + 4;
    store<u32>(fans + 4 * load<u32>(next), edge);
    store<u32>(next, load<u32>(next) + 1);
  }
}

function longestEdgeOf(face: u32): u32 {
  let longest = 3 * face;
  let most: f64 = -1;
  for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
    const squared = tree.vertex(startOf(edge)).distanceSquared(tree.vertex(endOf(edge)));
    if (squared > most) longest = edge;
    most = max(most, squared);
  }
  return longest;
}

/** A face that is no wider than the rounding of its corners has no normal worth knowing. */
function findNormal(face: u32): void {
  const normal = normalOf(face);
  tree.readTriangle(triangle, tree.face(face));
  triangle.normal(normal);
  const longest = longestEdgeOf(face);
  const length = sqrt(tree.vertex(startOf(longest)).distanceSquared(tree.vertex(endOf(longest))));
  if (normal.normalize() <= 1e-14 * tree.magnitude * length) normal.set(0, 0, 0);
}

/** The one other face of the shell at this edge. Searches around the end with fewer faces. */
function findTwin(edge: u32): u32 {
  const start = startOf(edge);
  const end = endOf(edge);
  if (start === end) return NO_EDGE;
  const hub = fanOf(start + 1) - fanOf(start) <= fanOf(end + 1) - fanOf(end) ? start : end;
  const rim = hub === start ? end : start;
  let twin = NO_EDGE;
  let count = 0;
  for (let at = fanOf(hub); at < fanOf(hub + 1); at += 4) {
    const leaving = load<u32>(at);
    const face = leaving / 3;
    const arriving = edgeBefore(leaving);
    if (face === edge / 3 || tree.shellOfFace(face) !== tree.shellOfFace(edge / 3)) continue;
    const leaves = endOf(leaving) === rim;
    if (leaves === (startOf(arriving) === rim) || endOf(leaving) === hub || startOf(arriving) === hub) continue;
    twin = leaves ? leaving : arriving;
    if (++count > 1) break;
  }
  branches = branches || count > 1;
  return count === 1 ? twin : NO_EDGE;
}

/** The edge of the next face with an area, looking through slivers such as those that mend T-junctions. */
function edgeBeyond(edge: u32): u32 {
  let beyond = findTwin(edge);
  for (let hop = 0; hop < MAX_SLIVERS && beyond !== NO_EDGE; hop++) {
    if (normalOf(beyond / 3).lengthSquared() > 0) return beyond;
    const longest = longestEdgeOf(beyond / 3);
    beyond = findTwin(longest === beyond ? edgeBefore(beyond) : longest);
  }
  return NO_EDGE;
}

/** How far the face reaches from one of its edges, into which `wing` points. */
function widthFrom(edge: u32, wing: Vec3): f64 {
  along.setDifference(tree.vertex(startOf(edgeBefore(edge))), tree.vertex(startOf(edge)));
  return along.dot(wing);
}

/** Whether float32 rounding explains the turn between `near` and `far`. It tilts a sliver far more than a wide face. */
function isSliverTilt(edge: u32, twin: u32, angle: f64): bool {
  if (angle > MAX_SLIVER_TILT) return false;
  const own = widthFrom(edge, near);
  const other = widthFrom(twin, far);
  return min(own, other) < SLIVER * max(own, other) && angle * min(own, other) < 2e-7 * tree.magnitude;
}

/** A surface has no inside, so each of its creases is convex from one side. */
function measureTurn(edge: u32, twin: u32): f64 {
  if (twin === NO_EDGE) return Math.PI;
  readWing(near, edge);
  readWing(far, twin);
  along.setScaled(near, -1);
  const angle = angleBetween(along, far);
  if (angle < FLAT_ANGLE || isSliverTilt(edge, twin, angle)) return 0;
  return tree.face(edge / 3).side() * normalOf(edge / 3).dot(far) > 0 ? -angle : angle;
}

/** Fills the tables, which take `surveyBytes` at `scratch`. */
export function survey(subject: Tree, scratch: usize): void {
  tree = subject;
  branches = false;
  const faceCount = tree.faceCount;
  normals = scratch;
  fans = normals + 24 * faceCount;
  twins = fans + 12 * faceCount;
  turns = twins + 12 * faceCount;
  spare = turns + 12 * faceCount;
  fanStarts = spare + 4 * faceCount;
  listFans();
  for (let face: u32 = 0; face < faceCount; face++) findNormal(face);
  for (let edge: u32 = 0; edge < 3 * faceCount; edge++) {
    const hasArea = normalOf(edge / 3).lengthSquared() > 0;
    const twin = hasArea ? edgeBeyond(edge) : NO_EDGE;
    store<u32>(twins + 4 * edge, twin);
    store<f32>(turns + 4 * edge, hasArea ? f32(measureTurn(edge, twin)) : 0);
  }
}
