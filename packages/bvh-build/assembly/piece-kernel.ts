// The kernel that cuts a tree's mesh into convex pieces, and reads them back for tools.
import { VEC3_BYTES, vec3At } from "@unclash/math/assembly/vec3";
import { linkFaces } from "./piece-faces";
import { growPieces } from "./piece-growth";
import { blockBytes, writeBlock } from "./piece-hierarchy";
import { resetWalks, visitCount } from "./piece-inside";
import { findPolygons } from "./piece-polygons";
import { findConvexCorners, gatherAllRegions } from "./piece-regions";
import { draftAt, faceGroups, layOutWork } from "./piece-work";
import { Pieces } from "./pieces";
import { Tree } from "./tree";

let pieceCount: u32 = 0;

export function workspaceBytes(tree: usize): f64 {
  return layOutWork(tree, 0);
}

function draftWholeMesh(faceCount: u32): void {
  const draft = draftAt(0);
  draft.firstVertex = 0;
  draft.vertexCount = findConvexCorners();
  draft.triangleCount = faceCount;
  draft.dimension = 3;
  draft.onSolid = true;
  memory.fill(changetype<usize>(faceGroups), 0, 4 * faceCount);
}

/** Returns the size of the block. The workspace must last until `writePieces`. */
export function decompose(tree: usize, workspace: usize, isConvex: bool): f64 {
  layOutWork(tree, workspace);
  resetWalks();
  linkFaces();
  gatherAllRegions();
  if (isConvex) draftWholeMesh(changetype<Tree>(tree).faceCount);
  pieceCount = isConvex ? 1 : growPieces(findPolygons());
  return blockBytes(pieceCount);
}

export function writePieces(address: usize): void {
  const pieces = changetype<Pieces>(address);
  writeBlock(pieces, pieceCount);
  pieces.visitCount = visitCount;
}

/** Writes each triangle's side as a byte, in the caller's order. */
export function extractSides(out: usize, address: usize): void {
  const tree = changetype<Tree>(address);
  for (let index: u32 = 0; index < tree.faceCount; index++) {
    store<i8>(out + tree.face(index).id(), tree.face(index).side());
  }
}

/** Writes each triangle's piece as a u32, in the caller's order. */
export function extractTrianglePieces(out: usize, address: usize, pieces: usize): void {
  const tree = changetype<Tree>(address);
  for (let index: u32 = 0; index < tree.faceCount; index++) {
    store<u32>(out + 4 * tree.face(index).id(), changetype<Pieces>(pieces).pieceOfFace(index));
  }
}

export function piecesInNode(pieces: usize, node: u32): u32 {
  return changetype<Pieces>(pieces).node(node).pieceCount;
}

export function hullPointCount(address: usize, node: u32): u32 {
  const pieces = changetype<Pieces>(address);
  return pieces.hullPointCount(pieces.node(node));
}

/** Writes the points of a node's hull in the mesh's own coordinates. */
export function extractHull(out: usize, treeAddress: usize, address: usize, node: u32): void {
  const tree = changetype<Tree>(treeAddress);
  const pieces = changetype<Pieces>(address);
  for (let index: u32 = 0; index < hullPointCount(address, node); index++) {
    const point = vec3At(out + VEC3_BYTES * index);
    pieces.readHullPoint(point, tree, pieces.node(node), index);
    point.setScaled(point, tree.unit);
  }
}
