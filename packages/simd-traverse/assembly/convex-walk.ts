// A convex body against a tree. The body is always A of the current pair, and the tree is B.
import { supportDirection } from "@unclash/bv/assembly/dop";
import { SUPPORTS_BYTES } from "@unclash/bv/assembly/dop-fit";
import {
  Face,
  HAS_SOLID,
  isLeaf,
  linkOf,
  MAX_DEPTH,
  STANDARD_DEGREE,
  STANDARD_K,
  sizeOf,
  supportOf,
  TREE_HEADER_BYTES,
  Tree,
} from "@unclash/bvh-build/assembly/tree";
import { TRANSFORM_BYTES, Transform } from "@unclash/math/assembly/transform";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { BARE_BODY_BYTES, Body, bodyAt, CONE } from "@unclash/narrowphase/assembly/convex-body";
import { placePair, UNMOVED } from "@unclash/narrowphase/assembly/convex-pair";
import { signedDistance } from "@unclash/narrowphase/assembly/convex-point";
import { support } from "@unclash/narrowphase/assembly/convex-support";
import { BLEND_ROUNDING } from "./alignment";
import { aToB, radiusOfA, setPair, transformRounding, treeB } from "./pair";

export let bodyA = bodyAt(0);
/** From the body's frame to B's coordinates, with the translation of the current walk. */
export const movedBody = changetype<Transform>(memory.data(TRANSFORM_BYTES, 8));

/** A tree's header without nodes, which tells the pair the body's size and place. */
const standIn = changetype<Tree>(memory.data(TREE_HEADER_BYTES, 16));
const triangleBody = changetype<Body>(memory.data(BARE_BODY_BYTES, 16));

/** The body's reach along each of B's directions, from B's centre: in float64 unmoved, then as the walk tests it. */
const restingSupports = memory.data(8 * STANDARD_K, 8);
let supportsKnown = false;
const supports = memory.data(SUPPORTS_BYTES, 16);
const stack = memory.data(4 * STANDARD_DEGREE * MAX_DEPTH, 4);
let stackTop: usize = 0;
let walkReach: f64 = 0;

const direction = changetype<Vec3>(memory.data(24, 8));
const local = changetype<Vec3>(memory.data(24, 8));
const point = changetype<Vec3>(memory.data(24, 8));

/** As `setPair`. `bodyIsSecond` says which of the two placements is the body's. */
export function setConvexPair(body: usize, tree: usize, bodyIsSecond: bool): void {
  bodyA = bodyAt(body);
  standIn.unit = 1;
  standIn.contents = HAS_SOLID;
  standIn.centre().setSum(bodyA.origin(), bodyA.middle());
  standIn.magnitude = bodyA.offset + bodyA.reach;
  // The smaller of a pair becomes A.
  standIn.radius = 0;
  if (bodyIsSecond) setPair(tree, changetype<usize>(standIn));
  else setPair(changetype<usize>(standIn), tree);
  standIn.radius = bodyA.outer;
  movedBody.copy(aToB);
  supportsKnown = false;
}

/** The point of the unmoved body that is furthest along the unit vector `along`, in B's coordinates. */
export function supportOfBody(out: Vec3, along: Vec3): void {
  aToB.unrotate(local, along);
  out.setStep(support(bodyA, local.x, local.y, local.z), local, bodyA.margin);
  out.setSum(out, bodyA.origin());
  aToB.apply(out, out);
}

/** Makes the moved body and a face the narrow phase's pair. */
export function placeAgainstFace(face: Face): void {
  triangleBody.setTriangle(treeB.vertex(face.corner(0)), treeB.vertex(face.corner(1)), treeB.vertex(face.corner(2)));
  placePair(bodyA, movedBody, triangleBody, UNMOVED);
}

/** Starts a walk that yields every face within `reach` of the body moved by `t`. */
export function startConvexWalk(t: Vec3, reach: f64): void {
  movedBody.position().setSum(aToB.position(), t);
  walkReach = reach + 4 * transformRounding() + 2e-15 * treeB.magnitude;
  for (let index = 0; index < STANDARD_K; index++) {
    supportDirection(direction, STANDARD_K, index);
    if (!supportsKnown) {
      supportOfBody(point, direction);
      point.setDifference(point, treeB.centre());
      store<f64>(restingSupports + 8 * index, point.dot(direction));
    }
    const furthest = load<f64>(restingSupports + 8 * index) + direction.dot(t) + walkReach;
    store<f32>(supports + 4 * index, f32(max(-1e20, min(1e20, furthest + BLEND_ROUNDING * abs(furthest)))));
  }
  supportsKnown = true;
  store<usize>(stack, treeB.rootSlot());
  stackTop = stack + 4;
}

/** One bit for each slot of a node that meets the body's DOP. @inline */
function slotsMet(node: usize): i32 {
  let least = f32x4.splat(0);
  for (let index = 0; index < STANDARD_K; index++) {
    least = f32x4.pmin(least, f32x4.add(v128.load(node + 16 * index), v128.load32_splat(supports + 4 * (index ^ 1))));
  }
  return i32x4.bitmask(least) ^ 0xf;
}

/** The centre of a slot's box, in B's coordinates. */
export function centreOfSlot(out: Vec3, slot: usize): void {
  out.set(
    f64(supportOf(slot, STANDARD_DEGREE, 0)) - supportOf(slot, STANDARD_DEGREE, 1),
    f64(supportOf(slot, STANDARD_DEGREE, 2)) - supportOf(slot, STANDARD_DEGREE, 3),
    f64(supportOf(slot, STANDARD_DEGREE, 4)) - supportOf(slot, STANDARD_DEGREE, 5),
  );
  out.setStep(treeB.centre(), out, 0.5);
}

/** A slot much smaller than a round body can be in a corner of its DOP, and still be clear of it. */
function isClearOfBody(slot: usize): bool {
  const size = f64(sizeOf(slot, STANDARD_DEGREE, STANDARD_K));
  if (bodyA.kind > CONE || size > radiusOfA()) return false;
  centreOfSlot(point, slot);
  movedBody.unapply(local, point);
  return signedDistance(direction, bodyA, local) * movedBody.scale > (0.5 + BLEND_ROUNDING) * size + walkReach;
}

export function nextConvexFace(): Face | null {
  while (stackTop !== stack) {
    stackTop -= 4;
    const slot = load<usize>(stackTop);
    const link = linkOf(slot, STANDARD_DEGREE, STANDARD_K);
    if (isClearOfBody(slot)) continue;
    if (isLeaf(link)) return treeB.leaf(link);
    for (let hits = slotsMet(treeB.node(link)); hits !== 0; hits &= hits - 1) {
      store<usize>(stackTop, treeB.node(link) + 4 * ctz(hits));
      stackTop += 4;
    }
  }
  return null;
}
