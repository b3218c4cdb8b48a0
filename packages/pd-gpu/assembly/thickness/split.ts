// Where to split a cell whose bound is too high. Cuts follow the faces, so that a long, thin overlap gets long, thin
// cells. They only steer the search: any cut is sound.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { margin } from "./solid";
import { Sounding } from "./sounding";
import { WalledCell } from "./walls";

/** A cut must take at least this share of the cell's width from each side. */
const LEAST_SHARE: f64 = 1e-3;

/** The plane that was chosen last. */
export const cutNormal = changetype<Vec3>(memory.data(24, 8));
export let cutLevel: f64 = 0;

const closest = changetype<Vec3>(memory.data(24, 8));

function dividesCell(cell: WalledCell, share: f64): bool {
  const extent = cell.extent(cutNormal);
  const below = f64x2.extract_lane(extent, 0) + cutLevel;
  const above = f64x2.extract_lane(extent, 1) - cutLevel;
  return min(below, above) > share * (below + above) + 2 * margin;
}

function moveToMiddle(cell: WalledCell): void {
  const extent = cell.extent(cutNormal);
  cutLevel = 0.5 * (f64x2.extract_lane(extent, 1) - f64x2.extract_lane(extent, 0));
}

export function chooseHalving(cell: WalledCell, middle: Vec3): void {
  const end = cell.furthestFrom(middle);
  cutNormal.setDifference(end, cell.furthestFrom(end));
  cutNormal.normalize();
  moveToMiddle(cell);
}

/** Between the points that are nearer to one sounding's plane and those nearer to the other's, if they differ at `corner`. */
export function chooseBisector(cell: WalledCell, inner: Sounding, outer: Sounding, corner: Vec3, excess: f64): bool {
  if (abs(inner.behindPlane(corner) - outer.depth) <= 0.05 * excess) return false;
  cutNormal.setDifference(inner.outward(), outer.outward());
  const length = cutNormal.normalize();
  if (length === 0) return false;
  cutLevel = (inner.level - outer.level) / length;
  return dividesCell(cell, LEAST_SHARE);
}

/** Upright on the patch, along the edge that a corner lies beyond. */
function chooseRim(cell: WalledCell, inner: Sounding, corner: Vec3): bool {
  closestOnTriangle(closest, corner, inner.patch());
  cutNormal.setDifference(corner, closest);
  inner.patch().normal(closest);
  closest.normalize();
  cutNormal.setStep(cutNormal, closest, -cutNormal.dot(closest));
  if (cutNormal.normalize() <= 8 * margin) return false;
  cutLevel = f64x2.extract_lane(inner.patch().extent(cutNormal), 1);
  return dividesCell(cell, LEAST_SHARE);
}

/** Just outside the sounding's plane, which parts what is outside the solid from what is inside. */
function choosePlane(cell: WalledCell, sounding: Sounding): bool {
  cutNormal.copy(sounding.outward());
  cutLevel = sounding.level + 3 * margin;
  return dividesCell(cell, LEAST_SHARE);
}

/**
 * `inner` and `outer` are one solid's soundings from the middle and from a corner, where the bound allowed `excess`
 * more than its depth. Returns false if the faces suggest no cut.
 */
export function chooseCut(
  cell: WalledCell,
  inner: Sounding,
  outer: Sounding,
  corner: Vec3,
  excess: f64,
  hasPatch: bool,
): bool {
  if (chooseBisector(cell, inner, outer, corner, excess)) return true;
  if (-outer.depth > 0.25 * excess && choosePlane(cell, outer)) return true;
  return hasPatch && chooseRim(cell, inner, corner);
}
