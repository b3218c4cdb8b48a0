import { heap } from "@unclash/wasm";
import { SAVED_KINDS, sealEnvelope } from "./envelope.js";
import { kernel } from "./generated/store.js";
import { readHeader } from "./header.js";
import { sectionsOf } from "./saved-body.js";
import { Tree } from "./tree.js";

/** The tree and its welded mesh as bytes for `loadTree`, in a buffer of their own that may be transferred. */
export function saveTree(tree: Tree): Uint8Array<ArrayBuffer> {
  const address = Tree.addressOfAnyLayout(tree);
  const counts = readHeader(address);
  return sealEnvelope(SAVED_KINDS.tree, sectionsOf(0, counts).end, (body: number): void => {
    const { degree, k, nodeCount, triangleCount, vertexCount, shellCount } = counts;
    const { faces, vertices, shells, faceShells, outline } = sectionsOf(body, counts);
    heap.u32.set([degree, k, nodeCount, triangleCount, vertexCount, shellCount, 0, 0], body / 4);
    Tree.copyShellTable(tree, heap.f64.subarray(shells / 8));
    kernel().copyFromTree(address, vertices, faces, faceShells, outline);
  });
}
