// Convex polytopes, kept as their corners. Each corner knows the three planes that meet in it, so
// two corners are joined by an edge when they have two planes in common. Should rounding ever confuse that, there
// are only too many edges, and a cut along a false edge still gives a point of the polytope.
import { greater, lesser, Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";

import { basisVector } from "./freedom";

export const MAX_CORNERS = 128;
export const CORNER_BYTES = 32;
export const CELL_HEADER_BYTES = 32;
export const CELL_BYTES = CELL_HEADER_BYTES + MAX_CORNERS * CORNER_BYTES;

const heights = memory.data(8 * MAX_CORNERS, 8);
const kept = memory.data(4 * MAX_CORNERS, 4);
const dropped = memory.data(4 * MAX_CORNERS, 4);
const made = memory.data(CORNER_BYTES * MAX_CORNERS, 16);

const origin = changetype<Vec3>(memory.data(24, 8));
const simplex = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const displaced = changetype<Vec3>(memory.data(24, 8));
const candidate = changetype<Vec3>(memory.data(24, 8));

/** @inline */
function copyCorner(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
}

/** @inline */
function planesOf(corner: Vec3): u64 {
  return load<u64>(changetype<usize>(corner), 24);
}

@unmanaged
export class Cell {
  cornerCount: i32;
  /** The balls of A and of B that did best for the cell that this one was cut from, or -1. */
  ballOfA: i32;
  ballOfB: i32;
  /** No point of the cell is nearer to the origin. */
  near: f64;

  /** @inline */
  corner(index: i32): Vec3 {
    return vec3At(changetype<usize>(this) + CELL_HEADER_BYTES + CORNER_BYTES * index);
  }

  /** @inline */
  byteLength(): u32 {
    return CELL_HEADER_BYTES + CORNER_BYTES * this.cornerCount;
  }

  copy(other: Cell): void {
    const end = other.byteLength();
    for (let at: u32 = 0; at < end; at += CORNER_BYTES) {
      copyCorner(changetype<usize>(this) + at, changetype<usize>(other) + at);
    }
  }

  /** A cube, flattened along each direction in which the search may not move. */
  setCube(centre: Vec3, halfSide: f64): void {
    this.cornerCount = 8;
    this.ballOfA = -1;
    this.ballOfB = -1;
    this.near = 0;
    for (let index = 0; index < 8; index++) {
      const corner = this.corner(index);
      corner.copy(centre);
      for (let axis = 0; axis < 3; axis++) {
        basisVector(candidate, axis);
        corner.setStep(corner, candidate, (index >> axis) & 1 ? halfSide : -halfSide);
      }
      store<u64>(changetype<usize>(corner), index | ((index ^ 7) << 3), 24);
    }
  }

  setBox(centre: Vec3, half: Vec3): void {
    this.cornerCount = 8;
    for (let index = 0; index < 8; index++) {
      const corner = this.corner(index);
      corner.set(index & 1 ? half.x : -half.x, index & 2 ? half.y : -half.y, index & 4 ? half.z : -half.z);
      corner.setSum(corner, centre);
      store<u64>(changetype<usize>(corner), index | ((index ^ 7) << 3), 24);
    }
  }

  /** One bit for each plane that a corner lies in. A cut takes the lowest bit that is free. */
  planes(): u64 {
    let planes: u64 = 0;
    for (let index = 0; index < this.cornerCount; index++) planes |= planesOf(this.corner(index));
    return planes;
  }

  /** The least and the greatest of the corners' dot products with `axis`, as the lanes (-least, greatest). */
  extent(axis: Vec3): v128 {
    let extent = f64x2.splat(-Infinity);
    for (let index = 0; index < this.cornerCount; index++) {
      const along = axis.dot(this.corner(index));
      extent = f64x2.pmax(extent, f64x2(-along, along));
    }
    return extent;
  }

  /** Keeps the points t with sign * (axis . t - offset) <= 0. A cell too complex to cut stays whole, which is safe. */
  clip(axis: Vec3, offset: f64, sign: f64): void {
    let keptCount = 0;
    let droppedCount = 0;
    let planes: u64 = 0;
    for (let index = 0; index < this.cornerCount; index++) {
      const height = sign * (axis.dot(this.corner(index)) - offset);
      store<f64>(heights + 8 * index, height);
      store<i32>(kept + 4 * keptCount, index);
      store<i32>(dropped + 4 * droppedCount, index);
      droppedCount += i32(height > 0);
      keptCount = index + 1 - droppedCount;
      planes |= planesOf(this.corner(index));
    }
    if (keptCount === 0) this.cornerCount = 0;
    if (keptCount === 0 || droppedCount === 0 || planes === u64.MAX_VALUE) return;

    const newPlane = ~planes & (planes + 1);
    let madeCount = 0;
    for (let i = 0; i < droppedCount; i++) {
      const outer = load<i32>(dropped + 4 * i);
      const outerPlanes = planesOf(this.corner(outer));
      for (let j = 0; j < keptCount; j++) {
        const inner = load<i32>(kept + 4 * j);
        const shared = outerPlanes & planesOf(this.corner(inner));
        if ((shared & (shared - 1)) === 0) continue;
        if (keptCount + madeCount === MAX_CORNERS) return;
        const below = load<f64>(heights + 8 * inner);
        const corner = made + CORNER_BYTES * madeCount++;
        vec3At(corner).setBetween(
          this.corner(inner),
          this.corner(outer),
          below / (below - load<f64>(heights + 8 * outer)),
        );
        store<u64>(corner, shared | newPlane, 24);
      }
    }
    for (let j = 0; j < keptCount; j++) {
      copyCorner(changetype<usize>(this.corner(j)), changetype<usize>(this.corner(load<i32>(kept + 4 * j))));
    }
    for (let j = 0; j < madeCount; j++)
      copyCorner(changetype<usize>(this.corner(keptCount + j)), made + CORNER_BYTES * j);
    this.cornerCount = keptCount + madeCount;
  }

  /** The mean of the corners. */
  middle(out: Vec3): void {
    out.copy(this.corner(0));
    for (let index = 1; index < this.cornerCount; index++) out.setSum(out, this.corner(index));
    out.setScaled(out, 1 / f64(this.cornerCount));
  }

  furthestFrom(point: Vec3): Vec3 {
    let furthest = 0;
    let most: f64 = -1;
    for (let index = 0; index < this.cornerCount; index++) {
      const squared = this.corner(index).distanceSquared(point);
      furthest = select(index, furthest, squared > most);
      most = greater(most, squared);
    }
    return this.corner(furthest);
  }

  /** The distance from `point` to the furthest corner. @inline */
  radiusAbout(point: Vec3): f64 {
    return sqrt(this.furthestFrom(point).distanceSquared(point));
  }

  lowestAlong(axis: Vec3): Vec3 {
    let lowest = 0;
    let least: f64 = Infinity;
    for (let index = 0; index < this.cornerCount; index++) {
      const along = axis.dot(this.corner(index));
      lowest = select(index, lowest, along < least);
      least = lesser(least, along);
    }
    return this.corner(lowest);
  }

  /**
   * Writes a point of the cell that is nearest to the origin, or nearly, and raises `near`. Gives up early once
   * `near` reaches `enough`. Each supporting plane on the way is a true bound, wherever the search stops.
   */
  approachOrigin(out: Vec3, enough: f64): void {
    this.middle(out);
    for (let k = 0; k < 3; k++) simplex.corner(k).copy(out);
    for (let round = 0; round < 16; round++) {
      const length = out.length();
      if (length === 0) return;
      const lowest = this.lowestAlong(out);
      this.near = greater(this.near, lowest.dot(out) / length);
      if (this.near >= enough || length - this.near <= 0.01 * (enough - length)) return;

      // The new corner takes the place in the triangle where it does the most good.
      let least = length * length;
      let place = -1;
      for (let k = 0; k < min(3, round + 1); k++) {
        displaced.copy(simplex.corner(k));
        simplex.corner(k).copy(lowest);
        const squared = closestOnTriangle(candidate, origin, simplex);
        simplex.corner(k).copy(displaced);
        if (squared < least) {
          least = squared;
          place = k;
          out.copy(candidate);
        }
      }
      if (place < 0) return;
      simplex.corner(place).copy(lowest);
    }
  }
}
