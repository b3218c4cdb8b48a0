// The kernel behind DyOP. Each entry point reads the two triangles at `trianglesAddress()`.
import { vec3At } from "@unclash/math/assembly/vec3";
import { exactDepth, guessDepth } from "./dyop-depth";
import { confirmGuess, guessClosest } from "./dyop-pivot";
import { TRIANGLE_BYTES, triangleAt } from "./triangle";
import { closestOfTriangles, sharedPointOfTriangles } from "./triangle-closest";
import { trianglesIntersect } from "./triangle-intersect";

// src/dyop.ts reads this layout: two points, a translation, the distance and the depth.
const answer = memory.data(88, 8);
const pointA = vec3At(answer);
const pointB = vec3At(answer + 24);
const translation = vec3At(answer + 48);

const triangles = memory.data(2 * TRIANGLE_BYTES, 16);
const a = triangleAt(triangles);
const b = triangleAt(triangles + TRIANGLE_BYTES);

export function trianglesAddress(): usize {
  return triangles;
}

export function answerAddress(): usize {
  return answer;
}

function setLengths(distance: f64, depth: f64): void {
  store<f64>(answer, distance, 72);
  store<f64>(answer, depth, 80);
}

function setApart(squaredDistance: f64): void {
  translation.set(0, 0, 0);
  setLengths(sqrt(squaredDistance), 0);
}

export function published(): void {
  const squared = guessClosest(pointA, pointB, a, b);
  if (trianglesIntersect(a, b)) setLengths(0, guessDepth(translation, pointA, pointB, a, b));
  else setApart(squared);
}

/** Returns whether a plane confirmed the guess. Otherwise the answer is the exact test's. */
export function checked(): bool {
  const squared = guessClosest(pointA, pointB, a, b);
  const confirmed = confirmGuess(pointA, pointB, a, b);
  if (confirmed) setApart(squared);
  else if (!trianglesIntersect(a, b)) setApart(closestOfTriangles(pointA, pointB, a, b));
  else {
    sharedPointOfTriangles(pointA, a, b);
    pointB.copy(pointA);
    setLengths(0, exactDepth(translation, a, b));
  }
  return confirmed;
}
