// Any kind of volume against any other, by GJK.
import type { Pose, Vec3 } from "@unclash/math";
import { PLACEMENT_LENGTH, pointAt, writePlacement } from "@unclash/math/internal";
import { allocate, Block, heap, type Scratch, withScratch } from "@unclash/wasm";
import { kernel } from "./generated/volume-pair.js";
import { recordBytes, writeRecord } from "./record.js";
import type { Volume } from "./volume.js";

export interface VolumeDistance {
  distance: number;
  /** In the world. At distance 0, both are one point that the volumes share. */
  pointA: Vec3;
  pointB: Vec3;
}

/** Each is freed some time after its volume is collected. */
const records = /* @__PURE__ */ new WeakMap<Volume, Block>();

function recordOf(volume: Volume): number {
  let block = records.get(volume);
  if (!block) {
    block = new Block(allocate(recordBytes(volume)), "volume");
    writeRecord(block.address, volume);
    records.set(volume, block);
  }
  return block.address;
}

/** Returns where the points go, in numbers. */
function writePoses(poseA: Pose, poseB: Pose): number {
  const slate = kernel().slateAddress() >> 3;
  writePlacement(heap.f64, slate, poseA);
  writePlacement(heap.f64, slate + PLACEMENT_LENGTH, poseB);
  return slate + 2 * PLACEMENT_LENGTH;
}

/** Whether two placed volumes share a point, to within the rounding of their coordinates. */
export function volumesIntersect(a: Volume, poseA: Pose, b: Volume, poseB: Pose): boolean {
  writePoses(poseA, poseB);
  return kernel().overlap(recordOf(a), recordOf(b)) !== 0;
}

export function volumeDistance(a: Volume, poseA: Pose, b: Volume, poseB: Pose): VolumeDistance {
  const at = writePoses(poseA, poseB);
  const distance = kernel().distance(recordOf(a), recordOf(b));
  const points = heap.f64.subarray(at, at + 6);
  return { distance, pointA: pointAt(points, 0), pointB: pointAt(points, 1) };
}

/** The greatest distance of any of the points from the volume. It stops at the first that exceeds `limit`. */
export function furthestFrom(volume: Volume, points: Float64Array, limit: number = Infinity): number {
  return withScratch((scratch: Scratch): number => {
    const record = scratch.allocate(recordBytes(volume));
    writeRecord(record, volume);
    return kernel().furthestFrom(record, scratch.copy(points), points.length / 3, limit);
  });
}
