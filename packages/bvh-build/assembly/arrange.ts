// Lays out a source's faces and vertices in the order in which a plan's nodes use them.
import { outlineBit } from "./outline";
import { Source } from "./source";
import { Face, Tree } from "./tree";

const NO_VERTEX = u32.MAX_VALUE;

/** For each vertex of the source, its number in the tree, or NO_VERTEX before its first use. */
let renumbered: usize = 0;
let vertexCount: u32 = 0;

/** @inline */
function writeFace(face: Face, tree: Tree, source: Source, triangle: u32): void {
  face.label(triangle, load<u8>(source.openEdges + triangle), load<i8>(source.sides + triangle));
  for (let corner = 0; corner < 3; corner++) {
    const original = source.corner(triangle, corner);
    let vertex = load<u32>(renumbered + 4 * original);
    if (vertex === NO_VERTEX) {
      vertex = vertexCount++;
      store<u32>(renumbered + 4 * original, vertex);
      tree.vertex(vertex).setScaled(source.vertex(original), 1 / tree.unit);
    }
    face.setCorner(corner, vertex);
  }
}

/** Turns the plan into an outline, in place. `scratch` needs four bytes a vertex. */
export function arrange(tree: Tree, source: Source, plan: usize, scratch: usize): void {
  renumbered = scratch;
  vertexCount = 0;
  memory.fill(renumbered, 0xff, 4 * source.vertexCount);
  const degree = tree.degree;
  let faceCount: u32 = 0;
  for (let node: u32 = 0; node < tree.nodeCount; node++) {
    let word: u32 = 0;
    for (let slot = 0; slot < degree; slot++) {
      const entry = load<u32>(plan + 4 * (degree * node + slot));
      if (entry === 0) break;
      word |= outlineBit(slot, (entry & 1) !== 0);
      if ((entry & 1) === 0) continue;
      const triangle = entry >> 1;
      if (tree.shellCount > 1) store<u32>(tree.faceShells() + 4 * faceCount, load<u32>(source.shellOf + 4 * triangle));
      writeFace(tree.face(faceCount++), tree, source, triangle);
    }
    store<u32>(plan + 4 * node, word);
  }
}
