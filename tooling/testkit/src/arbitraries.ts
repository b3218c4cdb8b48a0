import fc, { type Arbitrary } from "fast-check";
import type { Rotation, TestPose } from "./poses.js";
import type { Point } from "./vectors.js";

/** A seed for `createRandom`. */
export const arbitrarySeed: Arbitrary<number> = fc.noShrink(fc.noBias(fc.nat()));

/** Round values are frequent, since ties and quarter turns are where faults hide. */
function arbitraryNumber(reach: number): Arbitrary<number> {
  const steps = (count: number): Arbitrary<number> =>
    fc.integer({ min: -count, max: count }).map((step: number): number => (reach * step) / count);
  return fc.oneof(steps(2), steps(1e9));
}

export function arbitraryVector(reach: number = 1): Arbitrary<Point> {
  return fc.tuple(arbitraryNumber(reach), arbitraryNumber(reach), arbitraryNumber(reach));
}

export const arbitraryRotation: Arbitrary<Rotation> = fc
  .tuple(arbitraryVector(), arbitraryNumber(1))
  .map(([[x, y, z], w]: [Point, number]): Rotation => {
    const size = Math.hypot(x, y, z, w);
    return size === 0 ? [0, 0, 0, 1] : [x / size, y / size, z / size, w / size];
  });

export function arbitraryPose(reach: number = 1): Arbitrary<TestPose> {
  return fc.record({ position: arbitraryVector(reach), rotation: arbitraryRotation });
}
