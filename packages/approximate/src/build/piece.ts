// A piece is one or more chunks that one volume is to stand for.
import type { Volume } from "@unclash/bv";
import { extremePoints, formOf, furthestFrom, type Plane } from "@unclash/bv/internal";
import { dot, length, subtract, type Vec3 } from "@unclash/math";
import { type Chunk, clipChunk, flipped } from "./chunk.js";
import type { Field } from "./field.js";
import type { Part } from "./parts.js";
import { between, type Sequence } from "./random.js";

/** The furthest from the shape that a search has found a point of some hull. It guides the builder, and bounds nothing. */
export interface Witness {
  readonly point: Vec3;
  readonly excess: number;
}

export interface Piece {
  readonly part: Part;
  readonly chunks: readonly Chunk[];
  readonly extremes: Float64Array;
  readonly witness: Witness;
}

const EXTREME_POINTS = 80;
const CHORDS = 40;
const CLIMBS = 20;
/** A survey resolves no finer than this share of a piece's size. */
const COARSEST = 0.045;

export function joinPoints(lists: readonly Float64Array[]): Float64Array {
  if (lists.length === 1) return lists[0];
  const all = new Float64Array(lists.reduce((sum: number, list: Float64Array): number => sum + list.length, 0));
  let end = 0;
  for (const list of lists) {
    all.set(list, end);
    end += list.length;
  }
  return all;
}

export function pointsOf(chunks: readonly Chunk[]): Float64Array {
  return joinPoints(chunks.map((chunk: Chunk): Float64Array => chunk.points));
}

export function further(field: Field, witness: Witness, point: Vec3): Witness {
  const excess = field.excessAt(point, witness.excess);
  return excess > witness.excess ? { point, excess } : witness;
}

/** Tries chords from the first points to the second. */
export function searchChords(
  field: Field,
  random: Sequence,
  [from, to]: readonly Float64Array[],
  start: Witness,
  count: number = CHORDS,
): Witness {
  let witness = start;
  for (let k = 0; k < count; k++) {
    // Long chords mostly run deep inside a solid. Short ones lie on the hull, where its excess shows.
    const first = random.pointOf(from);
    let second = random.pointOf(to);
    for (let tries = 2 * (k % 4); tries > 0; tries--) {
      const other = random.pointOf(to);
      const [away, former] = [subtract(other, first), subtract(second, first)];
      if (dot(away, away) > 0 && dot(away, away) < dot(former, former)) second = other;
    }
    witness = further(field, witness, between(first, second, 0.2 + 0.6 * random.next()));
  }
  return witness;
}

/** Steps towards the points, ever more finely, which never leaves their hull. */
export function climb(field: Field, random: Sequence, points: Float64Array, start: Witness): Witness {
  let witness = start;
  for (let k = 0; k < CLIMBS; k++) {
    witness = further(field, witness, between(witness.point, random.pointOf(points), 0.35 * 0.89 ** k));
  }
  return witness;
}

/** Chords can miss a hollow altogether. This cannot miss one much deeper than `resolution`, but costs far more. */
export function survey(
  field: Field,
  random: Sequence,
  points: Float64Array,
  start: Witness,
  resolution: number,
): Witness {
  const hull: Volume = { kind: "hull", points };
  const point = field.surveyWorst(
    hull,
    Math.max(1.3 * resolution, 1.3 * start.excess, COARSEST * length(formOf(hull).half)),
  );
  const found = point ? further(field, start, point) : start;
  // The point may lie a little outside the hull. If that is most of its excess, no cut would ever remove it.
  const isReal = found !== start && found.excess > 3 * furthestFrom(hull, Float64Array.from(found.point));
  return isReal ? climb(field, random, points, found) : start;
}

export function outlineOf(points: Float64Array): Float64Array {
  return extremePoints(points, EXTREME_POINTS);
}

export function makePiece(part: Part, chunks: readonly Chunk[], random: Sequence): Piece {
  const extremes = outlineOf(pointsOf(chunks));
  const start = { point: random.pointOf(extremes), excess: 1e-6 };
  const rough = searchChords(part.field, random, [extremes, extremes], start);
  return { part, chunks, extremes, witness: climb(part.field, random, extremes, rough) };
}

/** Two pieces, or one if the plane misses. */
export function splitPiece({ part, chunks }: Piece, plane: Plane, random: Sequence): Piece[] {
  return [plane, flipped(plane)].flatMap((side: Plane): Piece[] => {
    const kept = chunks.flatMap((chunk: Chunk): Chunk | [] => clipChunk(chunk, side, part.field, part.rounding) ?? []);
    return kept.length > 0 ? [makePiece(part, kept, random)] : [];
  });
}
