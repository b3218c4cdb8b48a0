// Finds the pieces of two objects that are near each other. Its tree is split only where a search goes.
import { Box3, Vector3 } from "three";
import type { Piece } from "./piece.js";

export class Cluster {
  readonly pieces: readonly Piece[];
  readonly box: Box3 = new Box3();
  readonly size: number;
  #halves: [Cluster, Cluster] | undefined;

  constructor(pieces: readonly Piece[]) {
    this.pieces = pieces;
    for (const { box } of pieces) this.box.union(box);
    this.size = pieces.length > 1 ? this.box.min.distanceTo(this.box.max) : -1;
  }

  get halves(): [Cluster, Cluster] {
    this.#halves ??= this.#split();
    return this.#halves;
  }

  #split(): [Cluster, Cluster] {
    const { pieces } = this;
    const { x, y, z } = this.box.getSize(new Vector3());
    const axis = x >= y && x >= z ? "x" : y >= z ? "y" : "z";
    const place = ({ box }: { box: Box3 }): number => box.min[axis] + box.max[axis];
    let sides: Piece[][] = [[], []];
    for (const piece of pieces) sides[Number(place(piece) > place(this))].push(piece);
    if (Math.min(sides[0].length, sides[1].length) < pieces.length / 8) {
      const sorted = pieces.toSorted((p: Piece, q: Piece): number => place(p) - place(q));
      sides = [sorted.slice(0, pieces.length >> 1), sorted.slice(pieces.length >> 1)];
    }
    return [new Cluster(sides[0]), new Cluster(sides[1])];
  }
}

export interface Search {
  /** Pairs whose boxes are further apart are passed over. The visitor may lower it; below 0 the search ends. */
  reach: number;
  /** Moves all of A. */
  readonly offset?: Vector3;
}

function gapBetween(a: Box3, b: Box3, offset: Vector3 | undefined): number {
  const along = (axis: "x" | "y" | "z"): number => {
    const shift = offset?.[axis] ?? 0;
    return Math.max(0, a.min[axis] + shift - b.max[axis], b.min[axis] - a.max[axis] - shift);
  };
  return Math.hypot(along("x"), along("y"), along("z"));
}

/** Visits every pair within reach, the nearer ones tending to come first. */
export function visitNearPairs(a: Cluster, b: Cluster, search: Search, visit: (a: Piece, b: Piece) => void): void {
  const gapOf = ([first, second]: Cluster[]): number => gapBetween(first.box, second.box, search.offset);
  const descend = (pair: Cluster[], gap: number): void => {
    if (gap > search.reach) return;
    const [first, second] = pair;
    if (first.pieces.length === 1 && second.pieces.length === 1) {
      visit(first.pieces[0], second.pieces[0]);
      return;
    }
    const pairs =
      first.size > second.size
        ? first.halves.map((half: Cluster): Cluster[] => [half, second])
        : second.halves.map((half: Cluster): Cluster[] => [first, half]);
    const gaps = pairs.map(gapOf);
    const nearer = Number(gaps[1] < gaps[0]);
    descend(pairs[nearer], gaps[nearer]);
    descend(pairs[1 - nearer], gaps[1 - nearer]);
  };
  if (a.pieces.length > 0 && b.pieces.length > 0) descend([a, b], gapOf([a, b]));
}
