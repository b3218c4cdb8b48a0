// The two bodies of the current query. All work happens in the tree coordinates of the larger one, which is called
// B here whichever the caller put first; `swapped` says whether that reversed the caller's order.
import { Face, Tree } from "@unclash/bvh-build/assembly/tree";
import { TRANSFORM_BYTES, Transform, transformAt } from "@unclash/math/assembly/transform";
import { greater, Vec3 } from "@unclash/math/assembly/vec3";
import { Triangle } from "@unclash/narrowphase/assembly/triangle";

/** Where JavaScript writes the placements of the caller's first and second body. */
export const placements = memory.data(2 * TRANSFORM_BYTES, 16);

export let treeA = changetype<Tree>(0);
export let treeB = changetype<Tree>(0);
export let swapped = false;

export const aToB = changetype<Transform>(memory.data(TRANSFORM_BYTES, 16));
/** From B's centre to A's. */
export const centreOffset = changetype<Vec3>(memory.data(24, 8));

/** From tree coordinates to the world. @inline */
export function aToWorld(): Transform {
  return transformAt(placements + (swapped ? TRANSFORM_BYTES : 0));
}

/** @inline */
export function bToWorld(): Transform {
  return transformAt(placements + (swapped ? 0 : TRANSFORM_BYTES));
}

/** Call once after each writing of `placements`. */
export function setPair(firstAddress: usize, secondAddress: usize): void {
  const first = changetype<Tree>(firstAddress);
  const second = changetype<Tree>(secondAddress);
  const firstToWorld = transformAt(placements);
  const secondToWorld = transformAt(placements + TRANSFORM_BYTES);
  firstToWorld.scale *= first.unit;
  secondToWorld.scale *= second.unit;
  swapped = first.radius * firstToWorld.scale > second.radius * secondToWorld.scale;
  treeA = swapped ? second : first;
  treeB = swapped ? first : second;
  aToB.setRelative(aToWorld(), bToWorld());
  aToB.apply(centreOffset, treeA.centre());
  centreOffset.setDifference(centreOffset, treeB.centre());
}

/** @inline */
export function radiusOfA(): f64 {
  return treeA.radius * aToB.scale;
}

/** A bound on the float64 rounding in a vertex of A once it is in B's coordinates. @inline */
export function transformRounding(): f64 {
  return 2e-15 * (treeA.magnitude * aToB.scale + aToB.position().magnitude());
}

/** Whether a sphere around A is further than `reach` from the box around B. @inline */
export function boundsApart(reach: f64): bool {
  const half = treeB.halfSize();
  const x = greater(0, abs(centreOffset.x) - half.x);
  const y = greater(0, abs(centreOffset.y) - half.y);
  const z = greater(0, abs(centreOffset.z) - half.z);
  const limit = (radiusOfA() + reach) * (1 + 1e-9) + 4 * transformRounding() + 2e-15 * treeB.magnitude;
  // The second test holds where the squares overflow.
  return x * x + y * y + z * z > limit * limit || x + y + z > 2 * limit;
}

/** @inline */
export function readVertexOfA(out: Vec3, vertex: u32): void {
  aToB.apply(out, treeA.vertex(vertex));
}

/** x and y are worked out together, and z in the low lane of a second vector. */
export function readTriangleOfA(out: Triangle, face: Face): void {
  const matrix = changetype<usize>(aToB);
  const scale = f64x2.splat(aToB.scale);
  const xToXY = f64x2.mul(v128.load(matrix), scale);
  const yToXY = f64x2.mul(v128.load(matrix, 24), scale);
  const zToXY = f64x2.mul(v128.load(matrix, 48), scale);
  const xToZ = f64x2.mul(v128.load(matrix, 16), scale);
  const yToZ = f64x2.mul(v128.load(matrix, 40), scale);
  const zToZ = f64x2.mul(v128.load(matrix, 64), scale);
  const vertices = changetype<usize>(treeA.vertex(0));
  for (let k = 0; k < 3; k++) {
    const x = v128.load64_splat(vertices + 24 * face.corner(k));
    const y = v128.load64_splat(vertices + 24 * face.corner(k), 8);
    const z = v128.load64_splat(vertices + 24 * face.corner(k), 16);
    const corner = changetype<usize>(out.corner(k));
    v128.store(corner, f64x2.add(combine(x, xToXY, y, yToXY, z, zToXY), v128.load(matrix, 72)));
    v128.store64_lane(corner, f64x2.add(combine(x, xToZ, y, yToZ, z, zToZ), v128.load(matrix, 88)), 0, 16);
  }
}

/** @inline */
export function combine(x: v128, first: v128, y: v128, second: v128, z: v128, third: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.mul(x, first), f64x2.mul(y, second)), f64x2.mul(z, third));
}
