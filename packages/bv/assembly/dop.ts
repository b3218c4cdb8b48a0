// A k-DOP is kept as k supports: the furthest that its content reaches along each of k unit directions.
// Support 2j is along axis j and support 2j + 1 against it, so opposite supports differ in their lowest bit.
import { Vec3 } from "@unclash/math/assembly/vec3";

export const MAX_SUPPORTS = 26;

const ROOT_2: f32 = f32(Math.SQRT2);
const ROOT_3: f32 = 1.7320508075688772;

/** The 13 axes of a cube: 3 through its faces, 4 through its corners, 6 through its edges. */
// biome-ignore format: one line for each kind of axis
const CUBE_AXES = memory.data<i8>([
  1, 0, 0,   0, 1, 0,   0, 0, 1,
  1, 1, 1,   1, 1, -1,  1, -1, 1,  1, -1, -1,
  1, 1, 0,   1, -1, 0,  1, 0, 1,   1, 0, -1,  0, 1, 1,  0, 1, -1,
]);

/** Writes the unit direction of a support. An 18-DOP skips the corner axes; the others use a prefix of the 13. */
export function supportDirection(out: Vec3, k: i32, support: i32): void {
  const axis = support >> 1;
  const at = CUBE_AXES + 3 * (k === 18 && axis >= 3 ? axis + 4 : axis);
  out.set(load<i8>(at), load<i8>(at, 1), load<i8>(at, 2));
  out.setScaled(out, (support & 1 ? -1.0 : 1.0) / out.length());
}

export const DIRECTIONS_BYTES = 3 * 112;

/** The directions of a k-DOP's supports in float32, as all x, all y and all z, zero-padded to a multiple of 4. */
@unmanaged
export class Directions {
  /** Component `axis` of four directions, from support `first` on. @inline */
  lanes(axis: i32, first: i32): v128 {
    return v128.load(changetype<usize>(this) + 112 * axis + 4 * first);
  }

  /** The dot products of the splatted point with four directions, from support `first` on. @inline */
  project(first: i32, x: v128, y: v128, z: v128): v128 {
    const planar = f32x4.add(f32x4.mul(x, this.lanes(0, first)), f32x4.mul(y, this.lanes(1, first)));
    return f32x4.add(planar, f32x4.mul(z, this.lanes(2, first)));
  }

  fill(k: i32): void {
    const base = changetype<usize>(this);
    const direction = changetype<Vec3>(memory.data(24, 8));
    memory.fill(base, 0, DIRECTIONS_BYTES);
    for (let support = 0; support < k; support++) {
      supportDirection(direction, k, support);
      for (let axis = 0; axis < 3; axis++) store<f32>(base + 112 * axis + 4 * support, f32(direction.component(axis)));
    }
  }
}

export const BLENDS_BYTES = 96;

/**
 * Four arbitrary directions, one a lane, each as a sum of three of a k-DOP's own with weights that are not negative.
 * The same sum of the three supports bounds the DOP's reach along that direction, and the same sum of their
 * opposites bounds its reach against it.
 */
@unmanaged
export class Blends {
  weight0: v128;
  weight1: v128;
  weight2: v128;
  support0: v128;
  support1: v128;
  support2: v128;

  /** Branch-free, since it runs before every query. The directions need not be of unit length. @inline */
  decompose(k: i32, x: v128, y: v128, z: v128): void {
    // A direction (a, b, c) with components in -1, 0, 1 is coded as 9a + 3b + c, so codes add as directions do.
    const codeX = signedCode(9, x);
    const codeY = signedCode(3, y);
    const codeZ = signedCode(1, z);
    const sizeX = f32x4.abs(x);
    const sizeY = f32x4.abs(y);
    const sizeZ = f32x4.abs(z);
    const xLeads = f32x4.ge(sizeX, sizeY);
    const upper = f32x4.pmax(sizeX, sizeY);
    const lower = f32x4.pmin(sizeX, sizeY);
    const large = f32x4.pmax(upper, sizeZ);
    const small = f32x4.pmin(lower, sizeZ);
    const middle = f32x4.pmax(lower, f32x4.pmin(upper, sizeZ));
    const corner = i32x4.add(codeX, i32x4.add(codeY, codeZ));
    const alongLarge = v128.bitselect(codeZ, v128.bitselect(codeX, codeY, xLeads), f32x4.gt(sizeZ, upper));
    const alongSmall = v128.bitselect(codeZ, v128.bitselect(codeY, codeX, xLeads), f32x4.le(sizeZ, lower));
    const edge = i32x4.sub(corner, alongSmall);
    const alongMiddle = i32x4.sub(edge, alongLarge);

    if (k === 6) {
      this.setWeights(large, middle, small);
      this.setSupports(k, alongLarge, alongMiddle, alongSmall);
    } else if (k === 14) {
      const near = times(f32x4.add(middle, small), ROOT_3 / 2);
      this.setWeights(f32x4.sub(large, middle), near, times(f32x4.sub(middle, small), ROOT_3 / 2));
      this.setSupports(k, alongLarge, corner, i32x4.sub(edge, alongSmall));
    } else if (k === 18) {
      // Near a face's axis that axis is the third direction; near a corner it is the third edge around the corner.
      const excess = f32x4.sub(large, f32x4.add(middle, small));
      const shared = f32x4.pmax(times(excess, -0.5), f32x4.splat(0));
      const third = f32x4.pmax(excess, times(shared, ROOT_2));
      const thirdCode = v128.bitselect(alongLarge, i32x4.sub(corner, alongLarge), f32x4.ge(excess, f32x4.splat(0)));
      const rest = f32x4.pmax(f32x4.sub(small, shared), f32x4.splat(0));
      this.setWeights(times(f32x4.pmax(f32x4.sub(middle, shared), rest), ROOT_2), times(rest, ROOT_2), third);
      this.setSupports(k, edge, i32x4.sub(corner, alongMiddle), thirdCode);
    } else {
      this.setWeights(f32x4.sub(large, middle), times(f32x4.sub(middle, small), ROOT_2), times(small, ROOT_3));
      this.setSupports(k, alongLarge, edge, corner);
    }
  }

  /** @inline */
  weight(term: i32, lane: i32): f32 {
    return load<f32>(changetype<usize>(this) + 16 * term + 4 * lane);
  }

  /** @inline */
  support(term: i32, lane: i32): u32 {
    return load<u32>(changetype<usize>(this) + 16 * term + 4 * lane, 48);
  }

  /** Replaces each support's number by its offset in a block of four DOPs, stored support by support. @inline */
  useRowOffsets(): void {
    this.support0 = i32x4.shl(this.support0, 4);
    this.support1 = i32x4.shl(this.support1, 4);
    this.support2 = i32x4.shl(this.support2, 4);
  }

  /** After `useRowOffsets`: how far four DOPs reach along one blend, or against it when `flip` is 16. @inline */
  reachOfFour(lane: i32, dops: usize, flip: u32): v128 {
    const two = f32x4.add(this.termOfFour(0, lane, dops, flip), this.termOfFour(1, lane, dops, flip));
    return f32x4.add(two, this.termOfFour(2, lane, dops, flip));
  }

  /** @inline */
  private termOfFour(term: i32, lane: i32, dops: usize, flip: u32): v128 {
    return f32x4.mul(f32x4.splat(this.weight(term, lane)), v128.load(dops + (this.support(term, lane) ^ flip)));
  }

  /** @inline */
  private setWeights(first: v128, second: v128, third: v128): void {
    this.weight0 = first;
    this.weight1 = second;
    this.weight2 = third;
  }

  /** @inline */
  private setSupports(k: i32, first: v128, second: v128, third: v128): void {
    this.support0 = supportOfCode(k, first);
    this.support1 = supportOfCode(k, second);
    this.support2 = supportOfCode(k, third);
  }
}

/** @inline */
function times(values: v128, factor: f32): v128 {
  return f32x4.mul(values, f32x4.splat(factor));
}

/** `code` with the sign of each lane of `component`. @inline */
function signedCode(code: i32, component: v128): v128 {
  const negative = i32x4.shr_s(component, 31);
  return i32x4.sub(v128.xor(i32x4.splat(code), negative), negative);
}

/** @inline */
function supportOfCode(k: i32, code: v128): v128 {
  // Byte c is the support along the direction coded c, from 1 = (0, 0, 1) to 13 = (1, 1, 1).
  const table =
    k === 18
      ? i8x16(0, 4, 16, 2, 14, 0, 8, 0, 12, 0, 10, 0, 6, 0, 0, 0)
      : i8x16(0, 4, 24, 2, 22, 12, 16, 10, 20, 0, 18, 8, 14, 6, 0, 0);
  return v128.or(i8x16.swizzle(table, i32x4.abs(code)), i32x4.shr_u(code, 31));
}
