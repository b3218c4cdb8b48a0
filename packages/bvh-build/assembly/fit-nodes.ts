// Writes all the nodes of a tree from its outline, faces and vertices, four slots at a time.
import { EMPTY_SUPPORT } from "@unclash/bv/assembly/dop-fit";
import { fitFaces } from "./fit-faces";
import { leafSlots, nodeSlots } from "./outline";
import { FACE_BYTES, LEAF_BIT, MAX_DEPTH, nodeBytes, rowStride, slotStride, TREE_HEADER_BYTES, Tree } from "./tree";

/** The root's slot and nodes of degree 2 are drafted as nodes of degree 4, one for each depth, and then copied. */
const DRAFT_BYTES = 16 * 28;
const drafts = memory.data(DRAFT_BYTES * (MAX_DEPTH + 1), 16);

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
function writeLeaves(rows: usize, stride: u32, k: i32, leaves: u32): void {
  const linkRow = rows + k * stride;
  if (leaves === 0) {
    for (let row = rows; row < linkRow; row += 2 * stride) {
      v128.store(row, f32x4.splat(EMPTY_SUPPORT));
      v128.store(row + stride, f32x4.splat(EMPTY_SUPPORT));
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
  fitFaces(rows, stride, tree, i32x4.add(offsets, i32x4.splat(changetype<i32>(tree))), used);
}

/** @inline */
function squaredWidth(row: usize, stride: u32): v128 {
  const width = f32x4.add(v128.load(row), v128.load(row + stride));
  return f32x4.mul(width, width);
}

/** @inline */
function writeSizes(rows: usize, stride: u32, k: i32): void {
  const planar = f32x4.add(squaredWidth(rows, stride), squaredWidth(rows + 2 * stride, stride));
  const sizes = f32x4.sqrt(f32x4.add(planar, squaredWidth(rows + 4 * stride, stride)));
  const linkRow = rows + k * stride;
  v128.store(linkRow + stride, v128.andnot(sizes, i32x4.eq(v128.load(linkRow), i32x4.splat(0))));
}

/** Two rows of four slots become a b a b, where the larger a and the larger b are their maxima. @inline */
function foldRows(a: v128, b: v128): v128 {
  return f32x4.pmax(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
}

/** Writes the maximum of each row of four slots to `slot`. The link and size, which come along, are rubbish. @inline */
function writeUnion(slot: usize, slotRowStride: u32, rows: usize, k: i32): void {
  let out = slot;
  const end = rows + 16 * k;
  for (let row = rows; row < end; row += 64) {
    const front = foldRows(v128.load(row), v128.load(row, 16));
    const back = foldRows(v128.load(row, 32), v128.load(row, 48));
    const maxima = f32x4.pmax(v128.shuffle<f64>(front, back, 0, 2), v128.shuffle<f64>(front, back, 1, 3));
    v128.store32_lane(out, maxima, 0);
    v128.store32_lane(out + slotRowStride, maxima, 1);
    out += 2 * slotRowStride;
    v128.store32_lane(out, maxima, 2);
    v128.store32_lane(out + slotRowStride, maxima, 3);
    out += 2 * slotRowStride;
  }
}

/** Merges sixteen slots into four. */
function narrow(draft: usize, node: usize, k: i32): void {
  for (let support = 0; support < k; support++) {
    const row = node + 64 * support;
    const front = f32x4.pmax(v128.load(row), v128.load(row, 16));
    v128.store(draft + 16 * support, f32x4.pmax(front, f32x4.pmax(v128.load(row, 32), v128.load(row, 48))));
  }
}

function copyDraftedSlot(slot: usize, drafted: usize): void {
  const stride = rowStride(tree.degree);
  for (let row = 0; row < tree.k + 2; row++) store<u32>(slot + row * stride, load<u32>(drafted + 16 * row));
}

/** Writes the next node and all below it, then the supports and the link of the slot that leads to it. */
function writeNode(parentSlot: usize, parentStride: u32, depth: u32): void {
  const degree = tree.degree;
  const k = tree.k;
  const word = load<u32>(nextWord);
  const link = nextNode;
  nextWord += 4;
  nextNode += nodeBytes(degree, k);
  if (depth > tree.depth) tree.depth = depth;

  const node = tree.node(link);
  const draft = drafts + DRAFT_BYTES * depth;
  const rows = degree === 2 ? draft : node;
  const stride: u32 = degree === 16 ? 64 : 16;
  for (let slot = 0; slot < degree; slot += 4) writeLeaves(rows + 4 * slot, stride, k, (leafSlots(word) >> slot) & 15);
  for (let slots = nodeSlots(word); slots !== 0; slots &= slots - 1)
    writeNode(rows + 4 * ctz(slots), stride, depth + 1);
  for (let slot = 0; slot < degree; slot += 4) writeSizes(rows + 4 * slot, stride, k);

  if (degree === 16) narrow(draft, node, k);
  if (degree === 2) {
    copyDraftedSlot(node, draft);
    copyDraftedSlot(node + slotStride(2, k), draft + 4);
  }
  writeUnion(parentSlot, parentStride, degree === 4 ? node : draft, k);
  store<u32>(parentSlot + k * parentStride, link);
}

/** The outline must be sound, and agree with the counts in the header. */
export function fitNodes(target: Tree, outline: usize): void {
  tree = target;
  nextWord = outline;
  nextNode = TREE_HEADER_BYTES + nodeBytes(tree.degree, tree.k);
  nextFace = tree.facesAt;
  writeNode(drafts, 16, 1);
  writeSizes(drafts, 16, tree.k);
  copyDraftedSlot(tree.rootSlot(), drafts);
}
