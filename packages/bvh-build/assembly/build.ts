// The kernel that builds trees. JavaScript owns every buffer but the finished tree.
import { vec3At } from "@unclash/math/assembly/vec3";
import { arrange } from "./arrange";
import { allocateTree, finishTree } from "./assemble";
import { writeItems } from "./items";
import { planTree } from "./plan";
import { bounds, measureSource, Source } from "./source";
import { splitBySurfaceArea } from "./split-sah";
import { Tree } from "./tree";

/** Returns the address of the least and the greatest corner of the source's box. */
export function measure(source: usize): usize {
  measureSource(changetype<Source>(source));
  return bounds;
}

/** After `measure`. `items` needs 32 bytes a triangle. */
export function listItems(source: usize, items: usize): void {
  writeItems(items, changetype<Source>(source));
}

/** `out` needs 4 * degree bytes an item. Returns the number of nodes. */
export function planBySurfaceArea(out: usize, items: usize, count: u32, degree: i32): u32 {
  return planTree(out, items, count, degree, splitBySurfaceArea);
}

/** After `measure`. Reads only the counts of the source. Returns the address of the tree. */
export function startTree(source: usize, nodeCount: u32, degree: i32, k: i32): usize {
  return changetype<usize>(allocateTree(changetype<Source>(source), nodeCount, degree, k));
}

/** Leaves the tree's outline in place of the plan. `scratch` needs four bytes a vertex. */
export function arrangeTree(tree: usize, source: usize, plan: usize, scratch: usize): void {
  arrange(changetype<Tree>(tree), changetype<Source>(source), plan, scratch);
}

/** `scratch` needs 16 bytes a vertex. */
export function fitTree(tree: usize, outline: usize, scratch: usize): void {
  finishTree(changetype<Tree>(tree), outline, scratch);
}

/** Writes the mesh back: 24 bytes a vertex to `positions`, and 12 a triangle, in the caller's order, to `indices`. */
export function extractMesh(address: usize, positions: usize, indices: usize): void {
  const tree = changetype<Tree>(address);
  for (let vertex: u32 = 0; vertex < tree.vertexCount; vertex++) {
    vec3At(positions + 24 * vertex).setScaled(tree.vertex(vertex), tree.unit);
  }
  for (let index: u32 = 0; index < tree.faceCount; index++) {
    const face = tree.face(index);
    for (let corner = 0; corner < 3; corner++) store<u32>(indices + 12 * face.id() + 4 * corner, face.corner(corner));
  }
}
