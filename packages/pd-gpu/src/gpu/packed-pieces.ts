// A tree's convex pieces as the shader reads them, in the rows after the packed tree: one row that names up to four
// hulls around the whole mesh, a word for each face that names its piece, and then the sets of points so named.
import { piecesOf, type Tree } from "@unclash/bvh-build";
import { Pieces } from "@unclash/bvh-build/internal";
import { heap } from "@unclash/wasm";
import { layoutOf, ROW_BYTES } from "./packed-tree.js";

const HULLS = 4;
/** Only a convex mesh has a larger piece. The hull of a sample of its points is still inside it. */
const MAX_POINTS = 64;

// Fields of the header in bvh-build's assembly/pieces.ts, as indices of 32-bit words.
const WORD = { pieceCount: 1, faceCount: 3, piecesAt: 4, facePiecesAt: 5, vertexNumbersAt: 6, pointsAt: 7 };
const PIECE_WORDS = 4;

function blockOf(tree: Tree): Uint32Array {
  const address = Pieces.addressOf(piecesOf(tree));
  return heap.u32.subarray(address / 4);
}

/** Enough for `packPieces`. It prepares the pieces. */
export function packedPiecesBytes(tree: Tree): number {
  const words = blockOf(tree);
  const points = Math.min(
    (words[WORD.pointsAt] - words[WORD.vertexNumbersAt]) >>> 2,
    MAX_POINTS * words[WORD.pieceCount],
  );
  return ROW_BYTES * (1 + Math.ceil(words[WORD.faceCount] / 4) + points + HULLS * MAX_POINTS);
}

function boxCorners({ bounds: { min, max } }: Tree): number[] {
  return Array.from({ length: 24 }, (_: unknown, k: number): number => ((k / 3) & (1 << (k % 3)) ? max : min)[k % 3]);
}

/** `out` already holds the packed tree. */
export function packPieces(out: ArrayBuffer, tree: Tree): void {
  const { byteLength, firstVertexRow, unit, centre } = layoutOf(tree);
  const hulls = piecesOf(tree).hullsAt(HULLS);
  const words = blockOf(tree);
  const outWords = new Uint32Array(out);
  const outFloats = new Float32Array(out);
  const hullRow = byteLength / ROW_BYTES;
  let nextRow = hullRow + 1 + Math.ceil(words[WORD.faceCount] / 4);
  const addPoints = (count: number, coordinate: (point: number, k: number) => number): number => {
    const first = nextRow;
    for (let point = 0; point < count; point++, nextRow++) {
      for (let k = 0; k < 3; k++) outFloats[4 * nextRow + k] = coordinate(point, k);
    }
    outFloats[4 * first + 3] = count;
    return first;
  };

  for (const [lane, hull] of hulls.entries()) {
    // A hull must contain its pieces, which a sample does not.
    const points = hull.points.length > 3 * MAX_POINTS ? boxCorners(tree) : hull.points;
    outWords[4 * hullRow + lane] = addPoints(
      points.length / 3,
      (point: number, k: number): number => points[3 * point + k] / unit - centre[k],
    );
  }

  const rowOfPiece = new Uint32Array(words[WORD.pieceCount]).map((_: number, piece: number): number => {
    const at = words[WORD.piecesAt] / 4 + PIECE_WORDS * piece;
    const numbersAt = words[WORD.vertexNumbersAt] / 4 + words[at];
    const total = words[at + 1];
    const count = Math.min(total, MAX_POINTS);
    return addPoints(
      count,
      (point: number, k: number): number =>
        outFloats[4 * (firstVertexRow + words[numbersAt + Math.floor((point * total) / count)]) + k],
    );
  });
  for (let face = 0; face < words[WORD.faceCount]; face++) {
    outWords[4 * (hullRow + 1) + face] = rowOfPiece[words[words[WORD.facePiecesAt] / 4 + face]];
  }
}
