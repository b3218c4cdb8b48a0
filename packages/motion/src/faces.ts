import { Tree } from "@unclash/bvh-build/internal";
import type { Vec3 } from "@unclash/math";
import { heap } from "@unclash/wasm";
import { kernel } from "./generated/sweep.js";

/** A triangle that bounds a solid or a cavity. */
export interface SolidFace {
  /** Its place in the tree. */
  readonly face: number;
  /** Vertex numbers, in the order of its winding. */
  readonly corners: readonly number[];
  /** 1 when the winding faces out of the solid, -1 when into it. */
  readonly side: number;
  /** Its number in the caller's mesh. */
  readonly id: number;
}

export function* solidFacesOf(tree: Tree): Generator<SolidFace> {
  const address = Tree.addressOf(tree);
  const { faceCorner, faceCount, faceId, faceSide } = kernel();
  for (let face = 0; face < faceCount(address); face++) {
    const side = faceSide(address, face);
    if (side === 0) continue;
    const corners = [0, 1, 2].map((k: number): number => faceCorner(address, face, k));
    yield { face, corners, side, id: faceId(address, face) };
  }
}

/** In the tree's coordinates. */
export function vertexOf(tree: Tree, vertex: number): Vec3 {
  const at = kernel().vertexAddress(Tree.addressOf(tree), vertex) >>> 3;
  return [heap.f64[at], heap.f64[at + 1], heap.f64[at + 2]];
}
