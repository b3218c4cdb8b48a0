// Fences: planes of B's frame that all of A stays above during a leg. A slot of B below one needs no pairing with A.
//
// DOPs are too coarse to part two faces that slide along each other, so every triangle of one would meet every triangle
// that it passes. A fence is tested against the vertices themselves, once for each triangle.
import { BLENDS_BYTES, Blends } from "@unclash/bv/assembly/dop";
import { isLeaf, linkOf, STANDARD_DEGREE, STANDARD_K } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { BLEND_ROUNDING } from "@unclash/simd-traverse/assembly/alignment";
import { lastNormal, limits } from "./advance";
import { Mover } from "./mover";
import { gapAlong } from "./parting";
import { Moment, moverA, moverB, sagAlong } from "./passage";
import { blend, legEnd, legStart } from "./windows";

const MAX_FENCES = 4;
const FENCE_BYTES = BLENDS_BYTES + 48;
/** Normals whose cosine is above this make the same fence. */
const SAME: f64 = 1 - 1e-12;

/** How many more faces the current test may look at. When they run out, it fails. */
let allowance: f64 = 0;

/** The half of a mover's tree coordinates that is at most `level` along a unit normal. */
@unmanaged
class Fence extends Blends {
  x: f64;
  y: f64;
  z: f64;
  level: f64;
  /** The level for DOPs: from the tree's centre, less their rounding and the insets. */
  coarseLevel: f32;

  /** @inline */
  normal(): Vec3 {
    return changetype<Vec3>(changetype<usize>(this) + BLENDS_BYTES);
  }

  /** Call after writing the normal. */
  setLevel(mover: Mover, level: f64): void {
    const rounding = BLEND_ROUNDING * mover.tree.radius + (limits.rounding * moverB.scale) / mover.scale;
    blend(this, this.normal());
    this.level = level;
    this.coarseLevel = f32(level - this.normal().dot(mover.tree.centre()) - rounding - mover.longestInset());
  }

  /** Whether all below a link is within. It changes the mover's selected piece. */
  holds(mover: Mover, link: u32): bool {
    if (isLeaf(link)) {
      mover.select(link);
      return --allowance >= 0 && mover.reach(this.normal()) + mover.margin() <= this.level;
    }
    const node = mover.tree.node(link);
    const beyond = f32x4.ge(this.reachOfFour(0, node, 0), f32x4.splat(this.coarseLevel));
    for (let rest = i32x4.bitmask(beyond); rest !== 0; rest &= rest - 1) {
      const child = linkOf(node + 4 * ctz(rest), STANDARD_DEGREE, STANDARD_K);
      if (child !== 0 && !this.holds(mover, child)) return false;
    }
    return true;
  }
}

const fences = memory.data(FENCE_BYTES * MAX_FENCES, 16);
const seenFromA = changetype<Fence>(memory.data(FENCE_BYTES, 16));
export let fenceCount = 0;

/** @inline */
function fenceAt(index: i32): Fence {
  return changetype<Fence>(fences + FENCE_BYTES * index);
}

function isAboveAt(fence: Fence, at: Moment, room: f64): bool {
  at.unrotate(seenFromA.normal(), fence.normal());
  seenFromA.normal().setScaled(seenFromA.normal(), -1);
  seenFromA.setLevel(moverA, (fence.normal().dot(at.position()) - fence.level - room) / at.scale);
  return seenFromA.holds(moverA, linkOf(moverA.tree.rootSlot(), STANDARD_DEGREE, STANDARD_K));
}

function standsOnLeg(fence: Fence, effort: f64): bool {
  const room = 2 * limits.rounding + sagAlong(fence.normal(), legStart, legEnd);
  allowance = effort;
  return isAboveAt(fence, legStart, room) && isAboveAt(fence, legEnd, room);
}

export function clearFences(): void {
  fenceCount = 0;
}

/** Drops the first fence that does not stand on a new leg, and all after it. */
export function renewFences(): void {
  let standing = 0;
  while (standing < fenceCount && standsOnLeg(fenceAt(standing), Infinity)) standing++;
  fenceCount = standing;
}

/** Tries the plane that has just parted the selected pieces, on at most `effort` faces. Returns whether it stands. */
export function addFence(effort: f64): bool {
  if (fenceCount === MAX_FENCES) return false;
  for (let index = 0; index < fenceCount; index++) if (fenceAt(index).normal().dot(lastNormal) > SAME) return false;
  const gap = min(gapAlong(lastNormal, legStart), gapAlong(lastNormal, legEnd));
  if (!(gap > 0)) return false;
  const fence = fenceAt(fenceCount);
  fence.normal().copy(lastNormal);
  fence.setLevel(moverB, moverB.reach(lastNormal) + moverB.margin() + 0.25 * gap);
  if (!standsOnLeg(fence, effort)) return false;
  fenceCount++;
  return true;
}

/** Whether A cannot reach anything below a link of B on this leg. */
export function isFencedOff(link: u32): bool {
  allowance = Infinity;
  for (let index = 0; index < fenceCount; index++) if (fenceAt(index).holds(moverB, link)) return true;
  return false;
}
