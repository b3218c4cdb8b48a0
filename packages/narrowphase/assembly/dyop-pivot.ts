// Sulaiman's Dynamic Pivot Point: a guess at the closest points of two triangles from two vertex-edge tests, and
// the plane that shows when the guess is right. The README gives this reading of the method and its limits.
import { clampToUnit, greater, lesser, Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { Triangle } from "./triangle";

/** More than rounding can add to a gap along a unit axis, as a share of the largest coordinate. */
const GAP_ROUNDING: f64 = 8 * f64.EPSILON;

const pivot = changetype<Vec3>(memory.data(24, 8));
const offset = changetype<Vec3>(memory.data(24, 8));
const axis = changetype<Vec3>(memory.data(24, 8));

/** A vertex of one triangle against an edge of the other. */
@unmanaged
class VertexEdgeTest {
  /** Where on the edge the foot is, from 0 to 1. */
  share: f64;

  /** @inline */
  edge(): Vec3 {
    return vec3At(changetype<usize>(this) + 8);
  }

  /** The edge's point that is nearest to the vertex. @inline */
  foot(): Vec3 {
    return vec3At(changetype<usize>(this) + 32);
  }

  /** Returns the squared distance. @inline */
  run(vertex: Vec3, from: Vec3, to: Vec3): f64 {
    const edge = this.edge();
    edge.setDifference(to, from);
    offset.setDifference(vertex, from);
    this.share = clampToUnit(offset.dot(edge) / (edge.lengthSquared() + f64.MIN_NORMAL_VALUE));
    this.foot().setStep(from, edge, this.share);
    return this.foot().distanceSquared(vertex);
  }
}

const againstA = changetype<VertexEdgeTest>(memory.data(56, 8));
const againstB = changetype<VertexEdgeTest>(memory.data(56, 8));
/** The test that gave the last guess. */
let winner = againstA;

/** @inline */
function lowest(triangle: Triangle, k: i32): f64 {
  return lesser(
    triangle.corner(0).component(k),
    lesser(triangle.corner(1).component(k), triangle.corner(2).component(k)),
  );
}

/** @inline */
function highest(triangle: Triangle, k: i32): f64 {
  return greater(
    triangle.corner(0).component(k),
    greater(triangle.corner(1).component(k), triangle.corner(2).component(k)),
  );
}

/** Of the four sides of two boxes on one axis, the inner two bound their overlap, or else their gap. @inline */
function innerMiddle(a: Triangle, b: Triangle, k: i32): f64 {
  return 0.5 * (greater(lowest(a, k), lowest(b, k)) + lesser(highest(a, k), highest(b, k)));
}

/** The corner nearest to the pivot, plus 4 times the next nearest. Ties go to the earlier corner. @inline */
function rankCorners(triangle: Triangle): i32 {
  const first = triangle.corner(0).distanceSquared(pivot);
  const second = triangle.corner(1).distanceSquared(pivot);
  const third = triangle.corner(2).distanceSquared(pivot);
  // Corners 1 and 2 write their numbers at their ranks, and corner 0 is what is left. No branch can be mispredicted.
  const secondRank = i32(first <= second) + i32(third < second);
  const thirdRank = i32(first <= third) + i32(second <= third);
  return ((1 << (2 * secondRank)) | (2 << (2 * thirdRank))) & 15;
}

/** Writes a point of each triangle and returns their squared distance, which the closest points can only better. */
export function guessClosest(outA: Vec3, outB: Vec3, a: Triangle, b: Triangle): f64 {
  pivot.set(innerMiddle(a, b, 0), innerMiddle(a, b, 1), innerMiddle(a, b, 2));
  const ranksA = rankCorners(a);
  const ranksB = rankCorners(b);
  const vertexA = a.corner(ranksA & 3);
  const vertexB = b.corner(ranksB & 3);
  const fromA = againstB.run(vertexA, vertexB, b.corner(ranksB >> 2));
  const fromB = againstA.run(vertexB, vertexA, a.corner(ranksA >> 2));
  const vertexIsOfA = fromA <= fromB;
  winner = select<VertexEdgeTest>(againstB, againstA, vertexIsOfA);
  outA.copy(select<Vec3>(vertexA, againstA.foot(), vertexIsOfA));
  outB.copy(select<Vec3>(againstB.foot(), vertexB, vertexIsOfA));
  return lesser(fromA, fromB);
}

/** @inline */
function largestCoordinate(triangle: Triangle): f64 {
  return greater(
    triangle.corner(0).magnitude(),
    greater(triangle.corner(1).magnitude(), triangle.corner(2).magnitude()),
  );
}

/**
 * Whether the last guess is right, to rounding: an empty slab between the triangles is as thick as the guessed
 * points are far apart. That also proves that the triangles do not intersect.
 */
export function confirmGuess(onA: Vec3, onB: Vec3, a: Triangle, b: Triangle): bool {
  axis.setDifference(onB, onA);
  const distance = axis.length();
  if (winner.share > 0 && winner.share < 1) {
    // The foot's rounding tilts a short axis, and the edge's length would magnify that into a refusal.
    const edge = winner.edge();
    axis.setStep(axis, edge, -axis.dot(edge) / (edge.lengthSquared() + f64.MIN_NORMAL_VALUE));
  }
  const length = axis.length();
  const gap = -f64x2.extract_lane(b.extent(axis), 0) - f64x2.extract_lane(a.extent(axis), 1);
  const rounding = GAP_ROUNDING * greater(largestCoordinate(a), largestCoordinate(b));
  return length > rounding && gap > greater(rounding, distance - rounding) * length;
}
