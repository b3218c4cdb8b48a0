// Writes all the nodes of a tree from its outline, faces and vertices, four slots at a time. Such a group
// has the layout of a node of degree 4. Nodes of the other degrees are drafted as groups, and then rearranged.
import { EMPTY_SUPPORT } from "@unclash/bv/assembly/dop-fit";
import { fitFaces } from "./fit-faces";
import { leafSlots, nodeSlots } from "./outline";
import { FACE_BYTES, LEAF_BIT, MAX_DEPTH, nodeBytes, rowStride, slotStride, TREE_HEADER_BYTES, Tree } from "./tree";

const DRAFT_BYTES = 16 * 28;
/** One group for each depth, for the root's slot and for nodes of degree 2. A node of degree 16 is its own draft. */
const drafts = memory.data(DRAFT_BYTES * (MAX_DEPTH + 1), 16);
const wideDraft = memory.data(4 * DRAFT_BYTES, 16);

/** For each set of four slots, byte s is how many of those before slot s are in the set. */
// biome-ignore format: four sets a line
const RANKS = memory.data<u32>([
  0x00000000, 0x01010100, 0x01010000, 0x02020100,
  0x01000000, 0x02010100, 0x02010000, 0x03020100,
  0x00000000, 0x01010100, 0x01010000, 0x02020100,
  0x01000000, 0x02010100, 0x02010000, 0x03020100,
]);

let tree = changetype<Tree>(0);
let nextWord: usize = 0;
let nextNode: u32 = 0;
let nextFace: u32 = 0;

/** Fills four slots with the next faces where `leaves` has a bit, and empties the others. @inline */
function writeLeaves(rows: usize, k: i32, leaves: u32): void {
  const linkRow = rows + 16 * k;
  if (leaves === 0) {
    for (let row = rows; row < linkRow; row += 32) {
      v128.store(row, f32x4.splat(EMPTY_SUPPORT));
      v128.store(row, f32x4.splat(EMPTY_SUPPORT), 16);
    }
    v128.store(linkRow, i32x4.splat(0));
    return;
  }
  const used = i32x4.ne(v128.and(i32x4.splat(leaves), i32x4(1, 2, 4, 8)), i32x4.splat(0));
  const ranks = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(RANKS + 4 * leaves)));
  // Lanes that are not used read the first face, which is sure to exist.
  const offsets = i32x4.add(i32x4.splat(nextFace), i32x4.mul(v128.and(ranks, used), i32x4.splat(FACE_BYTES)));
  nextFace += FACE_BYTES * popcnt(leaves);
  v128.store(linkRow, v128.and(v128.or(offsets, i32x4.splat(LEAF_BIT)), used));
  fitFaces(rows, tree, k, i32x4.add(offsets, i32x4.splat(changetype<i32>(tree))), used);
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

/** Writes the maximum of each row of a group to `slot`. The link and size, which come along, are rubbish. @inline */
function writeUnion(slot: usize, rows: usize, k: i32): void {
  const end = rows + 16 * k;
  for (let row = rows, out = slot; row < end; row += 64, out += 64) {
    const front = foldRows(v128.load(row), v128.load(row, 16));
    const back = foldRows(v128.load(row, 32), v128.load(row, 48));
    const maxima = f32x4.pmax(v128.shuffle<f64>(front, back, 0, 2), v128.shuffle<f64>(front, back, 1, 3));
    v128.store32_lane(out, maxima, 0);
    v128.store32_lane(out, maxima, 1, 16);
    v128.store32_lane(out, maxima, 2, 32);
    v128.store32_lane(out, maxima, 3, 48);
  }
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

/** The outline must be sound, and agree with the counts in the header. */
export function fitNodes(target: Tree, outline: usize): void {
  tree = target;
  nextWord = outline;
  nextNode = TREE_HEADER_BYTES + nodeBytes(tree.degree, tree.k);
  nextFace = tree.facesAt;
  writeNode(drafts, 1);
  writeSizes(drafts, tree.k);
  copyDraftedSlot(tree.rootSlot(), drafts);
}
