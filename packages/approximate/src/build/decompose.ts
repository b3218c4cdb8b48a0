// Nearly convex pieces: cut finer than is needed, then join from the bottom up whatever can share a hull. Joining
// undoes the cuts that went through a natural part on their way to something else.
import { boxAround, extentAlong, WORLD_AXES } from "@unclash/bv/internal";
import { length, subtract, type Vec3 } from "@unclash/math";
import { cuttingPlane } from "./cut.js";
import type { Part } from "./parts.js";
import {
  climb,
  joinPoints,
  makePiece,
  outlineOf,
  type Piece,
  searchChords,
  splitPiece,
  survey,
  type Witness,
} from "./piece.js";
import type { Sequence } from "./random.js";

/** Two pieces that might be joined. Its witness is sought with more care each time that it looks the best. */
interface Join {
  readonly a: Piece;
  readonly b: Piece;
  witness: Witness;
  searches: number;
}

/** How many pieces are cut for each that is wanted, and how many more. */
const OVERCUT = 1.5;
const EXTRA_CUTS = 56;
const NEARBY = 24;
const NEIGHBOURS = 7;
const FIRST_CHORDS = 4;

export function leastBy<Item>(items: readonly Item[], cost: (item: Item) => number): Item {
  let [best, least] = [items[0], Infinity];
  for (const item of items) {
    const value = cost(item);
    if (value < least) [best, least] = [item, value];
  }
  return best;
}

/** The `count` items of least cost, cheapest first. */
export function rankBy<Item>(items: readonly Item[], cost: (item: Item) => number, count: number = Infinity): Item[] {
  const ranked: [Item, number][] = [];
  for (const item of items) {
    const value = cost(item);
    let at = ranked.length;
    while (at > 0 && ranked[at - 1][1] > value) at--;
    if (at < count && ranked.splice(at, 0, [item, value]) && ranked.length > count) ranked.pop();
  }
  return ranked.map(([item]: [Item, number]): Item => item);
}

function cutFinely(parts: readonly Part[], most: number, enough: number, random: Sequence): Piece[] {
  const pieces = parts.map((part: Part): Piece => makePiece(part, [part.whole], random));
  const surveyed = new Set<Piece>();
  for (let tries = 0; tries < 2 * most; tries++) {
    const worst = leastBy(pieces, (piece: Piece): number => -piece.witness.excess);
    const level = Math.max(enough, worst.witness.excess);
    // Before the cuts run out, look for the hollows that chords have missed.
    const isLate = level === enough || pieces.length >= 0.8 * most;
    const doubtful = isLate ? pieces.filter((piece: Piece): boolean => !surveyed.has(piece)) : [];
    for (const piece of doubtful) {
      const witness = survey(piece.part.field, random, piece.extremes, piece.witness, level);
      const checked = { ...piece, witness };
      pieces[pieces.indexOf(piece)] = checked;
      surveyed.add(checked);
    }
    if (doubtful.length > 0) continue;
    if (level === enough || pieces.length >= most) break;
    pieces.splice(pieces.indexOf(worst), 1, ...splitPiece(worst, cuttingPlane(worst, random), random));
  }
  return pieces;
}

class Neighbourhood {
  readonly #boxes: Map<Piece, { centre: Vec3; half: Vec3 }> = new Map();

  get pieces(): Piece[] {
    return [...this.#boxes.keys()];
  }

  add(piece: Piece): void {
    this.#boxes.set(piece, boxAround(piece.extremes, WORLD_AXES));
  }

  remove(piece: Piece): void {
    this.#boxes.delete(piece);
  }

  /** The pieces of the same part with the least gap to this one: roughly by their boxes, then along the line between. */
  around(piece: Piece): Piece[] {
    const own = boxAround(piece.extremes, WORLD_AXES);
    const boxOf = (other: Piece): typeof own => this.#boxes.get(other) ?? own;
    const boxGap = (other: Piece): number => {
      const { centre, half } = boxOf(other);
      const along = (k: number): number => Math.abs(centre[k] - own.centre[k]) - half[k] - own.half[k];
      return Math.max(along(0), along(1), along(2));
    };
    const lineGap = (other: Piece): number => {
      const line = subtract(boxOf(other).centre, own.centre);
      return (extentAlong(other.extremes, line)[0] - extentAlong(piece.extremes, line)[1]) / (length(line) + 1e-30);
    };
    const others = this.pieces.filter((other: Piece): boolean => other !== piece && other.part === piece.part);
    return rankBy(rankBy(others, boxGap, NEARBY), lineGap, NEIGHBOURS);
  }
}

function joinUp(pieces: readonly Piece[], most: number, enough: number, random: Sequence): Piece[] {
  const live = new Neighbourhood();
  for (const piece of pieces) live.add(piece);
  let joins: Join[] = [];
  const propose = (a: Piece): void => {
    const known = new Set(joins.filter((join: Join): boolean => join.b === a).map((join: Join): Piece => join.a));
    for (const b of live.around(a)) {
      if (known.has(b)) continue;
      const start = a.witness.excess > b.witness.excess ? a.witness : b.witness;
      const witness = searchChords(a.part.field, random, [a.extremes, b.extremes], start, FIRST_CHORDS);
      joins.push({ a, b, witness, searches: 0 });
    }
  };
  let level = Math.max(enough, ...pieces.map((piece: Piece): number => piece.witness.excess));
  for (let count = pieces.length, isFresh = false; ; ) {
    if (joins.length === 0) {
      if (isFresh) break;
      for (const piece of live.pieces) propose(piece);
      isFresh = true;
      continue;
    }
    const join = leastBy(joins, ({ witness }: Join): number => witness.excess);
    const { a, b, witness } = join;
    if (count <= most && witness.excess > level) break;
    const both = joinPoints([a.extremes, b.extremes]);
    if (join.searches++ === 0) {
      const rough = searchChords(a.part.field, random, [a.extremes, b.extremes], witness);
      join.witness = climb(a.part.field, random, both, rough);
      continue;
    }
    const extremes = outlineOf(both);
    if (join.searches === 2) {
      join.witness = survey(a.part.field, random, extremes, witness, level);
      continue;
    }
    const joined = { part: a.part, chunks: [...a.chunks, ...b.chunks], extremes, witness };
    joins = joins.filter((other: Join): boolean => other.a !== a && other.a !== b && other.b !== a && other.b !== b);
    live.remove(a);
    live.remove(b);
    live.add(joined);
    isFresh = joins.length === 0;
    propose(joined);
    level = Math.max(level, witness.excess);
    count--;
  }
  return live.pieces;
}

/** At most `most` pieces, and no more than it takes for their hulls to seem within `enough` of the shape. */
export function decompose(parts: readonly Part[], most: number, enough: number, random: Sequence): Piece[] {
  const finest = most === parts.length ? most : Math.ceil(OVERCUT * most) + Math.min(EXTRA_CUTS, 4 * most);
  return joinUp(cutFinely(parts, finest, 0.6 * enough, random), most, enough, random);
}
