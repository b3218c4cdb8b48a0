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
  store<u32>(awaited + 4, 1);
  for (let node: u32 = 0; node < nodeCount; node++) {
    if (depth === 0 || depth > MAX_DEPTH) return false;
    const leaves = leafSlots(load<u32>(outline + 4 * node));
    const nodes = nodeSlots(load<u32>(outline + 4 * node));
    const slots = leaves | nodes;
    if ((leaves & nodes) | (slots & (slots + 1)) | (slots >> degree) || slots < fewestSlots) return false;
    faces += popcnt(leaves);
    store<u32>(awaited + 4 * depth, load<u32>(awaited + 4 * depth) - 1);
    store<u32>(awaited + 4 * ++depth, popcnt(nodes));
    while (depth > 0 && load<u32>(awaited + 4 * depth) === 0) depth--;
  }
  return depth === 0 && faces === faceCount;
}

/** The next new vertex after this corner. Once a corner has skipped ahead it stays above every count. @inline */
function admit(next: u32, corner: u32): u32 {
  return select<u32>(1 << 30, next + u32(corner === next), corner > next);
}

/** Whether the corners bring in all the vertices, each when it is next in order. */
export function cornersAreSound(faces: usize, faceCount: u32, vertexCount: u32): bool {
  let next: u32 = 0;
  const end = faces + FACE_BYTES * faceCount;
  for (let at = faces; at < end; at += FACE_BYTES) {
    const face = changetype<Face>(at);
    next = admit(admit(admit(next, face.corner(0)), face.corner(1)), face.corner(2));
    if (next > vertexCount) return false;
  }
  return next === vertexCount;
}

/** Whether every triangle's number comes once, with a side from -1 to 1. `seen` needs a byte a face. */
export function labelsAreSound(faces: usize, faceCount: u32, seen: usize): bool {
  memory.fill(seen, 0, faceCount);
  const end = faces + FACE_BYTES * faceCount;
  for (let at = faces; at < end; at += FACE_BYTES) {
    const face = changetype<Face>(at);
    const id = face.id();
    if (id >= faceCount || face.side() < -1 || load<u8>(seen + id) !== 0) return false;
    store<u8>(seen + id, 1);
  }
  return true;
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
