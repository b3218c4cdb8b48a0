// The kernel behind Lin-Canny and DEEP.
import { bodyAt } from "./convex-body";
import { Edges, HalfEdge, measureEdges, placeSides, sideA, sideB, VERTEX } from "./convex-edges";
import { between, frameA, pair, placePair, pointToWorld, touchingDepth } from "./convex-pair";
import { cachedAxis, figures, firstVector, poseA, poseB, secondVector, slate } from "./convex-slate";
import { extremeVertex } from "./convex-support";
import { deepAxis, descend, hubCount, sampleDirections } from "./deep";
import { bodiesIntersect, partingAxis } from "./gjk";
import { heading, walkSteps, walkToClosest } from "./lin-canny";

const GUESS_CENTROIDS = 0;
const GUESS_FEATURES = 1;
const GUESS_CACHED = 3;

const APART = 0;
const TOUCHING = 1;
const LOCAL = 2;

/** For each side, the address of a half-edge plus the kind of feature. Zeros ask for a cold start. */
const features = memory.data(8, 4);

export function slateAddress(): usize {
  return slate;
}

export function featuresAddress(): usize {
  return features;
}

export function prepareEdges(body: usize, edges: usize): void {
  measureEdges(bodyAt(body), changetype<Edges>(edges));
}

function begin(a: usize, edgesA: usize, b: usize, edgesB: usize): void {
  placePair(bodyAt(a), poseA, bodyAt(b), poseB);
  placeSides(changetype<Edges>(edgesA), changetype<Edges>(edgesB));
}

/** Starts each side at its vertex that faces the other's middle. */
function startCold(): void {
  frameA.unrotate(heading, between);
  sideA.moveTo(VERTEX, sideA.edgeFrom(extremeVertex(pair.a, -heading.x, -heading.y, -heading.z)));
  sideB.moveTo(VERTEX, sideB.edgeFrom(extremeVertex(pair.b, between.x, between.y, between.z)));
}

export function trackFeatures(a: usize, edgesA: usize, b: usize, edgesB: usize): i32 {
  begin(a, edgesA, b, edgesB);
  const featureA = load<u32>(features);
  const featureB = load<u32>(features, 4);
  if (featureA === 0) startCold();
  else {
    sideA.moveTo(featureA & 3, changetype<HalfEdge>(featureA & ~3));
    sideB.moveTo(featureB & 3, changetype<HalfEdge>(featureB & ~3));
  }
  const status = walkToClosest();
  store<u32>(features, sideA.feature());
  store<u32>(features, sideB.feature(), 4);
  figures.length = sqrt(sideA.point().distanceSquared(sideB.point())) * pair.unit;
  figures.steps = f64(walkSteps);
  pointToWorld(firstVector, sideA.point());
  pointToWorld(secondVector, sideB.point());
  return status;
}

function guessAxis(guess: i32): void {
  if (guess === GUESS_CACHED) deepAxis.setScaled(cachedAxis, -1);
  else if (guess === GUESS_CENTROIDS) deepAxis.setScaled(between, -1);
  else if (guess === GUESS_FEATURES) {
    startCold();
    walkToClosest();
    deepAxis.copy(heading);
  } else sampleDirections();
  if (deepAxis.normalize() < 1e-100) sampleDirections();
}

export function deepPenetration(a: usize, edgesA: usize, b: usize, edgesB: usize, guess: i32): i32 {
  begin(a, edgesA, b, edgesB);
  figures.steps = 0;
  // The descent cannot tell for itself: the far side of a difference has local minima even from outside.
  if (!bodiesIntersect(guess === GUESS_CACHED ? cachedAxis : between)) {
    cachedAxis.copy(partingAxis);
    return APART;
  }
  guessAxis(guess);
  const depth = descend(guess === GUESS_CACHED);
  figures.steps = f64(hubCount);
  figures.length = depth * pair.unit;
  cachedAxis.setScaled(deepAxis, -1);
  poseB.rotate(firstVector, cachedAxis);
  firstVector.setScaled(firstVector, figures.length);
  return depth <= touchingDepth() ? TOUCHING : LOCAL;
}
