// For each slot of a tree, a ball around it and a cone around every normal that a contact there can have. Two slots
// can be in contact only if their cones face each other, which leaves few pairs however wide the margin is.
import {
  Face,
  HAS_SURFACE,
  isLeaf,
  linkOf,
  nodeBytes,
  STANDARD_DEGREE,
  STANDARD_K,
  supportOf,
} from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { aToB, centreOffset } from "../pair";
import { Direction, exists, Features, indexOfFace, slackOf } from "./features";
import { FLAT_ANGLE, normalOf } from "./survey";

export const CONE_BYTES = 40;
const HAS_CORNER: u16 = 1;
const HAS_RIDGE: u16 = 2;
const HAS_VALLEY: u16 = 4;
/** Covers the float32 rounding of a cone's axis, and the turns that count as flat. */
const PADDING: f64 = 10 * FLAT_ANGLE;

@unmanaged
class Cone {
  radius: f32;
  /** Of the angle between the axis and the side. A cone as wide as a half-space has a cosine of 0, and holds all. */
  cosine: f32;
  sine: f32;
  contents: u16;

  /** From the tree's centre. @inline */
  centre(): Direction {
    return changetype<Direction>(changetype<usize>(this) + 16);
  }

  /** In a tree with open surfaces, the cone also opens the opposite way. @inline */
  axis(): Direction {
    return changetype<Direction>(changetype<usize>(this) + 28);
  }

  setAngle(angle: f64): void {
    const isWide = !(angle < Math.PI / 2 - PADDING);
    this.cosine = isWide ? 0 : f32(Math.cos(angle + PADDING));
    this.sine = isWide ? 1 : f32(Math.sin(angle + PADDING));
  }
}

const axisA = changetype<Vec3>(memory.data(24, 8));
const axisB = changetype<Vec3>(memory.data(24, 8));
const between = changetype<Vec3>(memory.data(24, 8));
const centreB = changetype<Vec3>(memory.data(24, 8));

/** @inline */
function coneOf(features: Features, slot: usize): Cone {
  const node = u32(slot - features.tree.rootSlot()) / nodeBytes(STANDARD_DEGREE, STANDARD_K);
  return changetype<Cone>(features.cones + CONE_BYTES * (4 * node + ((slot & 15) >> 2)));
}

/** A face takes its share of each feature's normals: those between its own and the feature's mean. */
function fitToFace(cone: Cone, features: Features, face: Face): void {
  const normal = normalOf(indexOfFace(features.tree, face));
  let angle: f64 = normal.lengthSquared() > 0 ? 0 : Math.PI;
  for (let k = 0; k < 3; k++) {
    const ridge = features.ridgeOf(face, k);
    const joint = features.joint(face.corner(k));
    if (features.valleySide(face, k) !== 0) cone.contents |= HAS_VALLEY;
    if (exists(ridge)) {
      cone.contents |= HAS_RIDGE;
      angle = max(angle, 0.5 * ridge.angle + 1.05 * slackOf(ridge.angle));
    }
    if (joint.isCorner) {
      cone.contents |= HAS_CORNER;
      // A normal may miss a corner on two sides at once.
      const toMiddle =
        face.side() === 0 ? f64(joint.angle) : Math.acos(min(1.0, f64(face.side()) * joint.outward().dot(normal)));
      angle = max(angle, toMiddle + 1.6 * slackOf(joint.angle));
    }
  }
  axisA.setScaled(normal, face.side() < 0 ? -1 : 1);
  cone.axis().write(axisA);
  cone.setAngle(angle);
}

function fitToChildren(cone: Cone, features: Features, node: usize): void {
  const isTwoSided = features.tree.has(HAS_SURFACE);
  axisA.set(0, 0, 0);
  for (let slot = node; slot < node + 16; slot += 4) {
    coneOf(features, slot).axis().read(axisB);
    axisA.setStep(axisA, axisB, isTwoSided ? copysign(1.0, axisA.dot(axisB)) : 1);
  }
  let angle: f64 = axisA.normalize() > 0 ? 0 : Math.PI;
  for (let slot = node; slot < node + 16; slot += 4) {
    if (linkOf(slot, STANDARD_DEGREE, STANDARD_K) === 0) continue;
    const child = coneOf(features, slot);
    const along = child.axis().dot(axisA);
    const apart = Math.acos(min(1.0, max(-1.0, isTwoSided ? abs(along) : along)));
    angle = max(angle, apart + Math.acos(child.cosine));
    cone.contents |= child.contents;
  }
  cone.axis().write(axisA);
  cone.setAngle(angle);
}

/** @inline */
function middleOf(slot: usize, axis: i32): f64 {
  return 0.5 * (supportOf(slot, STANDARD_DEGREE, 2 * axis) - supportOf(slot, STANDARD_DEGREE, 2 * axis + 1));
}

/** @inline */
function halfOf(slot: usize, axis: i32): f64 {
  return 0.5 * (supportOf(slot, STANDARD_DEGREE, 2 * axis) + supportOf(slot, STANDARD_DEGREE, 2 * axis + 1));
}

function fitSlot(features: Features, slot: usize): void {
  const link = linkOf(slot, STANDARD_DEGREE, STANDARD_K);
  if (link === 0) return;
  const cone = coneOf(features, slot);
  between.set(middleOf(slot, 0), middleOf(slot, 1), middleOf(slot, 2));
  cone.centre().write(between);
  between.set(halfOf(slot, 0), halfOf(slot, 1), halfOf(slot, 2));
  cone.radius = f32(between.length() + 1e-6);
  if (isLeaf(link)) {
    fitToFace(cone, features, features.tree.leaf(link));
    return;
  }
  const node = features.tree.node(link);
  for (let child = node; child < node + 16; child += 4) fitSlot(features, child);
  fitToChildren(cone, features, node);
}

/** The tree's survey must still stand. */
export function fitCones(features: Features): void {
  fitSlot(features, features.tree.rootSlot());
  features.hasValleys = hasValley(features, features.tree.rootSlot());
}

/** Whether a cone holds a direction to a ball that is `along` its axis, `tangent` away at its outline. @inline */
function sees(cone: Cone, isTwoSided: bool, along: f64, tangent: f64, radius: f64): bool {
  return cone.cosine === 0 || (isTwoSided ? abs(along) : along) >= cone.cosine * tangent - cone.sine * radius;
}

/** False if no contact can join a slot of A and a slot of B in the current pair. */
export function mayFaceEachOther(ofA: Features, slotA: usize, ofB: Features, slotB: usize): bool {
  const a = coneOf(ofA, slotA);
  const b = coneOf(ofB, slotB);
  if ((((a.contents | b.contents) & HAS_CORNER) | (a.contents & b.contents & HAS_RIDGE)) === 0) return false;
  if (a.cosine === 0 && b.cosine === 0) return true;
  const twoSidedA = ofA.tree.has(HAS_SURFACE);
  const twoSidedB = ofB.tree.has(HAS_SURFACE);
  a.axis().read(axisA);
  b.axis().read(axisB);
  aToB.rotate(axisA, axisA);
  if (a.cosine > 0 && b.cosine > 0) {
    const facing = twoSidedA || twoSidedB ? abs(axisA.dot(axisB)) : -axisA.dot(axisB);
    if (facing < a.cosine * b.cosine - a.sine * b.sine) return false;
  }
  a.centre().read(between);
  b.centre().read(centreB);
  aToB.rotate(between, between);
  between.setStep(centreOffset, between, aToB.scale);
  between.setDifference(between, centreB);
  const radius = a.radius * aToB.scale + b.radius;
  const squared = between.lengthSquared() - radius * radius;
  if (squared <= 0) return true;
  const tangent = sqrt(squared);
  return (
    sees(b, twoSidedB, between.dot(axisB), tangent, radius) && sees(a, twoSidedA, -between.dot(axisA), tangent, radius)
  );
}

/** @inline */
export function hasValley(features: Features, slot: usize): bool {
  return (coneOf(features, slot).contents & HAS_VALLEY) !== 0;
}

/** Writes the centre of the ball around a slot, in tree coordinates, and returns its radius. */
export function readBall(out: Vec3, features: Features, slot: usize): f64 {
  const cone = coneOf(features, slot);
  cone.centre().read(out);
  out.setSum(out, features.tree.centre());
  return cone.radius;
}
