import type { Vec3 } from "@unclash/math";
import { heap } from "@unclash/wasm";
import { kernel } from "./generated/dyop.js";
import { readUnscaled, type Triangle, writeTriangles } from "./triangle-arguments.js";

export interface DyopContact {
  /**
   * "heuristic": `distance` and `depth` are upper bounds, and may be far too large. "confirmed": a separating plane
   * shows that the guess is exact. "fallback": none did, and the answer is the exact test's.
   */
  status: "heuristic" | "confirmed" | "fallback";
  /** 0 when the triangles intersect. */
  distance: number;
  /** A point of A, `distance` away from `pointB`. For triangles that intersect, only "fallback" makes them one. */
  pointA: Vec3;
  pointB: Vec3;
  /** Halfway between the two points. */
  contact: Vec3;
  /** The length of `translation`; 0 when the triangles are apart. */
  depth: number;
  /** Moving A by this leaves the triangles at most touching. */
  translation: Vec3;
}

/** The layout is that of assembly/dyop.ts. */
function readAnswer(status: DyopContact["status"], factor: number): DyopContact {
  const address = kernel().answerAddress();
  const pointA = readUnscaled(address, factor);
  const pointB = readUnscaled(address + 24, factor);
  return {
    status,
    distance: heap.f64[(address + 72) >> 3] / factor / factor,
    pointA,
    pointB,
    contact: [(pointA[0] + pointB[0]) / 2, (pointA[1] + pointB[1]) / 2, (pointA[2] + pointB[2]) / 2],
    depth: heap.f64[(address + 80) >> 3] / factor / factor,
    translation: readUnscaled(address + 48, factor),
  };
}

/** The Dynamic Pivot Point method as published. It is a heuristic: its distance and depth are only upper bounds. */
export function dyopEstimate(a: Triangle, b: Triangle): DyopContact {
  const factor = writeTriangles(kernel().trianglesAddress(), a, b);
  kernel().published();
  return readAnswer("heuristic", factor);
}

/** DyOP where a separating plane confirms it, and the exact test elsewhere: right to the rounding of the coordinates. */
export function dyopChecked(a: Triangle, b: Triangle): DyopContact {
  const factor = writeTriangles(kernel().trianglesAddress(), a, b);
  return readAnswer(kernel().checked() ? "confirmed" : "fallback", factor);
}
