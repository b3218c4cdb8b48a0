import { type MeshInput, type PreparedMesh, prepareMesh } from "@unclash/mesh";
import { heap, type Scratch, withScratch } from "@unclash/wasm";
import { Builder } from "./builder.js";
import { kernel } from "./generated/build.js";
import { checkedOptions, type TreeOptions } from "./options.js";
import { packShells } from "./shell-table.js";
import { measureSource, writeSource } from "./source.js";
import { Tree } from "./tree.js";

/** The plan leaves the memory for a moment, so that the tree can take the room that planning needed. */
function planSource(source: number, count: number, degree: number, builder: Builder): Uint32Array {
  return withScratch((scratch: Scratch): Uint32Array => {
    const items = scratch.allocate(32 * count);
    const plan = scratch.allocate(4 * degree * count);
    kernel().listItems(source, items);
    const nodeCount = Builder.plannerOf(builder)(plan, items, count, degree);
    return heap.u32.slice(plan / 4, plan / 4 + degree * nodeCount);
  });
}

export function buildPrepared(mesh: Omit<PreparedMesh, "min" | "max">, options: Required<TreeOptions>): Tree {
  const { degree, k, builder } = options;
  const triangleCount = mesh.sides.length;
  const vertexCount = mesh.positions.length / 3;
  const shells = packShells(mesh.shells);
  return withScratch((scratch: Scratch): Tree => {
    const arrays = [mesh.positions, mesh.indices, mesh.sides, mesh.openEdges, mesh.shellOf].map(scratch.copy);
    const source = writeSource(scratch, vertexCount, triangleCount, shells, arrays);
    const bounds = measureSource(source);
    const slots = planSource(source, triangleCount, degree, builder);
    const plan = scratch.copy(slots);
    const renumbered = scratch.allocate(4 * vertexCount);
    // Nothing can fail once the tree is allocated.
    const address = kernel().startTree(source, slots.length / degree, degree, k) >>> 0;
    kernel().arrangeTree(address, source, plan, renumbered);
    // The tree has its own vertices now, so the copy of the positions is free for scratch.
    kernel().fitTree(address, plan, arrays[0]);
    return new Tree(address, shells, bounds);
  });
}

/** Checks and welds a mesh, finds its solids, and builds its tree. The input is neither changed nor kept. */
export function buildTree(input: MeshInput, options: TreeOptions = {}): Tree {
  const checked = checkedOptions(options);
  return buildPrepared(prepareMesh(input), checked);
}
