// A shape's convex pieces, under a binary tree of boxes.

import { convexPieces, type Shape } from "@unclash/core";
import { add, cross, scale, subtract, type Vec3 } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";
import { convexHull } from "@unclash/mesh";
import { type ConvexBody, createConvexHull } from "@unclash/narrowphase";
import { norm } from "./frame.js";

/** Up to this many pieces get their bodies at the start, so that no tick has to wait for one. */
const MOST_PREPARED = 100_000;

export interface Face {
  /** Outward, of length 1. */
  readonly normal: Vec3;
  /** x y z for each, counterclockwise about the normal. */
  readonly corners: Float64Array;
}

export class Piece {
  readonly points: Float64Array;
  #body: ConvexBody | undefined;
  #faces: Face[] | undefined;

  constructor(points: Float64Array) {
    this.points = points;
  }

  body(): ConvexBody {
    this.#body ??= createConvexHull(this.points);
    return this.#body;
  }

  /** A flat piece has one for each side, and a segment or a point is its own, with a zero normal. */
  faces(): readonly Face[] {
    this.#faces ??= facesOf(this.points);
    return this.#faces;
  }

  /** How far the piece reaches along a direction of its own frame. */
  reach(x: number, y: number, z: number): number {
    const { points } = this;
    let most = -Infinity;
    for (let at = 0; at < points.length; at += 3) {
      const height = points[at] * x + points[at + 1] * y + points[at + 2] * z;
      if (height > most) most = height;
    }
    return most;
  }

  dispose(): void {
    this.#body?.dispose();
  }
}

function facesOf(points: Float64Array): Face[] {
  const { positions, faces, dimension } = convexHull(points);
  if (dimension < 2) return [{ normal: [0, 0, 0], corners: Float64Array.from(positions) }];
  return faces.flatMap((face: number[]): Face[] => {
    const corners = face.map((i: number): Vec3 => pointAt(positions, i));
    let area: Vec3 = [0, 0, 0];
    for (let k = 2; k < corners.length; k++) {
      area = add(area, cross(subtract(corners[k - 1], corners[0]), subtract(corners[k], corners[0])));
    }
    return norm(area) > 0 ? [{ normal: scale(area, 1 / norm(area)), corners: Float64Array.from(corners.flat()) }] : [];
  });
}

/** A box in the shape's frame, by its centre and half of its sides. It has a piece or two children. */
export interface PieceNode {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly halfX: number;
  readonly halfY: number;
  readonly halfZ: number;
  readonly radius: number;
  readonly piece: Piece | undefined;
  readonly children: readonly PieceNode[];
}

function nodeAround(points: ArrayLike<number>, piece: Piece | undefined, children: PieceNode[]): PieceNode {
  const low: Vec3 = [Infinity, Infinity, Infinity];
  const high: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < points.length; at++) {
    low[at % 3] = Math.min(low[at % 3], points[at]);
    high[at % 3] = Math.max(high[at % 3], points[at]);
  }
  const half = scale(subtract(high, low), 0.5);
  const [x, y, z] = add(low, half);
  return { x, y, z, halfX: half[0], halfY: half[1], halfZ: half[2], radius: norm(half), piece, children };
}

function join(pieces: readonly Piece[], first: number, count: number): PieceNode {
  if (count === 1) return nodeAround(pieces[first].points, pieces[first], []);
  const lower = count >> 1;
  const children = [join(pieces, first, lower), join(pieces, first + lower, count - lower)];
  const ends = children.flatMap(({ x, y, z, halfX, halfY, halfZ }: PieceNode): number[] => [
    ...[x - halfX, y - halfY, z - halfZ],
    ...[x + halfX, y + halfY, z + halfZ],
  ]);
  return nodeAround(ends, undefined, children);
}

export interface PieceTree {
  readonly shape: Shape;
  readonly pieces: readonly Piece[];
  readonly root: PieceNode;
}

export function pieceTreeOf(shape: Shape): PieceTree {
  const pieces = convexPieces(shape).map((points: Float64Array): Piece => new Piece(points));
  if (pieces.length <= MOST_PREPARED) for (const piece of pieces) piece.body();
  return { shape, pieces, root: join(pieces, 0, pieces.length) };
}

/** How far the furthest corner is from the frame's origin. */
export function radiusOf({ pieces }: PieceTree): number {
  let radius = 0;
  for (const { points } of pieces) {
    for (let at = 0; at < points.length; at += 3) {
      radius = Math.max(radius, norm([points[at], points[at + 1], points[at + 2]]));
    }
  }
  return radius;
}
