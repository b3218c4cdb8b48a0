// Where a query with a point or a ray finds its arguments and leaves its answer: a placement, then a point, a direction
// or normal, and a triangle number, all float64.
import { TRANSFORM_BYTES, transformAt } from "@unclash/math/assembly/transform";
import { vec3At } from "@unclash/math/assembly/vec3";

const record = memory.data(TRANSFORM_BYTES + 56, 16);
export const toWorld = transformAt(record);
export const point = vec3At(record + TRANSFORM_BYTES);
export const vector = vec3At(record + TRANSFORM_BYTES + 24);

export function recordAddress(): usize {
  return record;
}

export function writeTriangleNumber(triangle: u32): void {
  store<f64>(record, triangle, TRANSFORM_BYTES + 48);
}
