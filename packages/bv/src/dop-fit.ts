import type { Vec3 } from "@unclash/math";
import { MAX_POSITION } from "@unclash/math/internal";
import { heap, type Scratch, withScratch } from "@unclash/wasm";
import { checkK, type Dop, type DopK } from "./dop.js";
import { kernel } from "./generated/volumes.js";
import { checkPoints } from "./volume.js";

/** The least unit of length, so that no support's outward rounding is lost to underflow. */
const MIN_UNIT = 1e-200;

/** The middle of the points' bounding box, and its longest side. */
export function measure(points: ArrayLike<number>): { centre: Vec3; unit: number } {
  const centre: Vec3 = [0, 0, 0];
  let unit = MIN_UNIT;
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let at = axis; at < points.length; at += 3) {
      low = Math.min(low, points[at]);
      high = Math.max(high, points[at]);
    }
    centre[axis] = (low + high) / 2;
    unit = Math.max(unit, high - low);
  }
  return { centre, unit };
}

/** The least k-DOP around `points` (x y z for each), rounded outward by at most 2e-6 of its size. */
export function fitDop(points: ArrayLike<number>, k: DopK): Dop {
  checkK(k);
  checkPoints("points", points, MAX_POSITION);
  const { centre, unit } = measure(points);
  const first = withScratch((scratch: Scratch): number => {
    const address = scratch.allocate(8 * points.length);
    const numbers = heap.f64;
    for (let at = 0; at < points.length; at++) numbers[address / 8 + at] = (points[at] - centre[at % 3]) / unit;
    return kernel().fitDop(address, points.length / 3, k) >> 2;
  });
  const supports = Array.from(heap.f32.subarray(first, first + k), (support: number): number => support * unit);
  return { kind: "dop", k, centre, supports };
}
