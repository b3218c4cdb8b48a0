// Checks of the queries' plain arguments, and vectors on their way into and out of the shared memory.
import type { Vec3, Vec3Like } from "@unclash/math";
import { checkNumbers, refuseOption } from "@unclash/math/internal";
import { heap } from "@unclash/wasm";

export function refuseOut(out: unknown, vectors: string): never {
  refuseOption("out", `an object with ${vectors} as [x, y, z], such as an earlier result`, out);
}

export function isVec3(value: Vec3Like | undefined): boolean {
  return typeof value === "object" && value?.length === 3;
}

/** Checks a caller's vector and writes it at `heap.f64[at]`. */
export function writeVec3(at: number, what: string, vector: Vec3Like, limit: number): void {
  if (!isVec3(vector)) checkNumbers(what, vector, 3, limit);
  for (let axis = 0; axis < 3; axis++) {
    const value = vector[axis];
    if (!(typeof value === "number" && Math.abs(value) <= limit)) checkNumbers(what, vector, 3, limit);
    heap.f64[at + axis] = value;
  }
}

export function vec3At(at: number): Vec3 {
  const numbers = heap.f64;
  return [numbers[at], numbers[at + 1], numbers[at + 2]];
}

export function readVec3(out: Vec3, at: number): void {
  for (let axis = 0; axis < 3; axis++) out[axis] = heap.f64[at + axis];
}
