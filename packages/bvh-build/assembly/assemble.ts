// The steps that building and loading share. Between the two, the caller writes the faces, their shells and the
// vertices. Everything else in a tree is derived here, so a saved file has no say in it.
import { allocate } from "@unclash/wasm/assembly/host";
import { fitNodes } from "./fit-nodes";
import { centre, halfSize, Source, unit } from "./source";
import {
  FACE_BYTES,
  Face,
  HAS_CAVITY,
  HAS_SOLID,
  HAS_SURFACE,
  nodeBytes,
  SHELL_BYTES,
  TREE_HEADER_BYTES,
  Tree,
} from "./tree";

const NO_VERTEX = u32.MAX_VALUE;

/** The greatest and the least of each word, over a run of faces. */
const mostFace = changetype<Face>(memory.data(FACE_BYTES, 16));
const leastFace = changetype<Face>(memory.data(FACE_BYTES, 16));

/** `measureSource` must have run. Returns a new block with its header, which the caller owns. */
export function allocateTree(source: Source, nodeCount: u32, degree: i32, k: i32): Tree {
  const facesAt = f64(TREE_HEADER_BYTES) + f64(nodeBytes(degree, k)) * f64(nodeCount + 1);
  const verticesAt = facesAt + f64(FACE_BYTES) * f64(source.triangleCount);
  const shellsAt = verticesAt + 24 * f64(source.vertexCount);
  const faceShellBytes = source.shellCount > 1 ? 4 * f64(source.triangleCount) : 0;
  const byteLength = shellsAt + f64(SHELL_BYTES) * f64(source.shellCount) + faceShellBytes;
  const tree = changetype<Tree>(allocate(byteLength));
  memory.fill(changetype<usize>(tree), 0, TREE_HEADER_BYTES + nodeBytes(degree, k));
  tree.byteLength = u32(byteLength);
  tree.degree = degree;
  tree.k = k;
  tree.nodeCount = nodeCount;
  tree.faceCount = source.triangleCount;
  tree.vertexCount = source.vertexCount;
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
  return tree;
}

/** `pair` holds the numbers of the last and the first vertex along an axis, whose `coordinates` are 24 bytes apart. */
function extendAlong(pair: usize, coordinates: usize, vertex: u32): void {
  const coordinate = load<f64>(coordinates + 24 * vertex);
  if (coordinate > load<f64>(coordinates + 24 * load<u32>(pair))) store<u32>(pair, vertex);
  else if (coordinate < load<f64>(coordinates + 24 * load<u32>(pair, 4))) store<u32>(pair, vertex, 4);
}

/** Lets the vertices from `from` up to `end` compete to be a shell's extremes. */
function extend(extremes: usize, vertices: usize, from: u32, end: u32): void {
  // A vertex within the box of those before it cannot win.
  let lowXY = f64x2.splat(Infinity);
  let highXY = f64x2.splat(-Infinity);
  let lowYZ = lowXY;
  let highYZ = highXY;
  for (let vertex = from, at = vertices + 24 * from; vertex < end; vertex++, at += 24) {
    const xy = v128.load(at);
    const yz = v128.load(at, 8);
    const below = v128.or(f64x2.lt(xy, lowXY), f64x2.lt(yz, lowYZ));
    if (!v128.any_true(v128.or(below, v128.or(f64x2.gt(xy, highXY), f64x2.gt(yz, highYZ))))) continue;
    lowXY = f64x2.pmin(lowXY, xy);
    highXY = f64x2.pmax(highXY, xy);
    lowYZ = f64x2.pmin(lowYZ, yz);
    highYZ = f64x2.pmax(highYZ, yz);
    for (let axis = 0; axis < 3; axis++) extendAlong(extremes + 8 * axis, vertices + 8 * axis, vertex);
  }
}

/** Where the faces of one shell that start at `first` end. */
function endOfRun(tree: Tree, first: u32): u32 {
  if (tree.shellCount === 1) return tree.faceCount;
  let end = first + 1;
  while (end < tree.faceCount && tree.shellOfFace(end) === tree.shellOfFace(first)) end++;
  return end;
}

/** A vertex that shells share is counted for the first only: extremes must be on the shell, not on its bounds. */
function describeShells(tree: Tree): void {
  memory.fill(tree.shellExtremes(0), 0xff, SHELL_BYTES * tree.shellCount);
  // Vertices are numbered in the order of their first use, so those from here on are new.
  let fresh: u32 = 0;
  for (let first: u32 = 0, end: u32 = 0; first < tree.faceCount; first = end) {
    end = endOfRun(tree, first);
    // Of the faces' four words: three corners, and a label whose top bits, the side, are 0 only on a surface.
    let most = i32x4.splat(0);
    let least = i32x4.splat(-1);
    const stop = changetype<usize>(tree.face(end));
    for (let at = changetype<usize>(tree.face(first)); at < stop; at += FACE_BYTES) {
      most = i32x4.max_u(most, v128.load(at));
      least = i32x4.min_u(least, v128.load(at));
    }
    v128.store(changetype<usize>(mostFace), most);
    v128.store(changetype<usize>(leastFace), least);
    tree.contents |= (mostFace.side() !== 0 ? HAS_SOLID : 0) | (leastFace.side() === 0 ? HAS_SURFACE : 0);

    const extremes = tree.shellExtremes(tree.shellOfFace(first));
    if (load<u32>(extremes) === NO_VERTEX) {
      for (let extreme = 0; extreme < 6; extreme++) store<u32>(extremes + 4 * extreme, tree.face(first).corner(0));
    }
    const used = max(fresh, 1 + max(mostFace.corner(0), max(mostFace.corner(1), mostFace.corner(2))));
    extend(extremes, changetype<usize>(tree.vertex(0)), fresh, used);
    fresh = used;
  }
}

export function finishTree(tree: Tree, outline: usize, scratch: usize): void {
  describeShells(tree);
  fitNodes(tree, outline, scratch);
}
