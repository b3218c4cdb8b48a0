// The kernel that takes trees apart for saving, and checks and copies what is loaded.
import { xxh64 } from "./checksum";
import { outlineBit } from "./outline";
import { FACE_BYTES, isLeaf, linkOf, nodeBytes, slotStride, Tree } from "./tree";

export { countShellFaces, findFaceFault, outlineIsSound, verticesAreFinite } from "./check-saved";

/** Writes the eight bytes of the checksum to `out`. `seed` is the address of eight more. */
export function writeChecksum(out: usize, start: usize, byteLength: u32, seed: usize): void {
  store<u64>(out, xxh64(start, byteLength, load<u64>(seed)));
}

function scaleVertices(out: usize, vertices: usize, vertexCount: u32, factor: f64): void {
  const factors = f64x2.splat(factor);
  // Two coordinates at a time. The last pair may overlap the one before it.
  const last: u32 = 24 * vertexCount - 16;
  v128.store(out + last, f64x2.mul(v128.load(vertices + last), factors));
  for (let at: u32 = 0; at < last; at += 16) v128.store(out + at, f64x2.mul(v128.load(vertices + at), factors));
}

function writeOutline(out: usize, tree: Tree): void {
  const degree = tree.degree;
  const k = tree.k;
  let node = tree.rootSlot();
  const end = out + 4 * tree.nodeCount;
  for (let at = out; at < end; at += 4) {
    node += nodeBytes(degree, k);
    let word: u32 = 0;
    if (degree === 4) {
      const links = v128.load(node + 16 * k);
      const leaves = i32x4.bitmask(i32x4.shl(links, 31));
      word = leaves | ((i32x4.bitmask(i32x4.ne(links, i32x4.splat(0))) ^ leaves) << 16);
    } else {
      for (let slot = 0; slot < degree; slot++) {
        const link = linkOf(node + slot * slotStride(degree, k), degree, k);
        if (link !== 0) word |= outlineBit(slot, isLeaf(link));
      }
    }
    store<u32>(at, word);
  }
}

/** Vertices are written in the mesh's own coordinates. */
export function copyFromTree(address: usize, vertices: usize, faces: usize, faceShells: usize, outline: usize): void {
  const tree = changetype<Tree>(address);
  scaleVertices(vertices, changetype<usize>(tree.vertex(0)), tree.vertexCount, tree.unit);
  memory.copy(faces, changetype<usize>(tree.face(0)), FACE_BYTES * tree.faceCount);
  if (tree.shellCount > 1) memory.copy(faceShells, tree.faceShells(), 4 * tree.faceCount);
  writeOutline(outline, tree);
}

/** The reverse of `copyFromTree`, into a tree that has only its header. */
export function copyToTree(address: usize, vertices: usize, faces: usize, faceShells: usize): void {
  const tree = changetype<Tree>(address);
  scaleVertices(changetype<usize>(tree.vertex(0)), vertices, tree.vertexCount, 1 / tree.unit);
  memory.copy(changetype<usize>(tree.face(0)), faces, FACE_BYTES * tree.faceCount);
  if (tree.shellCount > 1) memory.copy(tree.faceShells(), faceShells, 4 * tree.faceCount);
}

/** Writes what `prepareMesh` knew of each triangle, in the caller's order: a byte, a byte and a u32. */
export function extractLabels(address: usize, sides: usize, openEdges: usize, shellOf: usize): void {
  const tree = changetype<Tree>(address);
  for (let index: u32 = 0; index < tree.faceCount; index++) {
    const face = tree.face(index);
    store<i8>(sides + face.id(), face.side());
    store<u8>(openEdges + face.id(), face.openEdges());
    store<u32>(shellOf + 4 * face.id(), tree.shellOfFace(index));
  }
}
