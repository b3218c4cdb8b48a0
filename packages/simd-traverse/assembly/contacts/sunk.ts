// The contacts of features that have sunk into the other body, found from the faces that intersect.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { listIntersections } from "../face-batch";
import { startIntersections } from "../intersect";
import { swapped } from "../pair";
import { pairs } from "../pair-list";
import { tolerance } from "./candidates";
import { exists } from "./features";
import { Party, PLACED_FACE_BYTES, PlacedFace, partyA, partyB } from "./party";
import { followCorner, shallowerSide } from "./sunk-corners";
import { crossNotedRidges, crossRidgesOf, noteRidges, ridgesTouch, startSunkRidges } from "./sunk-ridges";

const placedA = changetype<PlacedFace>(memory.data(PLACED_FACE_BYTES, 8));
const placedB = changetype<PlacedFace>(memory.data(PLACED_FACE_BYTES, 8));

/** Whether some features were found to touch, rather than to cross. */
export let someTouch = false;

function followRidges(own: Party, face: Face, other: Party, otherFace: Face, placed: PlacedFace): void {
  if (placed.outward().lengthSquared() === 0) return;
  let sign: f64 = otherFace.side() === 0 ? 0 : 1;
  // Two ridges of a face often share an end.
  let followed = u32.MAX_VALUE;
  let followedBefore = u32.MAX_VALUE;
  for (let k = 0; k < 6; k++) {
    const ridge = own.features.ridgeOf(face, k >> 1);
    if (!exists(ridge)) continue;
    const end = (k & 1) === 0 ? ridge.from : ridge.to;
    if (end === followed || end === followedBefore) continue;
    followedBefore = followed;
    followed = end;
    if (sign === 0) sign = shallowerSide(own, face, placed);
    followCorner(own, end, other, otherFace, placed, sign);
  }
  noteRidges(own, face);
}

/** Returns whether any faces of the current pair intersect. */
export function findSunkContacts(): bool {
  pairs.length = 0;
  someTouch = false;
  startSunkRidges();
  if (startIntersections()) listIntersections();
  for (let index: u32 = 0; index < pairs.length; index++) {
    const pair = pairs.at(index, 8);
    const faceA = partyA.features.faceWithId(load<u32>(pair + (swapped ? 4 : 0)));
    const faceB = partyB.features.faceWithId(load<u32>(pair + (swapped ? 0 : 4)));
    partyA.placeFace(placedA, faceA);
    partyB.placeFace(placedB, faceB);
    for (let k = 0; k < 3; k++) {
      if (abs(placedB.heightOf(placedA.corner(k))) <= tolerance) someTouch = true;
      if (abs(placedA.heightOf(placedB.corner(k))) <= tolerance) someTouch = true;
    }
    followRidges(partyA, faceA, partyB, faceB, placedB);
    followRidges(partyB, faceB, partyA, faceA, placedA);
    crossRidgesOf(faceA, faceB);
  }
  crossNotedRidges();
  someTouch = someTouch || ridgesTouch;
  return pairs.length > 0;
}
