import { subtract, type Vec3 } from "@unclash/math";
import { invalidMesh } from "./check.js";

/** No coordinate of a mesh may be larger than this. */
export const MAX_COORDINATE = 1e102;
/** The longest side of a mesh's bounding box must be at least this. */
export const MIN_SIZE = 1e-102;

/** Where a mesh lies, and so how finely its coordinates can be told apart. */
export interface Extent {
  min: Vec3;
  max: Vec3;
  /** The longest side of the bounding box. */
  size: number;
  /** The largest absolute coordinate. */
  magnitude: number;
  /** A power of two that brings `size` near 1. Lengths are multiplied by it before they are multiplied together. */
  unit: number;
}

/** Measures the vertices, and refuses a scale at which a volume would not fit a float64. */
export function measureExtent(positions: Float64Array): Extent {
  const min: Vec3 = [0, 0, 0];
  const max: Vec3 = [0, 0, 0];
  for (let k = 0; k < 3; k++) {
    let low = positions[k];
    let high = low;
    for (let i = k; i < positions.length; i += 3) {
      if (positions[i] < low) low = positions[i];
      if (positions[i] > high) high = positions[i];
    }
    min[k] = low;
    max[k] = high;
  }
  const size = Math.max(...subtract(max, min));
  const magnitude = Math.max(...max, -Math.min(...min));
  if (size === 0) throw invalidMesh("the mesh has no extent: all its triangles lie at one point");
  if (magnitude > MAX_COORDINATE)
    throw invalidMesh(`the mesh reaches ${magnitude}, beyond the limit of 1e102; scale it down`);
  if (size < MIN_SIZE) throw invalidMesh(`the mesh is ${size} across, below the limit of 1e-102; scale it up`);
  return { min, max, size, magnitude, unit: 2 ** -Math.round(Math.log2(size)) };
}

/** Whether every coordinate is a float32, whatever array holds it. */
export function looksLikeFloat32(positions: Float64Array): boolean {
  for (let i = 0; i < positions.length; i++) if (Math.fround(positions[i]) !== positions[i]) return false;
  return true;
}
