// Upper bounds on the sum of depths over a cell. Each solid's depth is bounded by a convex function: the distance to a
// patch of its skin, or to a lid. The sum of two such functions is greatest at a corner of the cell.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { MAX_CORNERS } from "../cell";
import { findLid } from "./lid";
import { margin, seamWidth, solidAt, spend } from "./solid";
import { SOUNDING_BYTES, Sounding } from "./sounding";
import { WalledCell } from "./walls";

const soundings = memory.data(2 * SOUNDING_BYTES, 8);
/** For each solid and corner, the distance to the patch, and then the same for the plane. */
const heights = memory.data(4 * 8 * MAX_CORNERS, 8);
const closest = changetype<Vec3>(memory.data(24, 8));

/** The corner at which the last `greatestSum` was greatest. */
export let worstCorner = 0;

/** Each solid's sounding from within the current cell. @inline */
export function soundingOf(index: i32): Sounding {
  return changetype<Sounding>(soundings + SOUNDING_BYTES * index);
}

/** @inline */
function heightAt(index: i32, byPlane: bool, corner: i32): usize {
  return heights + 8 * (MAX_CORNERS * (2 * index + i32(byPlane)) + corner);
}

/** What the last `boundCell` allowed for one solid's depth at a corner. @inline */
export function depthAllowed(index: i32, corner: i32): f64 {
  return load<f64>(heightAt(index, false, corner));
}

function measureFromPlane(cell: WalledCell, index: i32, raised: f64): void {
  for (let corner = 0; corner < cell.cornerCount; corner++) {
    store<f64>(heightAt(index, true, corner), max(0, soundingOf(index).behindPlane(cell.corner(corner)) + raised));
  }
}

function measure(cell: WalledCell, index: i32): void {
  measureFromPlane(cell, index, 2 * margin);
  // All of a convex body is behind each plane that touches it.
  if (solidAt(index).isBody) memory.copy(heightAt(index, false, 0), heightAt(index, true, 0), 8 * cell.cornerCount);
  else {
    for (let corner = 0; corner < cell.cornerCount; corner++) {
      const distance = sqrt(closestOnTriangle(closest, cell.corner(corner), soundingOf(index).patch()));
      store<f64>(heightAt(index, false, corner), distance + seamWidth() + margin);
    }
  }
}

/** Bit k of `planes` says that solid k is bounded by its plane. */
function greatestSum(cell: WalledCell, planes: i32): f64 {
  let greatest: f64 = -1;
  for (let corner = 0; corner < cell.cornerCount; corner++) {
    const sum = load<f64>(heightAt(0, (planes & 1) !== 0, corner)) + load<f64>(heightAt(1, (planes & 2) !== 0, corner));
    if (sum > greatest) worstCorner = corner;
    greatest = max(greatest, sum);
  }
  return greatest;
}

/** A bound from lids near both soundings' planes, if they give one of at most `target`; otherwise Infinity. */
function boundByLids(cell: WalledCell, target: f64): f64 {
  let lids = 0;
  for (let index = 0; index < 2; index++) {
    const room = target - greatestSum(cell, lids | (index === 0 ? 3 : 2));
    if (room < 0) break;
    if (solidAt(index).isBody) continue;
    const sounding = soundingOf(index);
    // The lid is known only this far above the cell, which is enough for any bound that is accepted.
    const lid = findLid(solidAt(index), cell, sounding.outward(), target, sounding.level, sounding.level + room);
    if (lid === Infinity) continue;
    measureFromPlane(cell, index, lid + margin - sounding.level);
    lids |= 1 << index;
    const bound = greatestSum(cell, lids);
    if (bound <= target) return bound;
  }
  return Infinity;
}

/** No point of the cell that is in both solids has a greater sum of depths. Tries harder to reach `target`. */
export function boundCell(cell: WalledCell, target: f64): f64 {
  spend(f64(cell.cornerCount) / 50);
  measure(cell, 0);
  measure(cell, 1);
  if (greatestSum(cell, 0) > target) {
    const byLids = boundByLids(cell, target);
    if (byLids <= target) return byLids;
  }
  return greatestSum(cell, 0);
}
