import type { Bounds, Vec3 } from "@unclash/math";
import { MAX_COORDINATE, MIN_SIZE } from "@unclash/mesh/internal";
import { heap, type Scratch } from "@unclash/wasm";
import { kernel } from "./generated/build.js";
import { hasCavity, SHELL_NUMBERS, type ShellTable } from "./shell-table.js";

/** Writes the kernel's `Source`, and returns its address. `arrays` are the addresses that it holds, in its order. */
export function writeSource(
  scratch: Scratch,
  vertexCount: number,
  triangleCount: number,
  shells: ShellTable,
  arrays: number[],
): number {
  const fields = [vertexCount, triangleCount, shells.length / SHELL_NUMBERS, Number(hasCavity(shells)), ...arrays];
  const address = scratch.allocate(4 * fields.length);
  heap.u32.set(fields, address / 4);
  return address;
}

/** Also sets the frame of the tree that the kernel makes next. */
export function measureSource(source: number): Bounds {
  const at = (kernel().measure(source) >>> 0) / 8;
  const corner = (from: number): Readonly<Vec3> =>
    Object.freeze<Vec3>([heap.f64[from], heap.f64[from + 1], heap.f64[from + 2]]);
  return Object.freeze({ min: corner(at), max: corner(at + 3) });
}

/** The limits of `prepareMesh`, for vertices that have not been through it. */
export const SCALE_LIMITS = "at least 1e-102 across and within 1e102 of the origin";

export function isWithinScaleLimits({ min, max }: Bounds): boolean {
  const size = Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
  return size >= MIN_SIZE && Math.max(...max, -Math.min(...min)) <= MAX_COORDINATE;
}
