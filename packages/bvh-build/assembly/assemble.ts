// Turns a plan and its source into a tree. Faces and vertices are laid out in the order that the leaves use them.
import { DIRECTIONS_BYTES, Directions } from "@unclash/bv/assembly/dop";
import { clearSupports, includePoint, includeSupports, SUPPORTS_BYTES } from "@unclash/bv/assembly/dop-fit";
import { allocate } from "@unclash/wasm/assembly/host";
import { centre, halfSize, Source, unit } from "./source";
import {
  FACE_BYTES,
  Face,
  HAS_CAVITY,
  HAS_SOLID,
  HAS_SURFACE,
  LEAF_BIT,
  MAX_DEPTH,
  nodeBytes,
  rowStride,
  SHELL_BYTES,
  slotStride,
  TREE_HEADER_BYTES,
  Tree,
} from "./tree";

const NO_VERTEX = u32.MAX_VALUE;

const directions = changetype<Directions>(memory.data(DIRECTIONS_BYTES, 16));
const supportsByDepth = memory.data(SUPPORTS_BYTES * (MAX_DEPTH + 2), 16);

let tree = changetype<Tree>(0);
let source = changetype<Source>(0);
let plan: usize = 0;
/** For each vertex of the source, its number in the tree, or NO_VERTEX before its first use. */
let renumbered: usize = 0;

/** Keeps the shell's extreme vertices up to date with one of its own. */
function extendShell(extremes: usize, vertex: u32): void {
  const point = tree.vertex(vertex);
  const first = load<u32>(extremes) === NO_VERTEX;
  for (let axis = 0; axis < 3; axis++) {
    const at = extremes + 8 * axis;
    if (first || point.component(axis) > tree.vertex(load<u32>(at)).component(axis)) store<u32>(at, vertex);
    if (first || point.component(axis) < tree.vertex(load<u32>(at, 4)).component(axis)) store<u32>(at, vertex, 4);
  }
}

function addFace(triangle: u32, supports: usize): Face {
  const face = tree.face(tree.faceCount++);
  const side = i32(load<i8>(source.sides + triangle));
  face.label(triangle, load<u8>(source.openEdges + triangle), side);
  tree.contents |= side === 0 ? HAS_SURFACE : HAS_SOLID;
  const extremes = tree.shellExtremes(load<u32>(source.shellOf + 4 * triangle));
  for (let corner = 0; corner < 3; corner++) {
    const original = source.corner(triangle, corner);
    let vertex = load<u32>(renumbered + 4 * original);
    const fresh = vertex === NO_VERTEX;
    if (fresh) {
      vertex = tree.vertexCount++;
      store<u32>(renumbered + 4 * original, vertex);
      tree.vertex(vertex).setScaled(source.vertex(original), 1 / unit);
    }
    // A vertex that shells share is counted for the first only: extremes must be on the shell, not on its bounds.
    if (fresh || load<u32>(extremes) === NO_VERTEX) extendShell(extremes, vertex);
    face.setCorner(corner, vertex);
    includePoint(supports, tree.k, directions, tree.vertex(vertex), centre);
  }
  return face;
}

function writeSlot(slot: usize, supports: usize, link: u32): void {
  const stride = rowStride(tree.degree);
  const k = tree.k;
  for (let support = 0; support < k; support += 2) {
    store<u32>(slot + support * stride, load<u32>(supports + 4 * support));
    store<u32>(slot + (support + 1) * stride, load<u32>(supports + 4 * support, 4));
  }
  const x = load<f32>(supports) + load<f32>(supports, 4);
  const y = load<f32>(supports, 8) + load<f32>(supports, 12);
  const z = load<f32>(supports, 16) + load<f32>(supports, 20);
  store<u32>(slot + k * stride, link);
  store<f32>(slot + (k + 1) * stride, link === 0 ? 0 : sqrt(x * x + y * y + z * z));
}

/** Writes a node of the plan and all below it, and widens `bounds` to hold them. Returns the link to the node. */
function addNode(index: u32, depth: u32, bounds: usize): u32 {
  const degree = tree.degree;
  const link = TREE_HEADER_BYTES + nodeBytes(degree, tree.k) * (index + 1);
  const supports = bounds + SUPPORTS_BYTES;
  tree.depth = max(tree.depth, depth);
  for (let slot = 0; slot < degree; slot++) {
    const entry = load<u32>(plan + 4 * (degree * index + slot));
    let childLink: u32 = 0;
    clearSupports(supports);
    if (entry & 1)
      childLink = u32(changetype<usize>(addFace(entry >> 1, supports)) - changetype<usize>(tree)) | LEAF_BIT;
    else if (entry !== 0) childLink = addNode(entry >> 1, depth + 1, supports);
    writeSlot(tree.node(link) + slot * slotStride(degree, tree.k), supports, childLink);
    includeSupports(bounds, tree.k, supports);
  }
  return link;
}

function allocateTree(nodeCount: u32, degree: i32, k: i32): void {
  const facesAt = f64(TREE_HEADER_BYTES) + f64(nodeBytes(degree, k)) * f64(nodeCount + 1);
  const verticesAt = facesAt + f64(FACE_BYTES) * f64(source.triangleCount);
  const shellsAt = verticesAt + 24 * f64(source.vertexCount);
  const byteLength = shellsAt + f64(SHELL_BYTES) * f64(source.shellCount);
  tree = changetype<Tree>(allocate(byteLength));
  memory.fill(changetype<usize>(tree), 0, TREE_HEADER_BYTES + nodeBytes(degree, k));
  tree.byteLength = u32(byteLength);
  tree.degree = degree;
  tree.k = k;
  tree.nodeCount = nodeCount;
  tree.shellCount = source.shellCount;
  tree.facesAt = u32(facesAt);
  tree.verticesAt = u32(verticesAt);
  tree.shellsAt = u32(shellsAt);
  tree.contents = source.hasCavity ? HAS_CAVITY : 0;
  tree.unit = unit;
  tree.centre().copy(centre);
  tree.halfSize().copy(halfSize);
  tree.radius = halfSize.length();
  tree.magnitude = max(abs(centre.x) + halfSize.x, max(abs(centre.y) + halfSize.y, abs(centre.z) + halfSize.z));
}

/** `measureSource` must have run. `scratch` needs four bytes a vertex. Returns a new block, which the caller owns. */
export function assembleTree(from: Source, planned: usize, nodeCount: u32, degree: i32, k: i32, scratch: usize): Tree {
  source = from;
  plan = planned;
  renumbered = scratch;
  allocateTree(nodeCount, degree, k);
  memory.fill(renumbered, 0xff, 4 * source.vertexCount);
  memory.fill(tree.shellExtremes(0), 0xff, SHELL_BYTES * source.shellCount);
  directions.fill(k);
  clearSupports(supportsByDepth);
  writeSlot(tree.rootSlot(), supportsByDepth, addNode(0, 1, supportsByDepth));
  return tree;
}
