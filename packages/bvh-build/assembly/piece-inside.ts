// Proves that a hull lies inside the solid: no face enters it, and one of its points is in the material.
// Walks are paid from an allowance that is linear in the mesh. A walk that runs out proves nothing, so the piece
// stays smaller.
import { DIRECTIONS_BYTES, Directions } from "@unclash/bv/assembly/dop";
import { clearSupports, includePoint, SUPPORTS_BYTES } from "@unclash/bv/assembly/dop-fit";
import { nudgedOrient2d, orient3d, signOf } from "@unclash/math/assembly/predicates";
import { greater, VEC3_BYTES, Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { Hull, MAX_FACETS } from "./piece-hull";
import { faceGroups, NONE, polygonAt, startOf, tolerance, tree, wordsAt } from "./piece-work";
import { FACE_BYTES, isLeaf, LEAF_BIT, linkOf, MAX_DEPTH, STANDARD_DEGREE, STANDARD_K } from "./tree";

/** In a hull that is thinner than this share of its width, rounding could hide a notch. */
const LEAST_THICKNESS = 1e-5;
const VISITS_PER_FACE = 100;
const BASE_VISITS = 200000;
/** What each walk adds to the allowance, so that short ones go on when long ones have used it up. */
const VISITS_PER_WALK = 64;

export let visitCount: f64 = 0;
let visitLimit: f64 = 0;

const directions = changetype<Directions>(memory.data(DIRECTIONS_BYTES, 16));
const supports = memory.data(SUPPORTS_BYTES, 16);
const stack = wordsAt(memory.data(4 * STANDARD_DEGREE * (MAX_DEPTH + 1), 4));
let stackSize: u32 = 0;

/** The mean of the vertices of the hull that was last measured. */
const centre = changetype<Vec3>(memory.data(24, 8));
const rayEnd = changetype<Vec3>(memory.data(24, 8));

export function resetWalks(): void {
  directions.fill(STANDARD_K);
  visitCount = 0;
  visitLimit = BASE_VISITS + VISITS_PER_FACE * f64(tree.faceCount);
}

function reach(point: Vec3): void {
  includePoint(supports, STANDARD_K, directions, point, tree.centre());
}

function startWalk(): void {
  visitLimit += VISITS_PER_WALK;
  stack.set(0, linkOf(tree.rootSlot(), STANDARD_DEGREE, STANDARD_K));
  stackSize = 1;
}

/** The next face whose DOP meets `supports`, or NONE. The walk is complete if the stack is then empty. */
function nextFace(): u32 {
  while (stackSize > 0 && visitCount < visitLimit) {
    visitCount++;
    const link = stack.get(--stackSize);
    if (isLeaf(link)) return (link - LEAF_BIT - tree.facesAt) / FACE_BYTES;
    const node = tree.node(link);
    let least = f32x4.splat(0);
    for (let axis = 0; axis < STANDARD_K / 2; axis++) {
      const ahead = f32x4.add(v128.load(node + 32 * axis), v128.load32_splat(supports + 8 * axis, 4));
      const behind = f32x4.add(v128.load(node + 32 * axis, 16), v128.load32_splat(supports + 8 * axis));
      least = f32x4.pmin(least, f32x4.pmin(ahead, behind));
    }
    for (let slots = i32x4.bitmask(f32x4.ge(least, f32x4.splat(0))); slots !== 0; slots &= slots - 1) {
      const child = linkOf(node + 4 * ctz(slots), STANDARD_DEGREE, STANDARD_K);
      if (child !== 0) stack.set(stackSize++, child);
    }
  }
  return NONE;
}

/**
 * Sets margins that shrink the hull about its centre, so that none of its points moves by more than the tolerance.
 * One margin for all facets would cut a sharp edge back much further. Returns false if the hull is too thin.
 */
export function setMargins(hull: Hull): bool {
  centre.set(0, 0, 0);
  for (let i: u32 = 0; i < hull.vertexCount; i++) centre.setStep(centre, hull.point(i), 1 / f64(hull.vertexCount));
  let squared: f64 = 0;
  for (let i: u32 = 0; i < hull.vertexCount; i++) squared = greater(squared, centre.distanceSquared(hull.point(i)));
  const radius = sqrt(squared);
  for (let index: u32 = 0; index < hull.facetCount; index++) {
    const facet = hull.facet(index);
    const depth = -facet.height(centre);
    if (depth < LEAST_THICKNESS * radius || depth < 4 * tolerance) return false;
    facet.margin = greater((tolerance * depth) / radius, 1e-15 * radius);
  }
  return true;
}

/** A cut adds one corner at most. The rest is for corners that rounding has put out of line. */
const MAX_CLIPPED: u32 = 2 * MAX_FACETS;
const clipped = memory.data(2 * VEC3_BYTES * MAX_CLIPPED, 8);

/** Whether anything of a triangle is left after clipping it to the shrunken hull. Works about `centre`. */
function survivesClipping(hull: Hull, a: Vec3, b: Vec3, c: Vec3): bool {
  let from = clipped;
  let to = clipped + VEC3_BYTES * MAX_CLIPPED;
  vec3At(from).setDifference(a, centre);
  vec3At(from + VEC3_BYTES).setDifference(b, centre);
  vec3At(from + 2 * VEC3_BYTES).setDifference(c, centre);
  let count: u32 = 3;
  for (let index = i32(hull.facetCount) - 1; index >= 0; index--) {
    if (count > MAX_CLIPPED / 2) return true;
    const facet = hull.facet(index);
    const offset = facet.height(centre) + facet.margin;
    let kept: u32 = 0;
    let last = vec3At(from + VEC3_BYTES * (count - 1));
    let lastHeight = facet.dot(last) + offset;
    for (let i: u32 = 0; i < count; i++) {
      const point = vec3At(from + VEC3_BYTES * i);
      const height = facet.dot(point) + offset;
      if (height < 0 !== lastHeight < 0) {
        vec3At(to + VEC3_BYTES * kept++).setBetween(last, point, lastHeight / (lastHeight - height));
      }
      if (height < 0) vec3At(to + VEC3_BYTES * kept++).copy(point);
      last = point;
      lastHeight = height;
    }
    if (kept === 0) return false;
    count = kept;
    const filled = to;
    to = from;
    from = filled;
  }
  return true;
}

function enters(hull: Hull, face: u32): bool {
  const a = startOf(3 * face);
  const b = startOf(3 * face + 1);
  const c = startOf(3 * face + 2);
  for (let index = i32(hull.facetCount) - 1; index >= 0; index--) {
    const facet = hull.facet(index);
    if (facet.height(a) >= -facet.margin && facet.height(b) >= -facet.margin && facet.height(c) >= -facet.margin) {
      return false;
    }
  }
  return survivesClipping(hull, a, b, c);
}

/** Whether no face of another piece enters `hull`, given that none enters `former`. Call `setMargins` first. */
export function staysEmpty(hull: Hull, former: Hull, piece: u32): bool {
  clearSupports(supports);
  const known = former.facetCount > 0 ? former.vertexCount : 0;
  for (let i: u32 = known; i < hull.vertexCount; i++) reach(hull.point(i));
  // What was added is spanned by the new vertices and the corners of the facets that they can see.
  for (let index: u32 = 0; index < former.facetCount; index++) {
    const facet = former.facet(index);
    for (let i = known; i < hull.vertexCount; i++) {
      if (facet.height(hull.point(i)) < -tolerance) continue;
      reach(tree.vertex(facet.a));
      reach(tree.vertex(facet.b));
      reach(tree.vertex(facet.c));
      break;
    }
  }
  startWalk();
  for (let face = nextFace(); face !== NONE; face = nextFace()) {
    if (polygonAt(faceGroups.get(face)).piece !== piece && enters(hull, face)) return false;
  }
  return stackSize === 0;
}

/** Which way `centre` lies from an edge, seen along an axis. Ties break as if it had moved a little. */
function sideOfEdge(from: Vec3, to: Vec3, u: i32, v: i32): i32 {
  const fromU = from.component(u);
  const fromV = from.component(v);
  return nudgedOrient2d(fromU, fromV, to.component(u), to.component(v), centre.component(u), centre.component(v));
}

/**
 * Whether the hull's centre is in the material, by the winding number along the axis nearest to `outward`. The back
 * of a face is not always so: there may be a wall of no thickness, or a shell that crosses itself.
 */
export function centreIsInSolid(outward: Vec3): bool {
  const axis = abs(outward.x) === outward.magnitude() ? 0 : abs(outward.y) === outward.magnitude() ? 1 : 2;
  const sense = signOf(outward.component(axis));
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  rayEnd.copy(centre);
  store<f64>(changetype<usize>(rayEnd) + 8 * axis, tree.centre().component(axis) + sense * tree.radius);
  clearSupports(supports);
  reach(centre);
  reach(rayEnd);
  startWalk();
  let winding = 0;
  for (let face = nextFace(); face !== NONE; face = nextFace()) {
    if (tree.face(face).side() === 0) continue;
    const a = startOf(3 * face);
    const b = startOf(3 * face + 1);
    const c = startOf(3 * face + 2);
    const turn = sideOfEdge(a, b, u, v);
    if (turn === 0 || sideOfEdge(b, c, u, v) !== turn || sideOfEdge(c, a, u, v) !== turn) continue;
    if (orient3d(a, b, c, centre) === -turn * sense) winding += turn * sense;
  }
  return stackSize === 0 && winding > 0;
}
