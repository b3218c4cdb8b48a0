// The sum of two convex pieces that are more than triangles, made on demand. Only the part that matters to one cell
// is worked out: a polytope inside the sum is grown, one support point at a time, wherever the cell sticks out of it.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import {
  addPoint,
  clearPolytope,
  closeTetrahedron,
  expandPolytope,
  faceAt,
  faces,
  pointAt,
} from "@unclash/narrowphase/assembly/epa-polytope";
import { radiusOfA, treeB } from "@unclash/simd-traverse/assembly/pair";
import { Cell } from "./cell";
import { selectPieces, supportOfPiece } from "./pieces";
import { freeDepth, spend } from "./search";
import { MAX_SLABS, Sum } from "./sum";

const MAX_ROUNDS = 48;
const MAX_FACES: u32 = 512;
/** For each face of the polytope: how far the cell sticks out of it, and whether it is as far out as it need be. */
const protrusions = memory.data(8 * MAX_FACES, 8);
const settled = memory.data(MAX_FACES);

const direction = changetype<Vec3>(memory.data(24, 8));
const opposite = changetype<Vec3>(memory.data(24, 8));
const sample = changetype<Vec3>(memory.data(24, 8));
const other = changetype<Vec3>(memory.data(24, 8));
const onA = changetype<Vec3>(memory.data(24, 8));

/** The polytope is about the probe, in this unit, so that its coordinates are below 1. */
let unit: f64 = 1;

function supportOfSum(out: Vec3, along: Vec3, probe: Vec3): void {
  opposite.setScaled(along, -1);
  supportOfPiece(onA, true, opposite);
  supportOfPiece(out, false, along);
  out.setDifference(out, onA);
  out.setDifference(out, probe);
  out.setScaled(out, 1 / unit);
}

/** Returns false if the sum is flat. */
function startTetrahedron(probe: Vec3): bool {
  clearPolytope();
  direction.set(0.48, 0.6, 0.64);
  supportOfSum(sample, direction, probe);
  addPoint(sample);
  for (let count = 1; count < 4; count++) {
    if (count > 1) other.setDifference(pointAt(1), pointAt(0));
    if (count === 2) direction.setPerpendicular(other);
    if (count === 3) {
      sample.setDifference(pointAt(2), pointAt(0));
      direction.setStableCross(other, sample);
    }
    if (!(direction.normalize() > 0)) return false;
    supportOfSum(sample, direction, probe);
    direction.setScaled(direction, -1);
    supportOfSum(other, direction, probe);
    const level = direction.dot(pointAt(0));
    addPoint(direction.dot(other) - level > level - direction.dot(sample) ? other : sample);
  }
  return closeTetrahedron(-Infinity);
}

/** The face to push out next, or -1: first any that leaves out the probe, then the one the cell sticks out of most. */
function chooseFace(): i32 {
  let chosen = -1;
  let urgency: f64 = 0;
  let cutting = 0;
  for (let index: u32 = 0; index < faces.length; index++) {
    const protrusion = load<f64>(protrusions + 8 * index);
    if (protrusion <= 0 || faceAt(index).isBuried()) continue;
    cutting++;
    const need = faceAt(index).offset * unit <= freeDepth() ? 4 - faceAt(index).offset : min(protrusion, 2);
    if (need > urgency && !load<bool>(settled + index)) {
      urgency = need;
      chosen = index;
    }
  }
  return urgency <= 2 && cutting > MAX_SLABS - 4 ? -1 : chosen;
}

/** Makes the faces that cut the cell the facets of `out`. Returns false if they are too many, or leave out the probe. */
function collectFacets(out: Sum, probe: Vec3): bool {
  out.slabCount = 0;
  for (let index: u32 = 0; index < faces.length; index++) {
    const face = faceAt(index);
    if (face.isBuried() || load<f64>(protrusions + 8 * index) <= 0) continue;
    if (face.offset * unit <= freeDepth()) return false;
    let place = 0;
    while (place < out.slabCount && out.slab(place).axis().distanceSquared(face) > 1e-30) place++;
    if (place < out.slabCount) continue;
    if (place === MAX_SLABS) return false;
    const slab = out.slab(out.slabCount++);
    slab.axis().copy(face);
    slab.low = -Infinity;
    slab.high = face.offset * unit + face.dot(probe);
  }
  return true;
}

/**
 * Writes a part of the sum of the pieces that two faces belong to, which holds `probe` and is true only within the
 * cell. Returns false if none is found.
 */
export function buildHullSum(out: Sum, faceA: Face, faceB: Face, cell: Cell, probe: Vec3): bool {
  if (!selectPieces(faceA, faceB)) return false;
  unit = 4 * (radiusOfA() + treeB.radius);
  if (!startTetrahedron(probe)) return false;
  let measured: u32 = 0;
  for (let round = 0; faces.length <= MAX_FACES; round++) {
    for (; measured < faces.length; measured++) {
      const face = faceAt(measured);
      const reach = f64x2.extract_lane(cell.extent(face), 1) - face.dot(probe) + freeDepth();
      store<f64>(protrusions + 8 * measured, reach / unit - face.offset);
      store<bool>(settled + measured, false);
    }
    const index = round < MAX_ROUNDS ? chooseFace() : -1;
    if (index < 0) return collectFacets(out, probe);
    spend(0.1);
    supportOfSum(sample, faceAt(index), probe);
    const gain = sample.dot(faceAt(index)) - faceAt(index).offset;
    const slight = max(1e-15, min(0.1 * faceAt(index).offset, 0.01 * load<f64>(protrusions + 8 * index)));
    if (gain <= slight || !expandPolytope(index, sample, -Infinity)) store<bool>(settled + index, true);
  }
  return false;
}
