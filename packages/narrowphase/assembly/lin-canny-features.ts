// The closest points of two features. Each side is narrowed to the smallest feature that holds its point.
import { clampToUnit, Vec3 } from "@unclash/math/assembly/vec3";
import { EDGE, FACE, HalfEdge, Side, VERTEX } from "./convex-edges";

const start = changetype<Vec3>(memory.data(24, 8));
const span = changetype<Vec3>(memory.data(24, 8));
const otherStart = changetype<Vec3>(memory.data(24, 8));
const otherSpan = changetype<Vec3>(memory.data(24, 8));
const offset = changetype<Vec3>(memory.data(24, 8));
const across = changetype<Vec3>(memory.data(24, 8));
const tail = changetype<Vec3>(memory.data(24, 8));
const head = changetype<Vec3>(memory.data(24, 8));
const local = changetype<Vec3>(memory.data(24, 8));

/** A vertex is an edge of no length. @inline */
function readSegment(from: Vec3, along: Vec3, side: Side): void {
  side.frame.apply(from, side.edge.from);
  if (side.kind === VERTEX) along.set(0, 0, 0);
  else {
    side.frame.apply(along, side.edge.next.from);
    along.setDifference(along, from);
  }
}

/** @inline */
function narrow(side: Side, from: Vec3, along: Vec3, share: f64): void {
  side.point().setStep(from, along, share);
  if (share === 1) side.moveTo(VERTEX, side.edge.next);
  else if (share === 0) side.kind = VERTEX;
}

/** For vertices and edges. Returns the squared distance. */
function settleSegments(one: Side, other: Side): f64 {
  const tiny = f64.MIN_NORMAL_VALUE;
  readSegment(start, span, one);
  readSegment(otherStart, otherSpan, other);
  offset.setDifference(otherStart, start);
  across.setCross(span, otherSpan);
  local.setCross(offset, otherSpan);
  const onLine = clampToUnit(local.dot(across) / (across.lengthSquared() + tiny));
  const along = span.dot(otherSpan);
  const otherShare = clampToUnit((onLine * along - offset.dot(otherSpan)) / (otherSpan.lengthSquared() + tiny));
  narrow(one, start, span, clampToUnit((otherShare * along + offset.dot(span)) / (span.lengthSquared() + tiny)));
  narrow(other, otherStart, otherSpan, otherShare);
  return one.point().distanceSquared(other.point());
}

/** How far a point of the pair's frame is above the plane of a face. */
export function heightOverFace(side: Side, face: HalfEdge, point: Vec3): f64 {
  side.frame.apply(offset, face.from);
  offset.setDifference(point, offset);
  side.frame.unrotate(offset, offset);
  return offset.dot(face.normal());
}

function liesOverFace(side: Side, face: HalfEdge, point: Vec3): bool {
  local.setDifference(point, side.frame.position());
  side.frame.unrotate(local, local);
  let edge = face;
  do {
    offset.setStep(local, edge.from, -side.frame.scale);
    if (offset.dot(edge.inward()) <= 0) return false;
    edge = edge.next;
  } while (edge !== face);
  return true;
}

function dropOntoFace(side: Side, face: HalfEdge, other: Side, point: Vec3, height: f64): void {
  side.moveTo(FACE, face);
  side.frame.rotate(across, face.normal());
  other.point().copy(point);
  side.point().setStep(point, across, -height);
}

/** For a face against a vertex or an edge. */
function settleFace(side: Side, other: Side): void {
  const face = side.edge;
  const kind = other.kind;
  const edge = other.edge;
  other.frame.apply(tail, edge.from);
  other.frame.apply(head, kind === EDGE ? edge.next.from : edge.from);
  const tailHeight = heightOverFace(side, face, tail);
  const headHeight = heightOverFace(side, face, head);
  if (tailHeight * headHeight < 0) {
    other.point().setBetween(tail, head, tailHeight / (tailHeight - headHeight));
    if (liesOverFace(side, face, other.point())) {
      side.point().copy(other.point());
      return;
    }
  }
  const headIsNearer = abs(headHeight) < abs(tailHeight);
  let least: f64 = Infinity;
  let bestEnd = edge;
  for (let k = 0; k <= kind && least === Infinity; k++) {
    const atHead = headIsNearer === (k === 0);
    if (!liesOverFace(side, face, atHead ? head : tail)) continue;
    least = atHead ? headHeight * headHeight : tailHeight * tailHeight;
    bestEnd = atHead ? edge.next : edge;
    if (k === 0 && tailHeight * headHeight >= 0) least = -1;
  }
  // Unless the edge's lowest point is over the face, the face's rim may be nearer.
  let bestRim: HalfEdge | null = null;
  let rim = face;
  while (least >= 0) {
    side.moveTo(EDGE, rim);
    other.moveTo(kind, edge);
    const squared = settleSegments(side, other);
    if (squared < least) {
      least = squared;
      bestRim = rim;
    }
    rim = rim.next;
    if (rim === face) break;
  }
  if (bestRim !== null) {
    side.moveTo(EDGE, changetype<HalfEdge>(bestRim));
    other.moveTo(kind, edge);
    settleSegments(side, other);
  } else {
    other.moveTo(VERTEX, bestEnd);
    dropOntoFace(side, face, other, bestEnd === edge ? tail : head, bestEnd === edge ? tailHeight : headHeight);
  }
}

/** At most one side may be at a face. */
export function settleFeatures(a: Side, b: Side): void {
  if (a.kind === FACE) settleFace(a, b);
  else if (b.kind === FACE) settleFace(b, a);
  else settleSegments(a, b);
}
