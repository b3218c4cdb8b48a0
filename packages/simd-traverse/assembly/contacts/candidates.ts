// The contacts found so far, before they are sorted into patches, and the limits that they must meet.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Transform } from "@unclash/math/assembly/transform";
import { greater, Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { Ridge } from "./features";
import { Party, PlacedFace, PlacedRidge, partyA, partyB } from "./party";
import { forgetProof } from "./proof";

/** src/contacts.ts reads these records. */
const CANDIDATE_BYTES = 96;
/** The sine of the angle by which a sunk corner may miss its normal, and still show a way out. */
const MAX_LEAN: f64 = 0.25;

@unmanaged
export class Candidate {
  labelA: f64;
  labelB: f64;
  distance: f64;
  /** 1 where no contact beside it can be a shorter way out, and otherwise 0. */
  firm: f64;
  /** 1 where the body goes on much deeper beside it, so that it is no way out, and otherwise 0. */
  leaning: f64;
  /** How far the point has slipped past the end of the face that it is measured against. */
  slip: f64;

  /** @inline */
  pointB(): Vec3 {
    return vec3At(changetype<usize>(this) + 48);
  }

  /** @inline */
  normal(): Vec3 {
    return vec3At(changetype<usize>(this) + 72);
  }
}

export const candidates = changetype<List>(memory.data(LIST_BYTES, 4));

/** In the working frame: how thick touching is, the greatest distance of a contact, and the greatest depth in this loop. */
export let tolerance: f64 = 0;
export let reach: f64 = 0;
export let deepest: f64 = 0;
/** More than float32 leaves flat faces uneven by. A point this far from a contact shows whether it is buried. */
export let probeStep: f64 = 0;

const TRIED_BITS = 11;
const tried = memory.data(16 << TRIED_BITS, 16);
let round: u32 = 0;

const probe = changetype<Vec3>(memory.data(24, 8));
const foot = changetype<Vec3>(memory.data(24, 8));
const onFace = changetype<Vec3>(memory.data(24, 8));
const bulk = changetype<Vec3>(memory.data(24, 8));
const inward = changetype<Vec3>(memory.data(24, 8));

/** @inline */
export function candidateAt(index: u32): Candidate {
  return changetype<Candidate>(candidates.at(index, CANDIDATE_BYTES));
}

/** Puts the last candidate in its place. */
export function removeCandidate(index: u32): void {
  const last = candidateAt(candidates.length - 1);
  memory.copy(changetype<usize>(candidateAt(index)), changetype<usize>(last), CANDIDATE_BYTES);
  candidates.length--;
}

/** `size` is the diagonal of the smaller body, and `rounding` that of the coordinates. */
export function startCandidates(margin: f64, size: f64, rounding: f64): void {
  tolerance = greater(1e-10 * size, rounding);
  probeStep = greater(1e-7 * size, 100 * rounding);
  reach = margin + tolerance;
  candidates.length = 0;
  forgetProof();
  startLoop();
}

/** @inline */
export function startLoop(): void {
  deepest = 0;
  forgetTries();
}

export function forgetTries(): void {
  if (++round !== 0) return;
  memory.fill(tried, 0, 16 << TRIED_BITS);
  round = 1;
}

/**
 * Notes that `visitor` came to a pair of numbers, and returns who came first, or 0 if none did. Some are forgotten, and
 * which depends on the numbers. They must never be addresses, or an answer would depend on where its shapes lie.
 */
export function visit(first: u32, second: u32, visitor: u32): u32 {
  const key = (u64(first) << 32) | u64(second);
  const entry = tried + 16 * usize(((first * 0x85ebca6b + second) * 0x9e3779b1) >> (32 - TRIED_BITS));
  if (load<u64>(entry) === key && load<u32>(entry, 8) === round) return load<u32>(entry, 12);
  store<u64>(entry, key);
  store<u32>(entry, round, 8);
  store<u32>(entry, visitor, 12);
  return 0;
}

/** @inline */
export function isFirstTry(first: u32, second: u32): bool {
  return visit(first, second, 1) === 0;
}

/** A ridge's number for `visit`. The top bit keeps it apart from those of vertices and faces. @inline */
export function ridgeKey(party: Party, ridge: Ridge): u32 {
  return (1 << 31) | u32(changetype<usize>(ridge) - party.features.ridges);
}

/** @inline */
export function isFirstCrossing(ofA: Ridge, ofB: Ridge): bool {
  return isFirstTry(ridgeKey(partyA, ofA), ridgeKey(partyB, ofB));
}

/**
 * Whether the surface at a point is inside another of the body's shells, looking along `sign` times `normal`.
 * Leaning along `inward` first keeps the probe off the edge where two shells meet flush.
 */
function isBuried(party: Party, point: Vec3, normal: Vec3, sign: f64): bool {
  inward.normalize();
  probe.setStep(point, normal, 2 * sign * probeStep);
  probe.setStep(probe, inward, probeStep);
  return party.holds(probe);
}

export function isCornerBuried(party: Party, vertex: u32, point: Vec3, normal: Vec3, sign: f64): bool {
  if (!party.features.mayBeBuried) return false;
  party.readInward(inward, vertex);
  return isBuried(party, point, normal, sign);
}

export function isRidgeBuried(party: Party, ridge: PlacedRidge, point: Vec3, normal: Vec3, sign: f64): bool {
  if (!party.features.mayBeBuried) return false;
  inward.copy(ridge.inward());
  return isBuried(party, point, normal, sign);
}

/** `toward` is the way from `point` to the bulk of the other body. The probe leans there if it stays over the face. */
export function isFaceBuried(party: Party, face: PlacedFace, point: Vec3, normal: Vec3, toward: Vec3): bool {
  if (!party.features.mayBeBuried) return false;
  inward.setStep(toward, normal, -toward.dot(normal));
  inward.normalize();
  probe.setStep(point, inward, probeStep);
  if (closestOnTriangle(foot, probe, face) > 4 * tolerance * tolerance) {
    face.centroid(inward);
    inward.setDifference(inward, point);
  }
  return isBuried(party, point, normal, 1);
}

/** Adds a contact at `point` of one body, where `normal` points out of it, with the other body `distance` further. */
export function addCandidate(
  isOnA: bool,
  label: u32,
  otherLabel: u32,
  point: Vec3,
  normal: Vec3,
  distance: f64,
  isFirm: bool,
): void {
  const candidate = changetype<Candidate>(candidates.push(CANDIDATE_BYTES));
  candidate.labelA = isOnA ? label : otherLabel;
  candidate.labelB = isOnA ? otherLabel : label;
  candidate.distance = distance;
  candidate.firm = f64(isFirm);
  candidate.leaning = 0;
  candidate.slip = 0;
  candidate.pointB().setStep(point, normal, isOnA ? distance : 0);
  candidate.normal().setScaled(normal, isOnA ? -1 : 1);
  deepest = greater(deepest, -distance);
}

/** The last contact is with the plane of a face, this far beyond its end. */
export function markSlipped(slip: f64): void {
  candidateAt(candidates.length - 1).slip = slip;
}

/** Adds the contact of a corner of `own` with a face of the other body, unless either is buried. */
export function addCornerOnFace(
  own: Party,
  vertex: u32,
  tip: Vec3,
  other: Party,
  face: Face,
  placed: PlacedFace,
  normal: Vec3,
  distance: f64,
  isFirm: bool,
): bool {
  onFace.setStep(tip, normal, -distance);
  own.readInward(bulk, vertex);
  if (isFaceBuried(other, placed, onFace, normal, bulk) || isCornerBuried(own, vertex, tip, normal, -1)) return false;
  const corner = own.features.cornerLabel(vertex);
  addCandidate(other.isA, other.features.regionLabel(face), corner, onFace, normal, distance, isFirm);
  if (distance < -tolerance && !own.cornerAdmits(vertex, normal, -1, MAX_LEAN))
    candidateAt(candidates.length - 1).leaning = 1;
  return true;
}

/** Takes the candidates into the world, and into the caller's order of the bodies. Returns their number. */
export function finishCandidates(toWorld: Transform, isSwapped: bool): u32 {
  for (let index: u32 = 0; index < candidates.length; index++) {
    const candidate = candidateAt(index);
    const point = candidate.pointB();
    const normal = candidate.normal();
    if (isSwapped) {
      const label = candidate.labelA;
      candidate.labelA = candidate.labelB;
      candidate.labelB = label;
      point.setStep(point, normal, candidate.distance);
      normal.setScaled(normal, -1);
    }
    toWorld.apply(point, point);
    toWorld.rotate(normal, normal);
    candidate.distance *= toWorld.scale;
    candidate.slip *= toWorld.scale;
  }
  return candidates.length;
}
