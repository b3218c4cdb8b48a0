import { Tree } from "@unclash/bvh-build/internal";
import { allocate, Block } from "@unclash/wasm";
import { kernel } from "./generated/traverse.js";

/** Mirrors assembly/plates.ts. */
const PLATES_BYTES = 80;
/** Smaller meshes gain too little. */
const PLATES_FROM_TRIANGLES = 4000;

const fitted = /* @__PURE__ */ new WeakMap<Tree, Block>();

/** The address of a live tree's plates, or 0 if it has none. They are fitted at the first call, and freed with it. */
export function platesOf(tree: Tree): number {
  if (tree.triangleCount < PLATES_FROM_TRIANGLES) return 0;
  let block = fitted.get(tree);
  if (block === undefined) {
    block = new Block(allocate(PLATES_BYTES * (tree.nodeCount + 1)), "shape");
    Tree.attach(tree, block);
    kernel().fitPlates(block.address, Tree.addressOf(tree));
    fitted.set(tree, block);
  }
  return block.address;
}
