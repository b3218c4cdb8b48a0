// How deep a point is in one solid, and where its boundary is nearest.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { signedDistance } from "@unclash/narrowphase/assembly/convex-point";
import { TRIANGLE_BYTES, Triangle, triangleAt } from "@unclash/narrowphase/assembly/triangle";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { findNearest, gatherFacesNear, nearestFace, nearestVisits } from "@unclash/simd-traverse/assembly/nearest";
import { insideSolid } from "@unclash/simd-traverse/assembly/winding";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { exposureOf, patchOf } from "./skin";
import { Solid, seamWidth, spend } from "./solid";

export const SOUNDING_BYTES = 64 + TRIANGLE_BYTES;

/** In the working frame. */
@unmanaged
export class Sounding {
  /** Negative outside. */
  depth: f64;
  /** outward() . nearest() */
  level: f64;

  /** @inline */
  nearest(): Vec3 {
    return vec3At(changetype<usize>(this) + 16);
  }

  /** The unit direction in which the depth falls. @inline */
  outward(): Vec3 {
    return vec3At(changetype<usize>(this) + 40);
  }

  /** The patch of skin that holds `nearest()`. A convex body has none. @inline */
  patch(): Triangle {
    return triangleAt(changetype<usize>(this) + 64);
  }

  /** The depth of a point behind the plane that touches the boundary at `nearest()`. @inline */
  behindPlane(point: Vec3): f64 {
    return this.level - this.outward().dot(point);
  }
}

const faces = changetype<List>(memory.data(LIST_BYTES, 4));
const local = changetype<Vec3>(memory.data(24, 8));
const candidate = changetype<Vec3>(memory.data(24, 8));
const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));

/** The squared distance of the nearest patch so far, and the side of its face. */
let least: f64 = 0;
let side: f64 = 0;

function tryPatches(out: Sounding, solid: Solid, face: Face): void {
  const exposure = exposureOf(solid, face);
  spend(f64(exposure.count) / 100);
  for (let index: u32 = 0; index < exposure.count; index++) {
    const patch = patchOf(solid, exposure, index);
    const squared = closestOnTriangle(candidate, local, patch);
    if (squared >= least) continue;
    least = squared;
    side = face.side();
    out.nearest().copy(candidate);
    memory.copy(changetype<usize>(out.patch()), changetype<usize>(patch), TRIANGLE_BYTES);
  }
}

/** Looks in ever wider balls, for a point whose nearest face is buried. */
function searchSkin(out: Sounding, solid: Solid, from: f64): void {
  const tree = solid.tree();
  const beyondAll = 2 * (tree.radius + sqrt(local.distanceSquared(tree.centre())));
  for (let radius = max(1.5 * from, 1e-4 * tree.radius); ; radius *= 1.5) {
    const reach = min(radius, sqrt(least));
    let count = gatherFacesNear(faces.data, faces.capacity, tree, local, reach);
    for (; count < 0; count = gatherFacesNear(faces.data, faces.capacity, tree, local, reach)) faces.grow(4);
    spend(0.25 + f64(count) / 50);
    for (let index = 0; index < count; index++) {
      const face = load<Face>(faces.at(index, 4));
      tree.readTriangle(triangle, face);
      if (closestOnTriangle(candidate, local, triangle) < min(least, radius * radius)) tryPatches(out, solid, face);
    }
    if (least <= radius * radius || radius > beyondAll) return;
  }
}

function soundTree(out: Sounding, solid: Solid): void {
  const seam = seamWidth() / solid.placed().scale;
  const distance = findNearest(solid.tree(), local, Infinity, 0);
  const face = nearestFace;
  spend(0.25 + f64(nearestVisits) / 50);
  least = Infinity;
  tryPatches(out, solid, face);
  if (sqrt(least) > distance + seam) searchSkin(out, solid, distance);
  // A solid that is thinner than rounding everywhere has no skin to find.
  if (least === Infinity) {
    solid.tree().readTriangle(out.patch(), face);
    least = closestOnTriangle(out.nearest(), local, out.patch());
  }
  const length = sqrt(least);
  // On a buried face, or in a seam, the winding number may say anything.
  const inside = (distance <= seam && length > distance + 2 * seam) || insideSolid(solid.tree(), local);
  out.depth = inside ? length : -length;

  out.patch().normal(out.outward());
  out.outward().setScaled(out.outward(), side);
  out.outward().normalize();
  candidate.setDifference(out.nearest(), local);
  // The face's normal is the more accurate, where it is the direction at all.
  if (length > 1000 * seam && out.outward().dot(candidate) / out.depth < 1 - 1e-6) {
    out.outward().setScaled(candidate, 1 / out.depth);
  }
  for (let k = 0; k < 3; k++) solid.placed().apply(out.patch().corner(k), out.patch().corner(k));
}

export function sound(out: Sounding, solid: Solid, point: Vec3): void {
  const placed = solid.placed();
  placed.unapply(local, point);
  if (solid.isBody) {
    spend(0.05);
    out.depth = -signedDistance(out.outward(), solid.body(), local);
    out.nearest().setStep(local, out.outward(), out.depth);
  } else soundTree(out, solid);
  out.depth *= placed.scale;
  placed.apply(out.nearest(), out.nearest());
  placed.rotate(out.outward(), out.outward());
  out.level = out.outward().dot(out.nearest());
}

export function releaseSoundings(): void {
  faces.release();
}
