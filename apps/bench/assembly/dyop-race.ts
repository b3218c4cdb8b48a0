// Runs one method over many pairs of triangles in one call, so that no method's time includes a call from JavaScript.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { penetration as epaDepth, distance as gjkDistance } from "@unclash/narrowphase/assembly/convex";
import { BARE_BODY_BYTES, bodyAt } from "@unclash/narrowphase/assembly/convex-body";
import { Edges } from "@unclash/narrowphase/assembly/convex-edges";
import { UNMOVED } from "@unclash/narrowphase/assembly/convex-pair";
import { figures, poseA, poseB } from "@unclash/narrowphase/assembly/convex-slate";
import { featuresAddress, prepareEdges, trackFeatures } from "@unclash/narrowphase/assembly/convex-walks";
import { exactDepth, guessDepth } from "@unclash/narrowphase/assembly/dyop-depth";
import { confirmGuess, guessClosest } from "@unclash/narrowphase/assembly/dyop-pivot";
import { UNDECIDED } from "@unclash/narrowphase/assembly/lin-canny";
import { TRIANGLE_BYTES, Triangle, triangleAt } from "@unclash/narrowphase/assembly/triangle";
import { closestOfTriangles } from "@unclash/narrowphase/assembly/triangle-closest";
import { trianglesIntersect } from "@unclash/narrowphase/assembly/triangle-intersect";

// In the order of METHODS in src/benchmarks/dyop-race.ts.
const PUBLISHED = 0;
const CHECKED = 1;
const LIN_CANNY = 2;
const LIN_CANNY_WARM = 3;
const GJK = 4;
const EXACT = 5;
const CHECKED_APART = 6;
const EXACT_APART = 7;
const PUBLISHED_DEPTH = 8;
const EPA = 9;
const EXACT_DEPTH = 10;

const EDGES_HEADER_BYTES = 24;
/** A triangle's body, then its six half-edges with their header. */
const POLYTOPE_BYTES = BARE_BODY_BYTES + EDGES_HEADER_BYTES + 6 * 88;

const pointA = changetype<Vec3>(memory.data(24, 8));
const pointB = changetype<Vec3>(memory.data(24, 8));
const move = changetype<Vec3>(memory.data(24, 8));
const bodyA = memory.data(BARE_BODY_BYTES, 16);
const bodyB = memory.data(BARE_BODY_BYTES, 16);

/** Whether the last method gave up on its own way and took another's. */
let fellBack = false;

/** Lin-Canny's memory for one pair: two polytopes, then the features at which its last walk ended. */
export function trackerBytes(): i32 {
  return 2 * POLYTOPE_BYTES + 8;
}

/** @inline */
function setBody(body: usize, triangle: Triangle): usize {
  bodyAt(body).setTriangle(triangle.corner(0), triangle.corner(1), triangle.corner(2));
  return body;
}

/** Half-edges 0 to 2 run round the front, and 3 to 5 back again round the rear. */
function buildPolytope(body: usize, triangle: Triangle): void {
  setBody(body, triangle);
  const header = body + BARE_BODY_BYTES;
  const edges = changetype<Edges>(header);
  edges.count = 6;
  edges.first = header + EDGES_HEADER_BYTES;
  for (let k = 0; k < 6; k++) {
    const edge = edges.at(k);
    edge.from = bodyAt(body).vertex(k < 3 ? k : (6 - k) % 3);
    edge.next = edges.at(k % 3 === 2 ? k - 2 : k + 1);
    edge.twin = edges.at(5 - k);
    if (k < 3) store<usize>(header + 4 * k, changetype<usize>(edge), 8);
  }
  prepareEdges(body, header);
}

export function prepare(pairs: usize, trackers: usize, count: i32): void {
  poseA.copy(UNMOVED);
  poseB.copy(UNMOVED);
  for (let i = 0; i < count; i++) {
    const tracker = trackers + trackerBytes() * i;
    buildPolytope(tracker, triangleAt(pairs + TRIANGLE_BYTES * 2 * i));
    buildPolytope(tracker + POLYTOPE_BYTES, triangleAt(pairs + TRIANGLE_BYTES * (2 * i + 1)));
    store<u64>(tracker, 0, 2 * POLYTOPE_BYTES);
  }
}

function linCanny(tracker: usize, warm: bool): f64 {
  const other = tracker + POLYTOPE_BYTES;
  store<u64>(featuresAddress(), warm ? load<u64>(tracker, 2 * POLYTOPE_BYTES) : 0);
  fellBack = trackFeatures(tracker, tracker + BARE_BODY_BYTES, other, other + BARE_BODY_BYTES) === UNDECIDED;
  store<u64>(tracker, fellBack ? 0 : load<u64>(featuresAddress()), 2 * POLYTOPE_BYTES);
  if (fellBack) gjkDistance(tracker, other, false);
  return figures.length;
}

/** Mesh distance knows that its triangles are apart, so there `mayCross` is false. @inline */
function exact(a: Triangle, b: Triangle, mayCross: bool): f64 {
  return mayCross && trianglesIntersect(a, b) ? 0 : sqrt(closestOfTriangles(pointA, pointB, a, b));
}

/** @inline */
function checked(a: Triangle, b: Triangle, mayCross: bool): f64 {
  const squared = guessClosest(pointA, pointB, a, b);
  fellBack = !confirmGuess(pointA, pointB, a, b);
  return fellBack ? exact(a, b, mayCross) : sqrt(squared);
}

function measure(method: i32, a: Triangle, b: Triangle, tracker: usize): f64 {
  switch (method) {
    case PUBLISHED:
      return sqrt(guessClosest(pointA, pointB, a, b));
    case CHECKED:
    case CHECKED_APART:
      return checked(a, b, method === CHECKED);
    case LIN_CANNY:
    case LIN_CANNY_WARM:
      return linCanny(tracker, method === LIN_CANNY_WARM);
    case GJK:
      gjkDistance(setBody(bodyA, a), setBody(bodyB, b), false);
      return figures.length;
    case EXACT:
    case EXACT_APART:
      return exact(a, b, method === EXACT);
    case PUBLISHED_DEPTH:
      guessClosest(pointA, pointB, a, b);
      return guessDepth(move, pointA, pointB, a, b);
    case EPA:
      figures.length = 0;
      epaDepth(setBody(bodyA, a), setBody(bodyB, b), false, 0.01);
      return figures.length;
    case EXACT_DEPTH:
      return exactDepth(move, a, b);
    default:
      return 0;
  }
}

/** Writes each pair's distance or depth to `lengths`, and returns how often the method fell back on another. */
export function race(method: i32, pairs: usize, trackers: usize, count: i32, lengths: usize): i32 {
  let fallbacks = 0;
  fellBack = false;
  for (let i = 0; i < count; i++) {
    const pair = pairs + 2 * TRIANGLE_BYTES * i;
    const length = measure(method, triangleAt(pair), triangleAt(pair + TRIANGLE_BYTES), trackers + trackerBytes() * i);
    store<f64>(lengths + 8 * i, length);
    fallbacks += i32(fellBack);
  }
  return fallbacks;
}
