// The two solids of an interference query. The working frame is the smaller one's own coordinates.
import { Tree } from "@unclash/bvh-build/assembly/tree";
import { Transform, transformAt } from "@unclash/math/assembly/transform";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { Body } from "@unclash/narrowphase/assembly/convex-body";
import { List } from "@unclash/wasm/assembly/list";

const SOLID_BYTES = 224;
const solids = memory.data(2 * SOLID_BYTES, 16);

/** A tree, or a convex body. */
@unmanaged
export class Solid {
  address: usize;
  isBody: bool;
  /** Of a ball about `centre()` that holds it, and its largest coordinate, both in its own coordinates. */
  radius: f64;
  magnitude: f64;

  /** @inline */
  tree(): Tree {
    return changetype<Tree>(this.address);
  }

  /** @inline */
  body(): Body {
    return changetype<Body>(this.address);
  }

  /** @inline */
  centre(): Vec3 {
    return vec3At(changetype<usize>(this) + 24);
  }

  /** From its own coordinates to the working frame. @inline */
  placed(): Transform {
    return transformAt(changetype<usize>(this) + 48);
  }

  /** The two lists of skin.ts. @inline */
  exposures(): List {
    return changetype<List>(changetype<usize>(this) + 160);
  }

  /** @inline */
  patches(): List {
    return changetype<List>(changetype<usize>(this) + 176);
  }

  /** Also makes `toWorld` start from its own coordinates. */
  describe(address: usize, isBody: bool, toWorld: Transform): void {
    this.address = address;
    this.isBody = isBody;
    if (isBody) {
      this.radius = this.body().outer;
      this.magnitude = this.body().offset + this.body().reach;
      this.centre().setSum(this.body().origin(), this.body().middle());
    } else {
      this.radius = this.tree().radius;
      this.magnitude = this.tree().magnitude;
      this.centre().copy(this.tree().centre());
      toWorld.scale *= this.tree().unit;
    }
  }
}

/** 0 for the caller's first, 1 for the second. @inline */
export function solidAt(index: i32): Solid {
  return changetype<Solid>(solids + SOLID_BYTES * index);
}

/** More than any point of the working frame is off by rounding. */
export let margin: f64 = 0;
/** In steps of a few microseconds. */
export let work: f64 = 0;

/** Call once both solids are placed. `radius` is the smaller one's. */
export function startMeasuring(radius: f64): void {
  work = 0;
  margin = 1e-12 * radius;
  for (let index = 0; index < 2; index++) {
    const solid = solidAt(index);
    const reach = solid.magnitude * solid.placed().scale + solid.placed().position().magnitude();
    margin = max(margin, 8 * f64.EPSILON * reach);
  }
}

/** A crack in one solid that is thinner than this is material. @inline */
export function seamWidth(): f64 {
  return 4 * margin;
}

/** @inline */
export function spend(steps: f64): void {
  work += steps;
}
