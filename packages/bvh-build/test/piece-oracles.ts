import { convexHull } from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { expect } from "vitest";
import { buildTree, piecesOf } from "../src/index.js";

const minus = (a, b) => a.map((x, k) => x - b[k]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const normalOf = ([a, b, c]) => cross(minus(b, a), minus(c, a));
const areaOf = (triangles) => triangles.reduce((sum, triangle) => sum + Math.hypot(...normalOf(triangle)) / 2, 0);
const pointsOf = (flat) => Array.from({ length: flat.length / 3 }, (_, i) => [...flat.subarray(3 * i, 3 * i + 3)]);

/** The furthest that any point lies outside the hull of `corners`. */
function excess(corners, points) {
  const hull = convexHull(corners.flat());
  if (hull.dimension < 2) {
    const sliver = [corners[0], corners.at(-1), corners.at(-1)];
    return Math.max(...points.map((point) => kit.pointTriangleDistance(point, sliver)));
  }
  const triangles = kit.trianglesOf(hull);
  const planes = triangles.map((triangle) => [normalOf(triangle), triangle[0]]);
  const isInside = (point) => planes.every(([normal, origin]) => dot(normal, minus(point, origin)) < 0);
  const distance = (point) => Math.min(...triangles.map((triangle) => kit.pointTriangleDistance(point, triangle)));
  return points.reduce((worst, point) => (isInside(point) ? worst : Math.max(worst, distance(point))), 0);
}

function isConnected(triangles) {
  const reached = new Set(triangles[0].map(String));
  for (let left = triangles; left.length > 0; ) {
    const apart = left.filter((triangle) => {
      const touches = triangle.filter((point) => reached.has(String(point))).length >= 2;
      if (touches) for (const point of triangle) reached.add(String(point));
      return !touches;
    });
    if (apart.length === left.length) return triangles.length === 1;
    left = apart;
  }
  return true;
}

/** Mostly near an edge or a face of the hull, where it would first leave the solid. */
function sampleHull(random, corners) {
  const weights = corners.map(() => 1e-3 + random.between(0, 1) ** 12);
  for (let i = 0; i < 2; i++) weights[random.integer(0, corners.length - 1)] += random.between(0, 1);
  const total = weights.reduce((sum, weight) => sum + weight);
  return [0, 1, 2].map((k) => corners.reduce((sum, corner, i) => sum + (corner[k] * weights[i]) / total, 0));
}

/**
 * Checks every promise about the pieces of a mesh. `solid` is its closed shells, wound outward.
 * Returns each piece's corners and triangles, and whether it has volume.
 */
export function checkPieces(mesh, solid = mesh, samples = 6) {
  const tree = buildTree(mesh);
  const pieces = piecesOf(tree);
  const { min, max } = tree.bounds;
  const size = Math.hypot(...minus(max, min));
  const slack = 2e-12 * size + 2e-15 * Math.max(...min.map(Math.abs), ...max.map(Math.abs));
  const random = kit.createRandom(1);
  const found = Array.from({ length: pieces.pieceCount }, (_, piece) => ({
    corners: pointsOf(pieces.verticesOf(piece)),
    triangles: [],
    hasVolume: false,
  }));
  for (const [index, triangle] of kit.trianglesOf(tree.toMesh()).entries()) {
    found[pieces.pieceOfTriangle(index)].triangles.push(triangle);
  }

  for (const piece of found) {
    const { corners, triangles } = piece;
    expect(isConnected(triangles)).toBe(true);
    if (found.length > 1) expect(corners.length).toBeLessThanOrEqual(32);
    expect(convexHull(corners.flat()).positions.length).toBe(3 * corners.length);
    expect(excess(corners, triangles.flat())).toBeLessThanOrEqual(slack);
    let thickness = 0;
    let overhang = 0;
    for (const triangle of triangles) {
      const normal = normalOf(triangle);
      if (Math.hypot(...normal) < 1e-9 * size * size) continue;
      const heights = corners.map((corner) => dot(normal, minus(corner, triangle[0])) / Math.hypot(...normal));
      const reaches = [Math.max(...heights), -Math.min(...heights)];
      overhang = Math.max(overhang, Math.min(...reaches));
      thickness = Math.max(thickness, ...reaches);
    }
    expect(overhang).toBeLessThanOrEqual(10 * slack);
    piece.hasVolume = thickness > 10 * slack;
    if (piece.hasVolume) {
      expect(solid, "a surface has only flat pieces").not.toBeNull();
      for (let i = 0; i < samples; i++)
        expect(kit.windingNumber(solid, sampleHull(random, corners))).toBeGreaterThan(0.5);
    } else {
      const fan = corners.slice(2).map((corner, i) => [corners[0], corners[i + 1], corner]);
      expect(Math.abs(areaOf(fan) - areaOf(triangles))).toBeLessThanOrEqual(slack * size);
    }
  }

  expect(pieces.nodeCount).toBe(2 * found.length - 1);
  for (let count = 1; count < 2 * found.length; count *= 2) {
    const hulls = pieces.hullsAt(count);
    expect(hulls.length).toBe(Math.min(count, found.length));
    let next = 0;
    for (const { points, firstPiece, pieceCount } of hulls) {
      expect(firstPiece).toBe(next);
      next += pieceCount;
      if (found.length > 1) expect(points.length).toBeLessThanOrEqual(3 * 32);
      const own = new Set(pointsOf(points).map(String));
      const held = found.slice(firstPiece, next).flatMap(({ corners }) => corners);
      const others = held.filter((corner) => !own.has(String(corner)));
      // With no tolerance: a point outside would be one more extreme vertex.
      const both = convexHull([...points, ...others.flat()]);
      expect(pointsOf(both.positions).filter((point) => !own.has(String(point)))).toEqual([]);
    }
    expect(next).toBe(found.length);
  }
  tree.dispose();
  return found;
}
