import { piecesOf } from "@unclash/bvh-build";
import { Shape } from "./shape.js";

/**
 * x y z for the corners of each convex piece of a shape, in its own frame. The pieces' hulls cover the shape's boundary
 * and lie in the shape: a piece of an open surface is flat, and a convex shape is one piece. Each half of the list, and
 * of its halves, lies together in space. A curved primitive has no corners, and is refused.
 */
export function convexPieces(shape: Shape): Float64Array[] {
  const geometry = Shape.geometryOf(shape);
  if (geometry.primitive) {
    return [Float64Array.from((geometry.vertexCount > 0 ? geometry.body() : geometry).toMesh().positions)];
  }
  const pieces = piecesOf(geometry.tree());
  return Array.from(
    { length: pieces.pieceCount },
    (_: unknown, piece: number): Float64Array => pieces.verticesOf(piece),
  );
}
