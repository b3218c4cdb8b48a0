// A lid is a plane across a cell above which one solid has no material. It is found from all the faces there at once,
// so it fits a flat side however that is cut into triangles, and whatever is buried below it.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { insideSolid } from "@unclash/simd-traverse/assembly/winding";
import { addHullPoint, addWall, clearRegion, nextRegionFace, reachInRegion, startRegionWalk } from "./region";
import { margin, Solid, spend } from "./solid";
import { WalledCell, wallAt } from "./walls";

const ownUp = changetype<Vec3>(memory.data(24, 8));
const scratch = changetype<Vec3>(memory.data(24, 8));

/** A level along a unit normal of the working frame, in a solid's own coordinates. @inline */
function ownLevel(solid: Solid, normal: Vec3, level: f64): f64 {
  return (level - normal.dot(solid.placed().position())) / solid.placed().scale;
}

/** Makes the region all that the cell passes through as it moves by `rise` along `up`. */
function enterColumn(solid: Solid, cell: WalledCell, up: Vec3, rise: f64): void {
  const placed = solid.placed();
  placed.unrotate(ownUp, up);
  clearRegion(solid.tree(), ownUp, margin / placed.scale);
  let planes = cell.planes();
  for (let index = cell.lastWall(); planes !== 0; index = wallAt(index).previous) {
    const wall = wallAt(index);
    if ((wall.plane & planes) === 0) continue;
    planes ^= wall.plane;
    placed.unrotate(scratch, wall);
    addWall(scratch, ownLevel(solid, wall, wall.level + rise * max(0, wall.dot(up))));
  }
  for (let index = 0; index < cell.cornerCount; index++) {
    placed.unapply(scratch, cell.corner(index));
    addHullPoint(scratch);
    if (rise === 0) continue;
    scratch.setStep(scratch, ownUp, rise / placed.scale);
    addHullPoint(scratch);
  }
  startRegionWalk();
}

/**
 * The lowest level along `up`, from `floor` on, above which a tree's solid has nothing in the cell, nor in what the
 * cell passes through as it moves by `rise` along `up`. Infinity if that is above `ceiling`.
 */
export function findLid(solid: Solid, cell: WalledCell, up: Vec3, rise: f64, floor: f64, ceiling: f64): f64 {
  scratch.setScaled(up, -1);
  scratch.setStep(cell.lowestAlong(scratch), up, rise);
  const highest = min(ceiling, up.dot(scratch)) - 2 * margin;
  if (floor > highest) return Infinity;
  // No face parts this point from the rest of what is above the lid.
  solid.placed().unapply(scratch, scratch);
  spend(0.25);
  if (insideSolid(solid.tree(), scratch)) return Infinity;

  spend(0.25);
  enterColumn(solid, cell, up, rise);
  const limit = ownLevel(solid, up, highest);
  let level = ownLevel(solid, up, floor);
  for (let face = nextRegionFace(level); face !== null; face = nextRegionFace(level)) {
    level = reachInRegion(face, level);
    if (level > limit) return Infinity;
  }
  return level * solid.placed().scale + up.dot(solid.placed().position()) + margin;
}
