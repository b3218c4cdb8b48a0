// The convex pieces that a sum is made from, as support functions in B's coordinates with A at its starting pose.
import { Pieces } from "@unclash/bvh-build/assembly/pieces";
import { FACE_BYTES, Face } from "@unclash/bvh-build/assembly/tree";
import { greater, Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { supportOfBody } from "@unclash/simd-traverse/assembly/convex-walk";
import { readVertexOfA, swapped, treeB } from "@unclash/simd-traverse/assembly/pair";
import { treeOf } from "./bodies";
import { hasBody, search } from "./search";

/** Of a convex mesh's many vertices only this many are used. Their hull is still inside it. */
const MAX_POINTS: u32 = 128;

/** For A and then for B: a count, and the points. */
const SELECTION_BYTES = 8 + 24 * MAX_POINTS;
const selections = memory.data(2 * SELECTION_BYTES, 8);

/** @inline */
function selectionOf(isA: bool): usize {
  return selections + (isA ? 0 : SELECTION_BYTES);
}

/** @inline */
function selectedPoint(isA: bool, index: u32): Vec3 {
  return vec3At(selectionOf(isA) + 8 + 24 * index);
}

/** Selects a face's piece, or the face itself while the pieces are not prepared. Returns its number of points. */
function selectPiece(isA: bool, face: Face): u32 {
  const pieces = changetype<Pieces>(isA !== swapped ? search.firstPieces : search.secondPieces);
  // A face begins with its three vertex numbers.
  let numbers = changetype<usize>(face);
  let total: u32 = 3;
  if (changetype<usize>(pieces) !== 0) {
    const faceIndex = u32(changetype<usize>(face) - changetype<usize>(treeOf(isA).face(0))) / FACE_BYTES;
    const piece = pieces.piece(pieces.pieceOfFace(faceIndex));
    numbers = pieces.vertexNumbers(piece);
    total = piece.vertexCount;
  }
  const count = min(total, MAX_POINTS);
  for (let index: u32 = 0; index < count; index++) {
    const vertex = load<u32>(numbers + 4 * ((index * total) / count));
    if (isA) readVertexOfA(selectedPoint(true, index), vertex);
    else selectedPoint(false, index).copy(treeB.vertex(vertex));
  }
  store<u32>(selectionOf(isA), count);
  return count;
}

/** Selects the pieces that two faces belong to. Returns false if they are no more than those triangles. */
export function selectPieces(faceA: Face, faceB: Face): bool {
  if (!hasBody() && search.firstPieces === 0) return false;
  const pointsOfB = selectPiece(false, faceB);
  return hasBody() || selectPiece(true, faceA) + pointsOfB > 6;
}

export function supportOfPiece(out: Vec3, isA: bool, along: Vec3): void {
  if (isA && hasBody()) {
    supportOfBody(out, along);
    return;
  }
  let furthest: u32 = 0;
  let most: f64 = -Infinity;
  for (let index: u32 = 0; index < load<u32>(selectionOf(isA)); index++) {
    const reach = selectedPoint(isA, index).dot(along);
    furthest = select(index, furthest, reach > most);
    most = greater(most, reach);
  }
  out.copy(selectedPoint(isA, furthest));
}
