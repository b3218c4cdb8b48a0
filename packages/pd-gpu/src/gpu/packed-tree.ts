// A tree as the shader reads it: an array of 16-byte rows. Nodes and faces keep the offsets that they have in the
// WebAssembly memory, so links stay valid. After them come the vertices, in float32 about the tree's centre, and
// then one row a shell, which holds the row of one of its faces.
import { Tree } from "@unclash/bvh-build/internal";
import type { Vec3 } from "@unclash/math";
import { heap } from "@unclash/wasm";

export const ROW_BYTES = 16;

// Fields of the header in bvh-build's assembly/tree.ts, as indices of 32-bit words and of float64 numbers.
const WORD = { vertexCount: 5, shellCount: 6, facesAt: 7, verticesAt: 8, shellsAt: 9, contents: 10, depth: 11 };
const NUMBER = { unit: 6, radius: 7, centre: 9 };
const SHELL_WORDS = 6;

/** Lengths are in tree coordinates, which are the mesh's own divided by `unit`. */
export interface TreeLayout {
  readonly unit: number;
  readonly radius: number;
  readonly centre: Readonly<Vec3>;
  readonly contents: number;
  readonly depth: number;
  readonly shellCount: number;
  readonly firstFaceRow: number;
  readonly firstVertexRow: number;
  readonly firstShellRow: number;
  readonly byteLength: number;
}

/** Throws for anything but a live tree. */
export function layoutOf(tree: Tree): TreeLayout {
  const address = Tree.addressOf(tree);
  const words = heap.u32.subarray(address / 4);
  const numbers = heap.f64.subarray(address / 8);
  const firstVertexRow = words[WORD.verticesAt] / ROW_BYTES;
  const firstShellRow = firstVertexRow + words[WORD.vertexCount];
  return {
    unit: numbers[NUMBER.unit],
    radius: numbers[NUMBER.radius],
    centre: [numbers[NUMBER.centre], numbers[NUMBER.centre + 1], numbers[NUMBER.centre + 2]],
    contents: words[WORD.contents],
    depth: words[WORD.depth],
    shellCount: words[WORD.shellCount],
    firstFaceRow: words[WORD.facesAt] / ROW_BYTES,
    firstVertexRow,
    firstShellRow,
    byteLength: ROW_BYTES * (firstShellRow + words[WORD.shellCount]),
  };
}

/** Fills the layout's `byteLength` at the start of `out`. */
export function packTree(out: ArrayBuffer, tree: Tree): void {
  const { centre, firstVertexRow, firstShellRow, shellCount } = layoutOf(tree);
  const address = Tree.addressOf(tree);
  const words = heap.u32.subarray(address / 4);
  const outWords = new Uint32Array(out);
  outWords.set(words.subarray(0, 4 * firstVertexRow));

  const vertexCount = words[WORD.vertexCount];
  const vertices = heap.f64.subarray((address + words[WORD.verticesAt]) / 8);
  const outVertices = new Float32Array(out, ROW_BYTES * firstVertexRow);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    for (let k = 0; k < 3; k++) outVertices[4 * vertex + k] = vertices[3 * vertex + k] - centre[k];
  }

  // Going backwards leaves each vertex with its first face, whose shell is the one that the tree counts it for.
  const faceRowAt = new Uint32Array(vertexCount);
  for (let row = firstVertexRow - 1; row >= words[WORD.facesAt] / ROW_BYTES; row--) {
    for (let corner = 0; corner < 3; corner++) faceRowAt[words[4 * row + corner]] = row;
  }
  const extremes = words.subarray(words[WORD.shellsAt] / 4);
  for (let shell = 0; shell < shellCount; shell++) {
    outWords[4 * (firstShellRow + shell)] = faceRowAt[extremes[SHELL_WORDS * shell]];
  }
}
