import type { DopK } from "@unclash/bv";
import { heap } from "@unclash/wasm";
import type { Degree } from "./layout.js";

/** Six u32, in this order both in a tree's header and in a saved tree. */
export interface Counts {
  degree: Degree;
  k: DopK;
  nodeCount: number;
  triangleCount: number;
  vertexCount: number;
  shellCount: number;
}

export function readCounts(address: number): Counts {
  const word = (index: number): number => heap.u32[address / 4 + index];
  return {
    degree: word(0) as Degree,
    k: word(1) as DopK,
    nodeCount: word(2),
    triangleCount: word(3),
    vertexCount: word(4),
    shellCount: word(5),
  };
}

/** The counts follow the tree's length in bytes. */
export function readHeader(tree: number): Counts {
  return readCounts(tree + 4);
}
