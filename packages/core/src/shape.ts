import { buildTree, type Tree } from "@unclash/bvh-build";
import type { MeshInput } from "@unclash/mesh";

/** A body, ready for queries at any pose. */
export type Shape = Tree;

/**
 * Checks a mesh, welds it by position, finds which of its shells are solids, and builds its tree.
 * The input is neither changed nor kept.
 */
export function createShape(mesh: MeshInput): Shape {
  return buildTree(mesh);
}
