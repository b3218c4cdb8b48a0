// Writes the block: halves the drafts at the median along their longest axis, and fits each node on the way back.
import { greater, lesser, VEC3_BYTES, Vec3 } from "@unclash/math/assembly/vec3";
import { clearSlabs, mergeSlabs, prepareAxes, SLABS_BYTES, widenSlabs, writeOuterHull } from "./piece-outer-hull";
import {
  draftAt,
  draftCentre,
  draftVertices,
  faceGroups,
  faceOrder,
  NONE,
  spareFaceWords,
  tree,
  wordsAt,
} from "./piece-work";
import { HULL_NODE_BYTES, HullNode, MAX_HULL_POINTS, PIECE_BYTES, PIECES_HEADER_BYTES, Pieces } from "./pieces";

/** So many levels have hulls of their own. Inner nodes below them have their boxes. */
const HULL_LEVELS: u32 = 8;

let block = changetype<Pieces>(0);
let vertexTotal: u32 = 0;
let pointTotal: u32 = 0;

const slabsOfLevels = memory.data(SLABS_BYTES * (HULL_LEVELS + 1), 16);
const distinct = wordsAt(memory.data(4 * MAX_HULL_POINTS, 4));

function clearBox(node: HullNode): void {
  node.min().set(Infinity, Infinity, Infinity);
  node.max().set(-Infinity, -Infinity, -Infinity);
}

function widenBox(node: HullNode, point: Vec3): void {
  const low = node.min();
  const high = node.max();
  low.set(lesser(low.x, point.x), lesser(low.y, point.y), lesser(low.z, point.z));
  high.set(greater(high.x, point.x), greater(high.y, point.y), greater(high.z, point.z));
}

/** The drafts are ordered in `faceOrder`, which has done its first job. @inline */
function centreAt(at: u32): Vec3 {
  return draftCentre(faceOrder.get(at));
}

/** Quickselect. Pivots are scattered by a fixed sequence, so that no usual order is slow. */
function selectMedian(start: i32, end: i32, median: i32, axis: i32): void {
  let first = start;
  let last = end - 1;
  let scatter = u32(median);
  while (first < last) {
    scatter = scatter * 1664525 + 1013904223;
    const pivot = centreAt(first + ((scatter >> 4) % u32(last - first + 1))).component(axis);
    let i = first;
    let j = last;
    while (i <= j) {
      while (centreAt(i).component(axis) < pivot) i++;
      while (centreAt(j).component(axis) > pivot) j--;
      if (i > j) break;
      const draft = faceOrder.get(i);
      faceOrder.set(i++, faceOrder.get(j));
      faceOrder.set(j--, draft);
    }
    if (j < median) first = i;
    if (median < i) last = j;
  }
}

function longestAxisOfCentres(node: HullNode): i32 {
  clearBox(node);
  for (let i: u32 = 0; i < node.pieceCount; i++) widenBox(node, centreAt(node.firstPiece + i));
  const size = node.max();
  size.setDifference(size, node.min());
  return size.x === size.magnitude() ? 0 : size.y === size.magnitude() ? 1 : 2;
}

function writeLeaf(node: HullNode): void {
  const draftIndex = faceOrder.get(node.firstPiece);
  const draft = draftAt(draftIndex);
  const piece = block.piece(node.firstPiece);
  spareFaceWords.set(draftIndex, node.firstPiece);
  piece.firstVertex = vertexTotal;
  piece.vertexCount = draft.vertexCount;
  piece.triangleCount = draft.triangleCount;
  piece.dimension = draft.dimension;
  piece.onSolid = draft.onSolid;
  wordsAt(block.vertexNumbers(piece)).copy(draftVertices.from(draft.firstVertex), draft.vertexCount);
  vertexTotal += draft.vertexCount;
  clearBox(node);
  for (let i: u32 = 0; i < piece.vertexCount; i++) widenBox(node, tree.vertex(block.vertexNumber(piece, i)));
}

/** Stores the node's own vertices if they are few enough, and otherwise an outer hull. It was the last one built. */
function writeHull(node: HullNode, slabs: usize): void {
  const first = block.piece(node.firstPiece);
  let count: u32 = 0;
  for (let i: u32 = 0; i < vertexTotal - first.firstVertex && count <= MAX_HULL_POINTS; i++) {
    const vertex = block.vertexNumber(first, i);
    if (distinct.find(vertex, count) !== NONE || count++ === MAX_HULL_POINTS) continue;
    distinct.set(count - 1, vertex);
    block.storedPoint(pointTotal + count - 1).copy(tree.vertex(vertex));
  }
  if (count > MAX_HULL_POINTS) count = writeOuterHull(changetype<usize>(block.storedPoint(pointTotal)), node, slabs);
  node.firstPoint = pointTotal;
  node.storedPointCount = count;
  pointTotal += count;
}

/** Down to HULL_LEVELS, also widens the slabs of the parent's level. */
function buildNode(node: HullNode, start: u32, end: u32, level: u32): void {
  const slabs = slabsOfLevels + SLABS_BYTES * level;
  if (level <= HULL_LEVELS) clearSlabs(slabs);
  node.firstPiece = start;
  node.pieceCount = end - start;
  if (node.isLeaf()) {
    writeLeaf(node);
  } else {
    const median = (start + end) >> 1;
    selectMedian(start, end, median, longestAxisOfCentres(node));
    buildNode(node.firstChild(), start, median, level + 1);
    buildNode(node.secondChild(), median, end, level + 1);
    node.min().copy(node.firstChild().min());
    node.max().copy(node.firstChild().max());
    widenBox(node, node.secondChild().min());
    widenBox(node, node.secondChild().max());
  }
  if (level > HULL_LEVELS) return;
  if (level < HULL_LEVELS && !node.isLeaf()) {
    writeHull(node, slabs);
  } else if (level > 0) {
    const first = block.piece(start);
    for (let i: u32 = 0; i < vertexTotal - first.firstVertex; i++) {
      widenSlabs(slabs, tree.vertex(block.vertexNumber(first, i)));
    }
  }
  if (level > 0) mergeSlabs(slabs - SLABS_BYTES, slabs);
}

function draftVertexTotal(pieceCount: u32): u32 {
  return draftAt(pieceCount - 1).firstVertex + draftAt(pieceCount - 1).vertexCount;
}

/** Leaves room for every stored hull to be full. */
export function blockBytes(pieceCount: u32): f64 {
  const hullCount = min(pieceCount, u32(1) << HULL_LEVELS) - 1;
  return (
    PIECES_HEADER_BYTES +
    HULL_NODE_BYTES * f64(2 * pieceCount - 1) +
    PIECE_BYTES * f64(pieceCount) +
    8 * f64((tree.faceCount + draftVertexTotal(pieceCount) + 1) >> 1) +
    VEC3_BYTES * f64(MAX_HULL_POINTS * hullCount)
  );
}

export function writeBlock(out: Pieces, pieceCount: u32): void {
  block = out;
  const byteLength = u32(blockBytes(pieceCount));
  memory.fill(changetype<usize>(out), 0, byteLength);
  out.byteLength = byteLength;
  out.pieceCount = pieceCount;
  out.nodeCount = 2 * pieceCount - 1;
  out.faceCount = tree.faceCount;
  out.piecesAt = PIECES_HEADER_BYTES + HULL_NODE_BYTES * out.nodeCount;
  out.facePiecesAt = out.piecesAt + PIECE_BYTES * pieceCount;
  out.vertexNumbersAt = out.facePiecesAt + 4 * tree.faceCount;
  out.pointsAt = (out.vertexNumbersAt + 4 * draftVertexTotal(pieceCount) + 7) & ~7;

  for (let index: u32 = 0; index < pieceCount; index++) {
    const draft = draftAt(index);
    const centre = draftCentre(index);
    centre.set(0, 0, 0);
    for (let i: u32 = 0; i < draft.vertexCount; i++) {
      centre.setStep(centre, tree.vertex(draftVertices.get(draft.firstVertex + i)), 1 / f64(draft.vertexCount));
    }
    faceOrder.set(index, index);
  }
  vertexTotal = 0;
  pointTotal = 0;
  prepareAxes();
  buildNode(out.root(), 0, pieceCount, 0);
  const facePieces = wordsAt(changetype<usize>(out) + out.facePiecesAt);
  for (let face: u32 = 0; face < tree.faceCount; face++) facePieces.set(face, spareFaceWords.get(faceGroups.get(face)));
}
