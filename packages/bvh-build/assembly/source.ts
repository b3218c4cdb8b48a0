import { Vec3, vec3At } from "@unclash/math/assembly/vec3";

/** A prepared mesh that JavaScript has copied into the memory: its counts, and the addresses of its arrays. */
@unmanaged
export class Source {
  vertexCount: u32;
  triangleCount: u32;
  shellCount: u32;
  hasCavity: u32;
  positions: usize;
  indices: usize;
  sides: usize;
  openEdges: usize;
  shellOf: usize;

  /** @inline */
  vertex(index: u32): Vec3 {
    return vec3At(this.positions + 24 * index);
  }

  /** A vertex number. @inline */
  corner(triangle: u32, index: i32): u32 {
    return load<u32>(this.indices + 12 * triangle + 4 * index);
  }
}

/** The frame of the tree for a source, set by `measureSource`. `centre` and `halfSize` are in tree coordinates. */
export const centre = changetype<Vec3>(memory.data(24, 8));
export const halfSize = changetype<Vec3>(memory.data(24, 8));
export let unit: f64 = 1;
/** The least and the greatest corner of the source's box, in its own coordinates. */
export const bounds = memory.data(48, 8);

export function measureSource(source: Source): void {
  let lowXY = f64x2.splat(Infinity);
  let highXY = f64x2.splat(-Infinity);
  let lowYZ = lowXY;
  let highYZ = highXY;
  const end = source.positions + 24 * source.vertexCount;
  for (let at = source.positions; at < end; at += 24) {
    const xy = v128.load(at);
    const yz = v128.load(at, 8);
    lowXY = f64x2.pmin(lowXY, xy);
    highXY = f64x2.pmax(highXY, xy);
    lowYZ = f64x2.pmin(lowYZ, yz);
    highYZ = f64x2.pmax(highYZ, yz);
  }
  centre.set(f64x2.extract_lane(lowXY, 0), f64x2.extract_lane(lowXY, 1), f64x2.extract_lane(lowYZ, 1));
  halfSize.set(f64x2.extract_lane(highXY, 0), f64x2.extract_lane(highXY, 1), f64x2.extract_lane(highYZ, 1));
  vec3At(bounds).copy(centre);
  vec3At(bounds + 24).copy(halfSize);
  halfSize.setDifference(halfSize, centre);
  // Clearing the mantissa gives the largest power of two within the longest side.
  unit = reinterpret<f64>(reinterpret<u64>(halfSize.magnitude()) & 0x7ff0000000000000);
  halfSize.setScaled(halfSize, 0.5 / unit);
  centre.setScaled(centre, 1 / unit);
  centre.setSum(centre, halfSize);
}
