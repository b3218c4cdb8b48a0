import { VolumeRecord } from "@unclash/bv/assembly/volume-record";
import { TRANSFORM_BYTES, Transform, transformAt } from "@unclash/math/assembly/transform";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";

export const PLACED_BYTES = 40 + 24 + TRANSFORM_BYTES;

/**
 * One use of a node: a repeated part has one for each instance, all with the same record. They lie level by level,
 * the root first. src/layout.ts writes them.
 */
@unmanaged
export class Placed {
  record: VolumeRecord;
  firstChild: i32;
  childCount: i32;
  level: i32;
  excess: f64;
  shortfall: f64;
  /** Of a ball about `centre` that holds the volume. */
  radius: f64;

  /** In the shape's frame. @inline */
  centre(): Vec3 {
    return vec3At(changetype<usize>(this) + 40);
  }

  /** From the record's frame to the shape's. @inline */
  frame(): Transform {
    return transformAt(changetype<usize>(this) + 64);
  }
}

/** @inline */
export function placedAt(table: usize, index: i32): Placed {
  return changetype<Placed>(table + PLACED_BYTES * index);
}
