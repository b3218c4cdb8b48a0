// Writes all the nodes of a tree from its outline, faces and vertices, four slots at a time. Such a group
// has the layout of a node of degree 4. Nodes of the other degrees are drafted as groups, and then rearranged.
import { EMPTY_SUPPORT } from "@unclash/bv/assembly/dop-fit";
import { fitFaces, writePoints } from "./fit-faces";
import { leafSlots, nodeSlots } from "./outline";
import {
  FACE_BYTES,
  MAX_DEPTH,
  nodeBytes,
  rowStride,
  STANDARD_DEGREE,
  STANDARD_K,
  slotStride,
  TREE_HEADER_BYTES,
  Tree,
} from "./tree";

const DRAFT_BYTES = 16 * 28;
/** One group for each depth, for the root's slot and for nodes of degree 2. A node of degree 16 is its own draft. */
const drafts = memory.data(DRAFT_BYTES * (MAX_DEPTH + 1), 16);
const wideDraft = memory.data(4 * DRAFT_BYTES, 16);

/**
 * For each set of four slots, byte s is the link of slot s less the offset of the first face: FACE_BYTES for each slot
 * of the set before it, and LEAF_BIT. It is 0 if slot s is not in the set.
 */
// biome-ignore format: four sets a line
const RELATIVE_LINKS = memory.data<u32>([
  0x00000000, 0x00000001, 0x00000100, 0x00001101,
  0x00010000, 0x00110001, 0x00110100, 0x00211101,
  0x01000000, 0x11000001, 0x11000100, 0x21001101,
  0x11010000, 0x21110001, 0x21110100, 0x31211101,
]);

let tree = changetype<Tree>(0);
let points: usize = 0;
let nextWord: usize = 0;
let nextNode: u32 = 0;
let nextFace: u32 = 0;

/** Fills four slots with the next faces where `leaves` has a bit, and empties the others. @inline */
function writeLeaves(rows: usize, k: i32, leaves: u32): void {
  const linkRow = rows + 16 * k;
  if (leaves === 0) {
    // The link and the size make the rows a multiple of four. Both are written later.
    for (let row = rows; row < linkRow; row += 64) {
      v128.store(row, f32x4.splat(EMPTY_SUPPORT));
      v128.store(row, f32x4.splat(EMPTY_SUPPORT), 16);
      v128.store(row, f32x4.splat(EMPTY_SUPPORT), 32);
      v128.store(row, f32x4.splat(EMPTY_SUPPORT), 48);
    }
    v128.store(linkRow, i32x4.splat(0));
    return;
  }
  const links = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(RELATIVE_LINKS + 4 * leaves)));
  const used = i32x4.gt_s(links, i32x4.splat(0));
  const first = nextFace;
  nextFace = first + FACE_BYTES * popcnt(leaves);
  v128.store(linkRow, v128.and(i32x4.add(links, i32x4.splat(first)), used));
  // Adding `used`, which is -1, takes the leaf bit off. Lanes that are not used read the first face, which exists.
  const faces = i32x4.add(i32x4.add(links, used), i32x4.splat(changetype<i32>(tree) + first));
  fitFaces(rows, points, k, faces, used);
}

/** @inline */
function squaredWidth(row: usize): v128 {
  const width = f32x4.add(v128.load(row), v128.load(row, 16));
  return f32x4.mul(width, width);
}

/** @inline */
function writeSizes(rows: usize, k: i32): void {
  const planar = f32x4.add(squaredWidth(rows), squaredWidth(rows + 32));
  const sizes = f32x4.sqrt(f32x4.add(planar, squaredWidth(rows + 64)));
  const linkRow = rows + 16 * k;
  v128.store(linkRow + 16, v128.andnot(sizes, i32x4.eq(v128.load(linkRow), i32x4.splat(0))));
}

/** Two rows of four slots become a b a b, where the larger a and the larger b are their maxima. @inline */
function foldRows(a: v128, b: v128): v128 {
  return f32x4.pmax(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
}

/** Writes the maxima of four rows of a group to four rows of a slot. @inline */
function writeFourMaxima(slot: usize, a: v128, b: v128, c: v128, d: v128): void {
  const front = foldRows(a, b);
  const back = foldRows(c, d);
  const maxima = f32x4.pmax(v128.shuffle<f64>(front, back, 0, 2), v128.shuffle<f64>(front, back, 1, 3));
  v128.store32_lane(slot, maxima, 0);
  v128.store32_lane(slot, maxima, 1, 16);
  v128.store32_lane(slot, maxima, 2, 32);
  v128.store32_lane(slot, maxima, 3, 48);
}

/** Writes the maximum of each row of a group to `slot`. The link and size, which come along, are rubbish. */
function writeUnion(slot: usize, rows: usize, k: i32): void {
  for (let at = 0; at < 16 * k; at += 64) {
    const row = rows + at;
    writeFourMaxima(slot + at, v128.load(row), v128.load(row, 16), v128.load(row, 32), v128.load(row, 48));
  }
}

/** `writeUnion` for 26 supports. Unrolled, and with constant offsets, it takes a third fewer instructions. @inline */
function writeStandardUnion(slot: usize, rows: usize): void {
  writeFourMaxima(slot, v128.load(rows, 0), v128.load(rows, 16), v128.load(rows, 32), v128.load(rows, 48));
  writeFourMaxima(slot + 64, v128.load(rows, 64), v128.load(rows, 80), v128.load(rows, 96), v128.load(rows, 112));
  writeFourMaxima(slot + 128, v128.load(rows, 128), v128.load(rows, 144), v128.load(rows, 160), v128.load(rows, 176));
  writeFourMaxima(slot + 192, v128.load(rows, 192), v128.load(rows, 208), v128.load(rows, 224), v128.load(rows, 240));
  writeFourMaxima(slot + 256, v128.load(rows, 256), v128.load(rows, 272), v128.load(rows, 288), v128.load(rows, 304));
  writeFourMaxima(slot + 320, v128.load(rows, 320), v128.load(rows, 336), v128.load(rows, 352), v128.load(rows, 368));
  const last = foldRows(v128.load(rows, 384), v128.load(rows, 400));
  const maxima = f32x4.pmax(last, v128.shuffle<f64>(last, last, 1, 1));
  v128.store32_lane(slot + 384, maxima, 0);
  v128.store32_lane(slot + 384, maxima, 1, 16);
}

/** Turns four groups into the node of degree 16, and leaves the maxima of the four, lane by lane, in `merged`. */
function interleave(node: usize, merged: usize, k: i32): void {
  memory.copy(wideDraft, node, nodeBytes(16, k));
  for (let row = 0; row < k + 2; row++) {
    let maxima = f32x4.splat(EMPTY_SUPPORT);
    for (let group = 0; group < 4; group++) {
      const lanes = v128.load(wideDraft + group * nodeBytes(4, k) + 16 * row);
      v128.store(node + 64 * row + 16 * group, lanes);
      maxima = f32x4.pmax(maxima, lanes);
    }
    v128.store(merged + 16 * row, maxima);
  }
}

function copyDraftedSlot(slot: usize, drafted: usize): void {
  const stride = rowStride(tree.degree);
  const rowCount = tree.k + 2;
  for (let row = 0; row < rowCount; row++) store<u32>(slot + row * stride, load<u32>(drafted + 16 * row));
}

/** Writes the next node and all below it, then the supports and the link of the slot that leads to it. */
function writeNode(parentSlot: usize, depth: u32): void {
  const degree = tree.degree;
  const k = tree.k;
  const word = load<u32>(nextWord);
  const link = nextNode;
  nextWord += 4;
  nextNode += nodeBytes(degree, k);
  if (depth > tree.depth) tree.depth = depth;

  const node = tree.node(link);
  const draft = drafts + DRAFT_BYTES * depth;
  const groups = degree === 2 ? draft : node;
  const groupBytes = nodeBytes(4, k);
  const end = groups + (degree === 16 ? 4 : 1) * groupBytes;
  for (let group = groups, leaves = leafSlots(word); group < end; group += groupBytes, leaves >>= 4) {
    writeLeaves(group, k, leaves & 15);
  }
  for (let slots = nodeSlots(word); slots !== 0; slots &= slots - 1) {
    writeNode(groups + groupBytes * (ctz(slots) >> 2) + 4 * (ctz(slots) & 3), depth + 1);
  }
  for (let group = groups; group < end; group += groupBytes) writeSizes(group, k);

  if (degree === 16) interleave(node, draft, k);
  if (degree === 2) {
    copyDraftedSlot(node, draft);
    copyDraftedSlot(node + slotStride(2, k), draft + 4);
  }
  writeUnion(parentSlot, degree === 4 ? node : draft, k);
  store<u32>(parentSlot + 16 * k, link);
}

/** `writeNode` for the standard layout, where a node is one group and every size is a constant. */
function writeStandardNode(parentSlot: usize, depth: u32): void {
  const word = load<u32>(nextWord);
  const link = nextNode;
  nextWord += 4;
  nextNode = link + nodeBytes(STANDARD_DEGREE, STANDARD_K);
  if (depth > tree.depth) tree.depth = depth;

  const node = tree.node(link);
  writeLeaves(node, STANDARD_K, leafSlots(word));
  for (let slots = nodeSlots(word); slots !== 0; slots &= slots - 1)
    writeStandardNode(node + 4 * ctz(slots), depth + 1);
  writeSizes(node, STANDARD_K);
  writeStandardUnion(parentSlot, node);
  store<u32>(parentSlot, link, 16 * STANDARD_K);
}

/** The outline must be sound, and agree with the counts in the header. `scratch` needs 16 bytes a vertex. */
export function fitNodes(target: Tree, outline: usize, scratch: usize): void {
  tree = target;
  points = scratch;
  nextWord = outline;
  nextNode = TREE_HEADER_BYTES + nodeBytes(tree.degree, tree.k);
  nextFace = tree.facesAt;
  writePoints(points, tree);
  if (tree.degree === STANDARD_DEGREE && tree.k === STANDARD_K) writeStandardNode(drafts, 1);
  else writeNode(drafts, 1);
  writeSizes(drafts, tree.k);
  copyDraftedSlot(tree.rootSlot(), drafts);
}
