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

/** `pair` holds the numbers of the last and the first vertex along an axis, whose `coordinates` are 24 apart. @inline */
function extendAlong(pair: usize, coordinates: usize, vertex: u32): void {
  const coordinate = load<f64>(coordinates + 24 * vertex);
  if (coordinate > load<f64>(coordinates + 24 * load<u32>(pair))) store<u32>(pair, vertex);
  if (coordinate < load<f64>(coordinates + 24 * load<u32>(pair, 4))) store<u32>(pair, vertex, 4);
}

/** A vertex that shells share is counted for the first only: extremes must be on the shell, not on its bounds. */
function describeShells(tree: Tree): void {
  memory.fill(tree.shellExtremes(0), 0xff, SHELL_BYTES * tree.shellCount);
  const vertices = changetype<usize>(tree.vertex(0));
  const faces = changetype<usize>(tree.face(0));
  const faceCount = tree.faceCount;
  const onlyShell = tree.shellCount === 1 ? tree.shellExtremes(0) : 0;
  let contents = tree.contents;
  // Vertices are numbered in the order of their first use, so those from here on are new.
  let fresh: u32 = 0;
  for (let index: u32 = 0; index < faceCount; index++) {
    const face = changetype<Face>(faces + FACE_BYTES * index);
    const extremes = onlyShell !== 0 ? onlyShell : tree.shellExtremes(tree.shellOfFace(index));
    contents |= face.side() === 0 ? HAS_SURFACE : HAS_SOLID;
    if (load<u32>(extremes) === NO_VERTEX) {
      for (let extreme = 0; extreme < 6; extreme++) store<u32>(extremes + 4 * extreme, face.corner(0));
    }
    for (const last = max(face.corner(0), max(face.corner(1), face.corner(2))); fresh <= last; fresh++) {
      extendAlong(extremes, vertices, fresh);
      extendAlong(extremes + 8, vertices + 8, fresh);
      extendAlong(extremes + 16, vertices + 16, fresh);
    }
  }
  tree.contents = contents;
}

export function finishTree(tree: Tree, outline: usize): void {
  describeShells(tree);
  fitNodes(tree, outline);
}
