// Moves that free triangle A from triangle B, which it intersects: along DyOP's one direction, or the shortest.
import { greater, lesser, Vec3 } from "@unclash/math/assembly/vec3";
import { Triangle } from "./triangle";

/** The square of a shorter vector loses digits, so it cannot be made a unit vector. */
const SHORTEST_AXIS: f64 = 1e-150;

const axis = changetype<Vec3>(memory.data(24, 8));
const edgeA = changetype<Vec3>(memory.data(24, 8));
const edgeB = changetype<Vec3>(memory.data(24, 8));

/** Improves on the length `least` of `move` with the shorter way out along `axis`, unless that has no direction. */
function tryAxis(move: Vec3, a: Triangle, b: Triangle, least: f64): f64 {
  if (!(axis.normalize() > SHORTEST_AXIS)) return least;
  const extentA = a.extent(axis);
  const ways = f64x2.add(b.extent(axis), v128.shuffle<f64>(extentA, extentA, 1, 0));
  const back = f64x2.extract_lane(ways, 0);
  const forth = f64x2.extract_lane(ways, 1);
  const overlap = greater(0, lesser(back, forth));
  if (overlap >= least) return least;
  move.setScaled(axis, back < forth ? -overlap : overlap);
  return overlap;
}

/** The overlap along the line through the guessed points: an upper bound on the depth. Writes its `move`. */
export function guessDepth(move: Vec3, onA: Vec3, onB: Vec3, a: Triangle, b: Triangle): f64 {
  axis.setDifference(onB, onA);
  const overlap = tryAxis(move, a, b, Infinity);
  // Guessed points that coincide give no line.
  return overlap < Infinity ? overlap : exactDepth(move, a, b);
}

/** The least overlap over the 11 separating axes, which are the facets' normals of A - B. Writes its `move`. */
export function exactDepth(move: Vec3, a: Triangle, b: Triangle): f64 {
  move.set(0, 0, 0);
  a.normal(axis);
  let least = tryAxis(move, a, b, Infinity);
  b.normal(axis);
  least = tryAxis(move, a, b, least);
  for (let i = 0; i < 3; i++) {
    edgeA.setDifference(a.cornerAfter(i), a.corner(i));
    for (let j = 0; j < 3; j++) {
      edgeB.setDifference(b.cornerAfter(j), b.corner(j));
      axis.setStableCross(edgeA, edgeB);
      least = tryAxis(move, a, b, least);
    }
  }
  // Only points and parallel segments have no axis, and any move frees those.
  return least < Infinity ? least : 0;
}
