// From pieces to leaves: fit every kind, cut again where none is good enough, and keep the most economical.
import { measureVolume, type Volume, type VolumeKind } from "@unclash/bv";
import { boxAround, type Plane, WORLD_AXES } from "@unclash/bv/internal";
import { length } from "@unclash/math";
import { buriedPlane, cuttingPlane, halvingPlane } from "./cut.js";
import { leastBy, rankBy } from "./decompose.js";
import { type Piece, splitPiece } from "./piece.js";
import type { Sequence } from "./random.js";

export interface Candidate {
  readonly volume: Volume;
  /** Of its error, by sampling. */
  readonly estimate: number;
}

/** Makes outer or inner volumes. */
export interface Fitter {
  /** None for a piece that has no inside, in an inner approximation. */
  candidates(piece: Piece): Candidate[];
  /** A true bound on the volume's error, which need not be below `enough`. Infinity if it would exceed `hopeless`. */
  prove(piece: Piece, volume: Volume, enough: number, hopeless: number): number;
}

export interface Leaf {
  readonly piece: Piece;
  readonly candidates: readonly Candidate[];
  /** The best estimate, and once there is a volume, the bound for that. */
  error: number;
  volume?: Volume;
}

export interface Aim {
  readonly inner: boolean;
  readonly maxLeaves: number;
  /** The error that was asked for. Without one, the aim is the least that the leaves allow. */
  readonly error: number | undefined;
  /** Cutting stops at this estimate. */
  readonly enough: number;
}

interface Goal {
  readonly most: number;
  readonly enough: number;
  readonly allowance: number;
}

/** How much tighter than a sphere each kind must be to earn its bytes and its slower tests. */
const PRICES: Readonly<Record<VolumeKind, number>> = {
  sphere: 1,
  aabb: 1.02,
  obb: 1.05,
  cylinder: 1.1,
  prism: 1.2,
  dop: 1.35,
  hull: 1.5,
};
/** A cheaper kind may raise the whole error by this factor. */
const LENIENCE = 1.15;
/** The share of the leaves to use before any is proven. The rest are for those whose estimates turn out too low. */
const FIRST_SHARE = 0.91;
const MAX_ROUNDS = 8;
const OTHER_CUTS = 3;

/** What a volume costs in queries: its price times its bulk, with a skin so that flat ones have some. */
export function costOf(volume: Volume, skin: number, inner: boolean = false): number {
  const size = measureVolume(volume);
  return PRICES[volume.kind] * (size.volume + skin * size.area + skin ** 3) ** (inner ? -1 : 1);
}

function makeLeaf(piece: Piece, fitter: Fitter): Leaf {
  const candidates = fitter.candidates(piece);
  const estimates = candidates.map((candidate: Candidate): number => candidate.estimate);
  const error = candidates.length > 0 ? Math.min(...estimates) : length(boxAround(piece.extremes, WORLD_AXES).half);
  return { piece, candidates, error };
}

function worstOf(leaves: readonly Leaf[]): number {
  return Math.max(...leaves.map((leaf: Leaf): number => leaf.error));
}

function cutLeaf({ piece, error }: Leaf, fitter: Fitter, { inner }: Aim, random: Sequence): Leaf[] {
  const along = (plane: Plane): Leaf[] =>
    splitPiece(piece, plane, random).map((half: Piece): Leaf => makeLeaf(half, fitter));
  const isConcave = piece.witness.excess > (inner ? 0.1 : 0.4) * error;
  let best = along(isConcave ? cuttingPlane(piece, random) : (inner && buriedPlane(piece)) || halvingPlane(piece));
  // A half may be two lumps far apart, of which an inner volume reaches only one. Then the cut has done harm.
  for (let k = 0; inner && isConcave && k < OTHER_CUTS && worstOf(best) > error; k++) {
    best = leastBy([best, along(k === 0 ? halvingPlane(piece) : cuttingPlane(piece, random))], worstOf);
  }
  return best;
}

/** Cuts the worst leaf until all are within `allowance`, or their estimates within `enough`, or there are `most`. */
function cutWorst(leaves: Leaf[], fitter: Fitter, aim: Aim, goal: Goal, random: Sequence): void {
  const urgency = ({ error, volume }: Leaf): number => error / (volume ? goal.allowance : goal.enough);
  for (let tries = 0; leaves.length < goal.most && tries < 2 * goal.most; tries++) {
    const worst = leastBy(leaves, (leaf: Leaf): number => -urgency(leaf));
    if (urgency(worst) <= 1) return;
    leaves.splice(leaves.indexOf(worst), 1, ...cutLeaf(worst, fitter, aim, random));
  }
}

/** Gives each new leaf the cheapest volume that is proven to be within the allowance, or failing that the tightest. */
function chooseVolumes(leaves: readonly Leaf[], fitter: Fitter, aim: Aim, allowance: number): void {
  // No proof need be finer than the worst so far.
  let enough = Math.min(allowance, aim.enough) / 3;
  for (const leaf of rankBy(leaves, (own: Leaf): number => -own.error)) {
    const tightest = leastBy(leaf.candidates, (candidate: Candidate): number => candidate.estimate);
    if (tightest && !leaf.volume) {
      // One hard piece is no reason to give all the others a poor volume.
      const limit = Math.min(allowance / 1.05, Math.max(aim.error ?? 2 * aim.enough, 2 * tightest.estimate));
      const likely = leaf.candidates.filter(({ estimate }: Candidate): boolean => estimate <= limit);
      const tries = rankBy(likely, ({ volume }: Candidate): number => costOf(volume, allowance, aim.inner));
      for (const [k, { volume, estimate }] of [...tries, tightest].entries()) {
        const hopeless = k < tries.length ? allowance : Infinity;
        leaf.error = fitter.prove(leaf.piece, volume, Math.max(enough, estimate), hopeless);
        leaf.volume = volume;
        if (leaf.error <= hopeless) break;
      }
    }
    enough = Math.max(enough, Math.min(allowance, leaf.error) / 1.01);
  }
}

export function makeLeaves(pieces: readonly Piece[], fitter: Fitter, aim: Aim, random: Sequence): Leaf[] {
  const leaves = pieces.map((piece: Piece): Leaf => makeLeaf(piece, fitter));
  cutWorst(
    leaves,
    fitter,
    aim,
    { most: Math.ceil(FIRST_SHARE * aim.maxLeaves), enough: aim.enough, allowance: Infinity },
    random,
  );
  const reached = Math.max(worstOf(leaves), aim.enough);
  const isInSight = aim.error !== undefined && reached <= 1.5 * aim.error;
  const allowance = isInSight ? (aim.error as number) : LENIENCE * reached;
  const goal = { most: aim.maxLeaves, enough: isInSight ? aim.enough : reached, allowance };
  for (let round = 1; ; round++) {
    chooseVolumes(leaves, fitter, aim, allowance);
    if (round === MAX_ROUNDS || leaves.length >= aim.maxLeaves || worstOf(leaves) <= allowance) return leaves;
    cutWorst(leaves, fitter, aim, goal, random);
  }
}
