// Checks the arrays of a saved tree, which may hold anything. The caller has made sure that each has its full length.
import { leafSlots, nodeSlots } from "./outline";
import { FACE_BYTES, Face, MAX_DEPTH } from "./tree";

/** For each depth, how many nodes are still to come before the outline returns to the level above. */
const awaited = memory.data(4 * (MAX_DEPTH + 2), 4);

/** Whether the outline is one tree, within MAX_DEPTH, whose nodes fill two or more slots from the first on. */
export function outlineIsSound(outline: usize, nodeCount: u32, faceCount: u32, degree: i32): bool {
  const fewestSlots: u32 = faceCount === 1 ? 1 : 3;
  let faces: u32 = 0;
  let depth = 1;
  // How many nodes are still to come at this depth. Those of the levels above wait in `awaited`.
  let left: u32 = 1;
  const end = outline + 4 * nodeCount;
  for (let at = outline; at < end; at += 4) {
    if (u32(depth - 1) >= u32(MAX_DEPTH)) return false;
    const word = load<u32>(at);
    const leaves = leafSlots(word);
    const nodes = nodeSlots(word);
    const slots = leaves | nodes;
    if ((leaves & nodes) | (slots & (slots + 1)) | (slots >> degree) | (fewestSlots & ~slots)) return false;
    faces += popcnt(leaves);
    left--;
    if (nodes !== 0) {
      store<u32>(awaited + 4 * depth++, left);
      left = popcnt(nodes);
    }
    while (left === 0 && --depth > 0) left = load<u32>(awaited + 4 * depth);
  }
  return depth === 0 && faces === faceCount;
}

/** The bits of a face's label that hold its number. */
const ID_MASK = (1 << 27) - 1;

const WRONG_CORNERS = 1;
const WRONG_LABELS = 2;

const GROUP_BYTES = 4 * FACE_BYTES;
/** The last faces, filled up to four by repeating the very last, which changes no verdict. */
const lastGroup = memory.data(GROUP_BYTES, 16);

/** Each lane takes the value of the lane below it, and the first takes the last of `below`. @inline */
function shiftUp(below: v128, lanes: v128): v128 {
  return v128.shuffle<u32>(below, lanes, 3, 4, 5, 6);
}

/**
 * Returns 0 if the corners bring in all the vertices, each when it is next in order, and every triangle's number comes
 * once, with a side from -1 to 1. Takes four faces at a time, one a lane. `seen` needs a byte a face, and 16 more.
 */
export function findFaceFault(faces: usize, faceCount: u32, vertexCount: u32, seen: usize): i32 {
  const end = faces + FACE_BYTES * faceCount;
  const lastAt = faces + GROUP_BYTES * ((faceCount - 1) / 4);
  for (let at: usize = 0; at < <usize>GROUP_BYTES; at += FACE_BYTES) {
    v128.store(lastGroup + at, v128.load(min(lastAt + at, end - FACE_BYTES)));
  }
  memory.fill(seen, 0, faceCount);
  const idMask = i32x4.splat(ID_MASK);
  const pastIds = i32x4.splat(faceCount);
  const seenAt = i32x4.splat(i32(seen));
  // The greatest corner up to each lane's face, and the most by which a corner has passed all those before it.
  let greatest = i32x4.splat(0);
  let leap = i32x4.splat(0);
  let leastLabel = i32x4.splat(0);
  for (let at = faces; at < end; at += GROUP_BYTES) {
    const group = at === lastAt ? lastGroup : at;
    const a = v128.load(group);
    const b = v128.load(group, 16);
    const c = v128.load(group, 32);
    const d = v128.load(group, 48);
    const frontAB = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
    const frontCD = v128.shuffle<u32>(c, d, 0, 4, 1, 5);
    const backAB = v128.shuffle<u32>(a, b, 2, 6, 3, 7);
    const backCD = v128.shuffle<u32>(c, d, 2, 6, 3, 7);
    const first = v128.shuffle<u64>(frontAB, frontCD, 0, 2);
    const second = v128.shuffle<u64>(frontAB, frontCD, 1, 3);
    const third = v128.shuffle<u64>(backAB, backCD, 0, 2);
    const labels = v128.shuffle<u64>(backAB, backCD, 1, 3);

    const carried = v128.shuffle<u32>(greatest, greatest, 3, 3, 3, 3);
    const ofFace = i32x4.max_u(i32x4.max_u(first, second), i32x4.max_u(third, carried));
    const ofPair = i32x4.max_u(ofFace, shiftUp(carried, ofFace));
    greatest = i32x4.max_u(ofPair, v128.shuffle<u64>(carried, ofPair, 0, 2));
    const beforeFirst = shiftUp(carried, greatest);
    const beforeSecond = i32x4.max_u(beforeFirst, first);
    leap = i32x4.max_u(leap, i32x4.sub(beforeSecond, beforeFirst));
    const beforeThird = i32x4.max_u(beforeSecond, second);
    leap = i32x4.max_u(leap, i32x4.max_u(i32x4.sub(beforeThird, beforeSecond), i32x4.sub(greatest, beforeThird)));

    // The side is a label's top bits. A number out of range marks the byte past the last.
    leastLabel = i32x4.min_s(leastLabel, labels);
    const marks = i32x4.add(seenAt, i32x4.min_u(v128.and(labels, idMask), pastIds));
    store<u8>(i32x4.extract_lane(marks, 0), 1);
    store<u8>(i32x4.extract_lane(marks, 1), 1);
    store<u8>(i32x4.extract_lane(marks, 2), 1);
    store<u8>(i32x4.extract_lane(marks, 3), 1);
  }
  const hasLeapt = v128.any_true(i32x4.gt_u(leap, i32x4.splat(1))) || changetype<Face>(faces).corner(0) !== 0;
  if (hasLeapt || u32(i32x4.extract_lane(greatest, 3)) !== vertexCount - 1) return WRONG_CORNERS;
  if (v128.any_true(i32x4.lt_s(i32x4.shr_s(leastLabel, 30), i32x4.splat(-1)))) return WRONG_LABELS;
  // There are as many numbers as faces, so if none is missing, none came twice or out of range.
  memory.fill(seen + faceCount, 1, 16);
  for (let at = seen; at < seen + faceCount; at += 16) if (!i8x16.all_true(v128.load(at))) return WRONG_LABELS;
  return 0;
}

/**
 * Counts two u32 for each shell: its faces, and 1 if any of them has a side. `faceShells` is not read for one shell.
 * Returns false if a face names a shell that does not exist.
 */
export function countShellFaces(counts: usize, shellCount: u32, faces: usize, faceCount: u32, faceShells: usize): bool {
  memory.fill(counts, 0, 8 * shellCount);
  for (let index: u32 = 0; index < faceCount; index++) {
    const shell = shellCount > 1 ? load<u32>(faceShells + 4 * index) : 0;
    if (shell >= shellCount) return false;
    const hasSide = changetype<Face>(faces + FACE_BYTES * index).side() & 1;
    store<u64>(counts + 8 * shell, (load<u64>(counts + 8 * shell) + 1) | (u64(hasSide) << 32));
    // The usual mesh, one solid, is settled by its first face.
    if (shellCount === 1 && hasSide) {
      store<u32>(counts, faceCount);
      break;
    }
  }
  return true;
}

export function verticesAreFinite(vertices: usize, vertexCount: u32): bool {
  // x - x is all zero bits, unless x is infinite or NaN.
  let faults = f64x2.splat(0);
  const end = vertices + 24 * vertexCount;
  for (let at = vertices; at < end; at += 24) {
    const xy = v128.load(at);
    const yz = v128.load(at, 8);
    faults = v128.or(faults, v128.or(f64x2.sub(xy, xy), f64x2.sub(yz, yz)));
  }
  return !v128.any_true(faults);
}
