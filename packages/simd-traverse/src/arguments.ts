// Checks of the queries' plain arguments, and vectors on their way into and out of the shared memory.
import { describeValue, UnclashError, type Vec3, type Vec3Like } from "@unclash/math";
import { heap } from "@unclash/wasm";

export function refuse(cause: string): never {
  throw new UnclashError("invalid-argument", cause);
}

export function refuseOut(out: unknown, vectors: string): never {
  refuse(`out must be an object with ${vectors} as [x, y, z], such as an earlier result, not ${describeValue(out)}`);
}

export function checkLength(what: string, length: number): void {
  if (!(typeof length === "number" && length >= 0)) refuse(`${what} must be 0 or more, not ${describeValue(length)}`);
}

/** Refuses all but an object whose only option, if it has one, is `name`. */
export function checkSoleOption(options: object, name: string): void {
  if (typeof options !== "object" || options === null || "length" in options) {
    refuse(`the options must be { ${name} }, not ${describeValue(options)}`);
  }
  for (const key in options) if (key !== name) refuse(`the only option is ${name}, not ${describeValue(key)}`);
}

export function isVec3(value: Vec3Like | undefined): boolean {
  return typeof value === "object" && value?.length === 3;
}

/** Checks a caller's vector and writes it at `heap.f64[at]`. */
export function writeVec3(at: number, what: string, vector: Vec3Like, limit: number): void {
  if (!isVec3(vector)) refuse(`${what} must be [x, y, z], not ${describeValue(vector)}`);
  for (let axis = 0; axis < 3; axis++) {
    const value = vector[axis];
    if (!(typeof value === "number" && Math.abs(value) <= limit)) {
      const fault = Number.isFinite(value) ? `beyond the limit of ${limit}` : "not a finite number";
      refuse(`${what}[${axis}] is ${describeValue(value)}, ${fault}`);
    }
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
