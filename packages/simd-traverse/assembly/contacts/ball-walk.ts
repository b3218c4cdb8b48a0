// Yields the faces of one body whose balls meet a ball, one for each call of `nextInBall`.
import { Face, isLeaf, linkOf, MAX_DEPTH, STANDARD_DEGREE, STANDARD_K } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { hasValley, readBall } from "./cones";
import { Party } from "./party";

const stack = memory.data(4 * STANDARD_DEGREE * MAX_DEPTH, 4);
const centre = changetype<Vec3>(memory.data(24, 8));
const slotCentre = changetype<Vec3>(memory.data(24, 8));
let top: usize = 0;
let radius: f64 = 0;

/** The ball is in the working frame. */
export function startBall(party: Party, point: Vec3, reach: f64): void {
  party.toOwnPoint(centre, point);
  radius = reach / party.scale();
  store<usize>(stack, party.tree.rootSlot());
  top = stack + 4;
}

/** Returns none when the walk is over. */
export function nextInBall(party: Party, onlyValleys: bool): Face {
  while (top !== stack) {
    top -= 4;
    const slot = load<usize>(top);
    const link = linkOf(slot, STANDARD_DEGREE, STANDARD_K);
    if (link === 0 || (onlyValleys && !hasValley(party.features, slot))) continue;
    const limit = radius + readBall(slotCentre, party.features, slot);
    if (slotCentre.distanceSquared(centre) > limit * limit) continue;
    if (isLeaf(link)) return party.tree.leaf(link);
    for (let lane: usize = 0; lane < 16; lane += 4, top += 4) store<usize>(top, party.tree.node(link) + lane);
  }
  return changetype<Face>(0);
}
