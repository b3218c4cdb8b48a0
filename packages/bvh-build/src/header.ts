import { heap } from "@unclash/wasm";
import type { Degree, DopSize } from "./layout.js";

/** The counts that a tree's block starts with. */
export interface Header {
  byteLength: number;
  degree: Degree;
  k: DopSize;
  nodeCount: number;
  triangleCount: number;
  vertexCount: number;
  shellCount: number;
}

/** In the order of the fields in assembly/tree.ts. */
export function readHeader(address: number): Header {
  const [byteLength, degree, k, nodeCount, triangleCount, vertexCount, shellCount] = heap.u32.subarray(address / 4);
  return { byteLength, degree: degree as Degree, k: k as DopSize, nodeCount, triangleCount, vertexCount, shellCount };
}
