// A room is a convex region around a point that no triangle of a mesh enters. So it is wholly inside the mesh's solid,
// and then a convex piece of it, or wholly outside, and then its walls are a convex separator.

import type { Shape } from "@unclash/core";
import { cross, dot, type FullPose, length, poseToMatrix, scale, subtract, type Vec3 } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";
import { convexHull, type Mesh } from "@unclash/mesh";
import { triangleDistance } from "@unclash/narrowphase";
import { perShape } from "./outline.js";

/** The room lies where normal . x <= level, with x counted from its seed, in the world. */
export interface Wall {
  readonly normal: Vec3;
  readonly level: number;
}

/** Walls after this many stand ever further in, so that each hides more of a finely curved face. */
const EXACT_WALLS = 48;
const INSET_PER_WALL = 1e-5;
/** A room with more triangles within its reach is not worth its time. */
const MAX_TRIANGLES_IN_REACH = 200_000;
const SEED: readonly number[] = [0, 0, 0, 0, 0, 0, 0, 0, 0];

const meshOf = /* @__PURE__ */ perShape((shape: Shape): Mesh => shape.toMesh());

/** The corners of the triangles that may come within the cube of `reach` about the seed, counted from the seed. */
function trianglesNear(shape: Shape, pose: FullPose, seed: Vec3, reach: number): number[][] {
  const { positions, indices } = meshOf(shape);
  const m = poseToMatrix({ ...pose, position: subtract(pose.position, seed) });
  const placed = new Float64Array(positions.length);
  const sides = new Uint8Array(positions.length / 3);
  for (let at = 0; at < positions.length; at += 3) {
    for (let k = 0; k < 3; k++) {
      const value = m[k] * positions[at] + m[4 + k] * positions[at + 1] + m[8 + k] * positions[at + 2] + m[12 + k];
      placed[at + k] = value;
      sides[at / 3] |= (Number(value > reach) + 2 * Number(value < -reach)) << (2 * k);
    }
  }
  const triangles: number[][] = [];
  for (let at = 0; at < indices.length && triangles.length <= MAX_TRIANGLES_IN_REACH; at += 3) {
    const [p, q, r] = [indices[at], indices[at + 1], indices[at + 2]];
    if ((sides[p] & sides[q] & sides[r]) === 0)
      triangles.push([...pointAt(placed, p), ...pointAt(placed, q), ...pointAt(placed, r)]);
  }
  return triangles;
}

function startAlong(t: readonly number[], [x, y, z]: Vec3): number {
  return Math.min(x * t[0] + y * t[1] + z * t[2], x * t[3] + y * t[4] + z * t[5], x * t[6] + y * t[7] + z * t[8]);
}

/** The triangle's own plane if that keeps `clearance` from the seed, and otherwise the plane at its nearest point. */
function wallBefore(triangle: readonly number[], nearest: Vec3, clearance: number): Wall {
  const [p, q, r] = [0, 1, 2].map((k: number): Vec3 => pointAt(triangle, k));
  const across = cross(subtract(q, p), subtract(r, p));
  const own = scale(across, Math.sign(dot(across, p)) / length(across));
  const normal = startAlong(triangle, own) >= 0.999 * clearance ? own : scale(nearest, 1 / length(nearest));
  return { normal, level: startAlong(triangle, normal) };
}

/**
 * The walls of a room about a point of the world, for a shape with triangles. They hold only within the cube of `reach`
 * about the seed, and a triangle may pass one by `rounding`. Undefined if the seed is about that near a triangle.
 */
export function buildRoom(
  shape: Shape,
  pose: FullPose,
  seed: Vec3,
  reach: number,
  rounding: number,
): Wall[] | undefined {
  const triangles = trianglesNear(shape, pose, seed, reach);
  if (triangles.length > MAX_TRIANGLES_IN_REACH) return undefined;
  const obstacles = triangles.map((triangle: number[]) => ({ triangle, ...triangleDistance(triangle, SEED) }));
  obstacles.sort((x: { distance: number }, y: { distance: number }): number => x.distance - y.distance);
  const walls: Wall[] = [];
  for (const { triangle, pointA } of obstacles) {
    const clearance = obstacles[0].distance;
    if (walls.some(({ normal, level }: Wall): boolean => startAlong(triangle, normal) >= level - rounding)) continue;
    const { normal, level } = wallBefore(triangle, pointA, clearance);
    const inset = level * Math.min(0.5, INSET_PER_WALL * Math.max(0, walls.length - EXACT_WALLS));
    if (!(level > 100 * rounding)) return undefined;
    walls.push({ normal, level: level - inset });
  }
  return walls;
}

/** x y z, counted from the seed, for points whose hull is within `rounding` of the room and keeps clear of its triangles. */
export function cornersOfRoom(room: readonly Wall[], reach: number, rounding: number): number[] {
  const sides = [0, 1, 2, 3, 4, 5].map((side: number): Wall => {
    const normal: Vec3 = [0, 0, 0];
    normal[side >> 1] = side & 1 ? -1 : 1;
    return { normal, level: reach };
  });
  const walls = [...room, ...sides];
  // The faces of the hull of the walls' poles are the poles of the corners.
  const { positions, indices } = convexHull(
    walls.flatMap(({ normal, level }: Wall): Vec3 => scale(normal, reach / level)),
  );
  const corners: number[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const [p, q, r] = [0, 1, 2].map((k: number): Vec3 => pointAt(positions, indices[at + k]));
    const heading = cross(subtract(q, p), subtract(r, p));
    // However rounding has turned the heading, the corner goes only as far along it as every wall allows.
    let rate = 0;
    for (const { normal, level } of walls) rate = Math.max(rate, dot(normal, heading) / (level - 2 * rounding));
    if (rate > 0) corners.push(...scale(heading, 1 / rate));
  }
  return corners;
}
