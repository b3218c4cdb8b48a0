// Pairs of triangles that nearly touch, or just cross. Each is made by moving A along a straight line toward B.
import { createShape, distance, IDENTITY } from "@unclash/core";
import { triangleDistance, trianglesIntersect } from "@unclash/narrowphase";
import {
  applyPose,
  createRandom,
  distanceBetween,
  invertPose,
  type Point,
  type Random,
  randomRotation,
  rotationAbout,
  type TestPose,
  type Triangle,
  trianglesOf,
} from "@unclash/testkit";
import type { NamedMesh } from "../benchmark.js";
import { mean } from "../statistics.js";

export type TrianglePair = readonly [Triangle, Triangle];

/** Of each placement of two meshes: the pairs that a search for their distance is least able to skip. */
export const NEAREST_PAIRS = 16;

const scaled = (point: Point, factor: number): Point => point.map((x) => x * factor) as Point;
const placed = (triangle: Triangle, pose: TestPose): Triangle => triangle.map((p) => applyPose(pose, p)) as Triangle;
const gapOf = ([a, b]: TrianglePair): number => triangleDistance(a.flat(), b.flat()).distance;
const meanEdge = (triangle: Triangle): number =>
  mean(triangle.map((p, k) => distanceBetween(p, triangle[(k + 1) % 3])));

/** From 1% to 30% of an edge. */
function randomGap(random: Random, edge: number): number {
  return edge * 0.01 * 30 ** random.between(0, 1);
}

/** Lowers an offset from `start` until the bodies are between half of `gap` and `gap` apart; null if they pass. */
function approach(start: number, gap: number, distanceAt: (offset: number) => number): number | null {
  for (let offset = start; offset > -start; ) {
    const apart = distanceAt(offset);
    if (apart <= gap) return offset;
    offset -= apart - gap / 2;
  }
  return null;
}

/** The thesis gives no coordinates. These lie in z = 0 about their centroids, with circumradii from 1 to 10. */
function tenTriangles(random: Random): Triangle[] {
  return Array.from({ length: 10 }, (_, i): Triangle => {
    const angles = [0, 1, 2].map((k) => ((k + random.between(-0.35, 0.35)) * 2 * Math.PI) / 3);
    const [xs, ys] = [Math.cos, Math.sin].map((wave) => angles.map((angle) => (i + 1) * wave(angle)));
    return [0, 1, 2].map((k) => [xs[k] - mean(xs), ys[k] - mean(ys), 0]) as Triangle;
  });
}

/** The 90 ordered pairs, each in many placements: 90 alone are few enough for a branch predictor to learn. */
export function thesisPairs(setting: "plane" | "space" | "crossing", placements: number): TrianglePair[] {
  const random = createRandom(1);
  const triangles = tenTriangles(random);
  const turn = (): TestPose => ({
    position: [0, 0, 0],
    rotation: setting === "plane" ? rotationAbout([0, 0, 1], random.between(0, 2 * Math.PI)) : randomRotation(random),
  });
  const place = (first: Triangle, second: Triangle): TrianglePair => {
    const [pose, b, heading] = [turn(), placed(second, turn()), applyPose(turn(), [1, 0, 0])];
    const pairAt = (offset: number): TrianglePair => [placed(first, { ...pose, position: scaled(heading, offset) }), b];
    const gap = randomGap(random, Math.min(meanEdge(first), meanEdge(second)));
    // The centroids meet at offset 0, so the triangles cannot pass.
    const near = approach(100, gap, (offset) => gapOf(pairAt(offset))) as number;
    if (setting !== "crossing") return pairAt(near);
    const pair = pairAt(near - 2 * gap);
    return trianglesIntersect(pair[0].flat(), pair[1].flat()) ? pair : place(first, second);
  };
  const round = (): TrianglePair[] =>
    triangles.flatMap((a) => triangles.filter((b) => b !== a).map((b) => place(a, b)));
  return Array.from({ length: placements }, round).flat();
}

/** Those whose boxes, grown by `reach`, hold the point. */
function trianglesNear(triangles: readonly Triangle[], point: Point, reach: number): Triangle[] {
  return triangles.filter(([a, b, c]) =>
    point.every((x, k) => x >= Math.min(a[k], b[k], c[k]) - reach && x <= Math.max(a[k], b[k], c[k]) + reach),
  );
}

/** Brings random couples of the meshes nearly into contact, and takes the nearest pairs of triangles of each. */
export function meshPairs(meshes: readonly NamedMesh[], placements: number): TrianglePair[] {
  const random = createRandom(1);
  const bodies = meshes.map(({ mesh }) => {
    const triangles = trianglesOf(mesh);
    return { triangles, shape: createShape(mesh), edge: mean(triangles.map(meanEdge)) };
  });
  const pairs: TrianglePair[] = [];
  for (let done = 0; done < placements; ) {
    const [a, b] = [random.pick(bodies), random.pick(bodies)];
    const [rotation, heading] = [randomRotation(random), random.direction()];
    const poseAt = (offset: number): TestPose => ({ position: scaled(heading, offset), rotation });
    const edge = Math.min(a.edge, b.edge);
    const gap = randomGap(random, edge);
    const offset = approach(2, gap, (along) => distance(a.shape, poseAt(along), b.shape, IDENTITY).distance);
    if (offset === null) continue;
    const pose = poseAt(offset);
    const { pointA, pointB } = distance(a.shape, pose, b.shape, IDENTITY);
    const ofA = trianglesNear(a.triangles, applyPose(invertPose(pose), pointA), edge).map((t) => placed(t, pose));
    const ofB = trianglesNear(b.triangles, pointB, edge);
    const candidates = ofA.flatMap((first) => ofB.map((second): TrianglePair => [first, second]));
    const ranked = candidates.map((pair) => ({ pair, apart: gapOf(pair) })).sort((x, y) => x.apart - y.apart);
    pairs.push(...ranked.slice(0, NEAREST_PAIRS).map(({ pair }) => pair));
    done++;
  }
  for (const { shape } of bodies) shape.dispose();
  return pairs;
}
