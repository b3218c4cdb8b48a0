// Drawing a body in tilts its faces by a hair. A body that slid along such a plane would sink into the real one, so the
// normal of a contact is set upright again: square to two of the edges and normals that the pieces have without insets.
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { Mover } from "./mover";
import { MOMENT_BYTES, Moment, moverA, moverB } from "./passage";

/** In radians. A normal that is further from every candidate is not one of theirs. */
const MOST_TILT: f64 = 1e-5;

const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
/** For each piece that is a face, its three edges and its normal, in B's tree coordinates. */
const axes = memory.data(8 * 24, 8);
const candidate = changetype<Vec3>(memory.data(24, 8));
const travel = changetype<Vec3>(memory.data(24, 8));
const probe = changetype<Moment>(memory.data(MOMENT_BYTES, 8));
const best = changetype<Vec3>(memory.data(24, 8));

/** @inline */
function axisAt(index: i32): Vec3 {
  return vec3At(axes + 24 * index);
}

/** Adds the axes of the selected face to the `count` so far. Returns how many there are then. */
function addAxes(mover: Mover, count: i32): i32 {
  if (mover.isBody) return count;
  mover.tree.readTriangle(triangle, mover.tree.leaf(mover.link));
  for (let k = 0; k < 3; k++) axisAt(count + k).setDifference(triangle.cornerAfter(k), triangle.corner(k));
  triangle.normal(axisAt(count + 3));
  return count + 4;
}

/** For bodies that do not turn. */
export function setUpright(normal: Vec3): void {
  probe.setTime(1);
  travel.copy(probe.position());
  probe.setTime(0);
  travel.setDifference(travel, probe.position());
  const countOfA = addAxes(moverA, 0);
  for (let i = 0; i < countOfA; i++) {
    candidate.copy(axisAt(i));
    probe.rotate(axisAt(i), candidate);
  }
  const count = addAxes(moverB, countOfA);
  let least = MOST_TILT * MOST_TILT;
  best.copy(normal);
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < i; j++) {
      candidate.setStableCross(axisAt(i), axisAt(j));
      if (!(candidate.normalize() > 1e-140)) continue;
      if (candidate.dot(normal) < 0) candidate.setScaled(candidate, -1);
      const tiltSquared = candidate.distanceSquared(normal);
      // A plane that the motion runs along did not stop it, however near its normal is.
      if (tiltSquared >= least || candidate.dot(travel) > 0.5 * normal.dot(travel)) continue;
      least = tiltSquared;
      best.copy(candidate);
    }
  }
  normal.copy(best);
}
