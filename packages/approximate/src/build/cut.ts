// Where to cut a piece. A chord between two of its points that strays from the shape shows that they do not belong
// in one convex volume. The best plane parts the most such pairs, and the fewest of the others.

import { extentAlong, meanOf, type Plane, principalAxes } from "@unclash/bv/internal";
import { add, dot, length, scale, subtract, unit, type Vec3 } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";
import type { Chunk } from "./chunk.js";
import type { Piece } from "./piece.js";
import { between, type Sequence } from "./random.js";

interface Chord {
  readonly from: Vec3;
  readonly to: Vec3;
  readonly probe: Vec3;
  /** What parting its ends is worth. */
  weight: number;
}

interface Cut extends Plane {
  readonly score: number;
}

const SAMPLES = 96;
const CHORDS = 160;
const BINS = 96;
const FACE_PLANES = 12;
const RANDOM_DIRECTIONS = 10;
const REFINEMENTS = 24;
/** The cost of parting all chords that stay in the shape, against a gain of 1 for all that stray. */
const SPLINTERING = 0.25;
/** Cuts along faces leave flat walls, which cheap volumes fit. */
const FACE_BONUS = 1.08;
/** The least of a piece's width that a cut along a buried face must take off. */
const BURIED_SHARE = 0.03;

/** Points of the faces: spread by area, and then crowded about the witness. */
function samplePoints({ chunks, witness }: Piece, random: Sequence): [even: Vec3[], near: Vec3[]] {
  const count = chunks.reduce((sum: number, chunk: Chunk): number => sum + chunk.triangles.length / 4, 0);
  const sums = [new Float64Array(count), new Float64Array(count)];
  const [x, y, z] = witness.point;
  let [index, area, nearness] = [0, 0, 0];
  for (const { points: p, triangles } of chunks) {
    for (let at = 0; at < triangles.length; at += 4, index++) {
      const [a, b, c] = [3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2]];
      const [ux, uy, uz] = [p[b] - p[a], p[b + 1] - p[a + 1], p[b + 2] - p[a + 2]];
      const [vx, vy, vz] = [p[c] - p[a], p[c + 1] - p[a + 1], p[c + 2] - p[a + 2]];
      const size = Math.sqrt((uy * vz - uz * vy) ** 2 + (uz * vx - ux * vz) ** 2 + (ux * vy - uy * vx) ** 2) + 1e-30;
      const away = (p[a] - x) ** 2 + (p[a + 1] - y) ** 2 + (p[a + 2] - z) ** 2 + 4 * witness.excess ** 2 + size;
      sums[0][index] = area += size;
      sums[1][index] = nearness += size / (away * away);
    }
  }
  const draw = (running: Float64Array): Vec3[] => {
    const drawn: Vec3[] = [];
    let [next, which, first] = [0, 0, 0];
    for (let k = 0; k < SAMPLES && count > 0; k++) {
      const goal = ((k + random.next()) / SAMPLES) * running[count - 1];
      while (next < count - 1 && running[next] < goal) next++;
      while (next - first >= chunks[which].triangles.length / 4) first += chunks[which++].triangles.length / 4;
      const { points, triangles } = chunks[which];
      const corner = (j: number): Vec3 => pointAt(points, triangles[4 * (next - first) + j]);
      drawn.push(between(corner(0), between(corner(1), corner(2), random.next()), Math.sqrt(random.next())));
    }
    return drawn;
  };
  return [draw(sums[0]), draw(sums[1])];
}

/** The worst first. Empty if none strays. */
function drawChords(piece: Piece, random: Sequence): Chord[] {
  const [even, near] = samplePoints(piece, random);
  const end = (): Vec3 => {
    const source = [even, near, []][random.below(3)];
    return source.length > 0 ? source[random.below(source.length)] : random.pointOf(piece.extremes);
  };
  const slight = 0.15 * piece.witness.excess;
  const chords = Array.from({ length: CHORDS }, (): Chord => {
    const [from, to] = [end(), end()];
    const probe = between(from, to, 0.2 + 0.6 * random.next());
    return { from, to, probe, weight: Math.max(0, piece.part.field.excessAt(probe, slight) - slight) };
  });
  const total = chords.reduce((sum: number, chord: Chord): number => sum + chord.weight, 0);
  if (total === 0) return [];
  for (const chord of chords) chord.weight = chord.weight > 0 ? chord.weight / total : -SPLINTERING / CHORDS;
  return chords.sort((a: Chord, b: Chord): number => b.weight - a.weight);
}

function scoreOf(chords: readonly Chord[], { normal, offset }: Plane): number {
  let score = 0;
  for (const { from, to, weight } of chords)
    if (dot(normal, from) > offset !== dot(normal, to) > offset) score += weight;
  return score;
}

function bestCutAlong(chords: readonly Chord[], extremes: Float64Array, normal: Vec3): Cut {
  const [low, high] = extentAlong(extremes, normal);
  const step = (high - low) / BINS + 1e-300;
  const [x, y, z] = normal;
  const binOf = (p: Vec3): number => Math.max(0, Math.min(BINS - 1, (x * p[0] + y * p[1] + z * p[2] - low) / step)) | 0;
  const changes = new Float64Array(BINS);
  for (const { from, to, weight } of chords) {
    const a = binOf(from);
    const b = binOf(to);
    changes[Math.min(a, b)] += weight;
    changes[Math.max(a, b)] -= weight;
  }
  let [running, score, first, last] = [0, -Infinity, 0, 0];
  for (let bin = 0; bin < BINS - 1; bin++) {
    running += changes[bin];
    if (running > score + 1e-9) [score, first, last] = [running, bin, bin];
    else if (last === bin - 1 && running > score - 1e-9) last = bin;
  }
  return { normal, offset: low + step * ((first + last) / 2 + 1), score };
}

export function halvingPlane({ extremes }: Piece): Plane {
  const [normal] = principalAxes(extremes);
  const [low, high] = extentAlong(extremes, normal);
  return { normal, offset: (low + high) / 2 };
}

/**
 * A face that is buried in the solid, as where two shells cross, makes no hollow, yet stops an inner volume. So a piece
 * that has one through its middle is cut along it.
 */
export function buriedPlane({ part, extremes }: Piece): Plane | undefined {
  const middle = meanOf(extremes);
  const face = part.field.planeNear(middle);
  if (!face) return undefined;
  const [low, high] = extentAlong(extremes, face.normal);
  const beyond = face.offset - low;
  if (!(Math.min(beyond, high - face.offset) > BURIED_SHARE * (high - low) + part.clearance)) return undefined;
  const behind = add(middle, scale(face.normal, face.offset - dot(face.normal, middle) - beyond / 4));
  return part.field.depthAt(behind) > beyond / 8 && part.field.depthAt(middle) > 0 ? face : undefined;
}

export function cuttingPlane(piece: Piece, random: Sequence): Plane {
  const chords = drawChords(piece, random);
  if (chords.length === 0) {
    const { normal } = halvingPlane(piece);
    const [low, high] = extentAlong(piece.extremes, normal);
    const margin = (high - low) / 8;
    return { normal, offset: Math.max(low + margin, Math.min(high - margin, dot(normal, piece.witness.point))) };
  }
  let best: Cut = { ...halvingPlane(piece), score: 0 };
  const offerDirection = (direction: Vec3): void => {
    if (!(length(direction) > 0)) return;
    const cut = bestCutAlong(chords, piece.extremes, unit(direction));
    if (cut.score > best.score) best = cut;
  };
  for (const axis of principalAxes(piece.extremes)) offerDirection(axis);
  for (let k = 0; k < RANDOM_DIRECTIONS; k++) offerDirection(random.offset(1));
  const faces: Plane[] = [];
  for (const { from, to, probe } of chords.slice(0, FACE_PLANES)) {
    offerDirection(subtract(to, from));
    const face = piece.part.field.planeNear(probe);
    if (!face) continue;
    offerDirection(face.normal);
    faces.push({ normal: face.normal, offset: face.offset + piece.part.clearance });
  }
  for (let k = 0; k < REFINEMENTS; k++) offerDirection(add(best.normal, random.offset(0.4 * 0.9 ** k)));
  for (const face of faces) {
    const score = FACE_BONUS * scoreOf(chords, face);
    if (score > best.score) best = { ...face, score };
  }
  return best;
}
