import { add, cross, dot, scale, subtract, unit, type Vec3 } from "@unclash/math";
import { checkCount, refuseOption } from "@unclash/math/internal";
import { checkTriangleCount } from "./check.js";
import { boxMesh, latheMesh, torusMesh } from "./primitives.js";
import type { Mesh } from "./types.js";

/** Moves each vertex of a fresh mesh, in place. `move` must not mirror. */
function deform(mesh: Mesh, move: (point: Vec3) => Vec3): Mesh {
  const { positions } = mesh;
  for (let i = 0; i < positions.length; i += 3) {
    positions.set(move([positions[i], positions[i + 1], positions[i + 2]]), i);
  }
  return mesh;
}

function trefoil(t: number): Vec3 {
  const radius = 2 + Math.cos(3 * t);
  return [radius * Math.cos(2 * t), radius * Math.sin(2 * t), Math.sin(3 * t)];
}

/** A tube of radius 0.4 tied in a trefoil knot about the z axis, about 6.8 wide: 2 segments tubeSegments triangles. */
export function knotMesh(segments: number = 128, tubeSegments: number = 16): Mesh {
  checkCount("segments", segments, 16);
  return deform(torusMesh(1, 0.4, segments, tubeSegments), ([x, y, z]: Vec3): Vec3 => {
    const t = Math.atan2(y, x);
    const tangent = unit(subtract(trefoil(t + 1e-4), trefoil(t - 1e-4)));
    const outward = unit(cross(tangent, [0, 0, 1]));
    return add(trefoil(t), add(scale(outward, Math.hypot(x, y) - 1), scale(cross(outward, tangent), z)));
  });
}

/**
 * A bumpy, non-convex ball about the origin, with radii between 0.6 and 1.4 and evenly sized triangles, about
 * 0.75 segments² of them. The same whole-number `seed` gives the same ball.
 */
export function blobMesh(seed: number = 1, segments: number = 32): Mesh {
  if (!Number.isInteger(seed)) refuseOption("seed", "a whole number", seed);
  checkCount("segments", segments, 4);
  let state = Math.imul(seed, 0x9e3779b1);
  const random = (): number => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return state / 2 ** 31;
  };
  // Plane waves: long ones make lobes and hollows, and short, low ones roughen them.
  const waves = [3, 3.5, 4, 4.5, 5, 6, 7, 9, 13, 19].map((frequency: number): [Vec3, number, number] => [
    scale(unit([random(), random(), random()]), frequency),
    Math.PI * random(),
    1.6 / frequency,
  ]);
  return deform(boxMesh([2, 2, 2], Math.ceil(segments / 4)), (point: Vec3): Vec3 => {
    // Equal angles, rather than equal steps on the cube, keep the triangles alike.
    const direction = unit(point.map((value: number): number => Math.tan((value * Math.PI) / 4)) as Vec3);
    let height = 0;
    for (const [wave, phase, amplitude] of waves) height += amplitude * Math.sin(dot(wave, direction) + phase);
    return scale(direction, 1 + 0.4 * Math.tanh(height));
  });
}

/** A footed cup, 80 wide and 90 high, that stands on z = 0 and opens upward. Its wall is 4 thick; its floor is at z = 8. */
export function cupMesh(segments: number = 48): Mesh {
  checkCount("segments", segments, 3);
  const steps = Math.ceil(segments / 4);
  checkTriangleCount(2 * segments * (2 * steps + 6));
  const wall = (footRadius: number, footHeight: number): number[][] =>
    Array.from({ length: steps + 1 }, (_: unknown, i: number): number[] => {
      const t = i / steps;
      return [footRadius + 16 * (1 - (1 - t) ** 3), footHeight + (88 - footHeight) * t * (0.6 + 0.4 * t)];
    });
  const outside = [[0, 0], [26, 0], [26, 2], ...wall(24, 4), [39, 90]];
  const inside = [[0, 8], ...wall(20, 8), [37, 90]];
  return latheMesh([...outside, ...inside.reverse()], segments);
}

/** A spoon from z = 0, the tip of its bowl, to z = 130. The bowl is 30 wide along x and opens toward +y. */
export function spoonMesh(segments: number = 32): Mesh {
  checkCount("segments", segments, 8);
  // Each circle of latitude becomes a flat ellipse, sheared into a crescent along the bowl. An even count gives both
  // faces the same x values, so they cannot cross.
  const around = 2 * Math.ceil(segments / 4);
  const bands = 2 * segments;
  checkTriangleCount(2 * around * (bands - 1));
  const profile = Array.from({ length: bands + 1 }, (_: unknown, i: number): number[] => [
    i % bands === 0 ? 0 : 1,
    65 - 65 * Math.cos((Math.PI * i) / bands),
  ]);
  const oval = (z: number, middle: number, reach: number): number =>
    Math.sqrt(Math.max(0, 1 - ((z - middle) / reach) ** 2));
  return deform(latheMesh(profile, around), ([x, y, z]: Vec3): Vec3 => {
    const bowl = oval(z, 22, 22);
    const ends = oval(Math.max(z, 122), 122, 8) * oval(Math.min(z, 8), 8, 8);
    const handle = ends * (2.5 + 3.5 * (Math.max(0, z - 50) / 80));
    const rise = 8 / (1 + Math.exp((56 - z) / 6));
    return [x * Math.max(15 * bowl, handle), 1.5 * ends * y + rise - 7 * bowl ** 2 * (1 - x * x), z];
  });
}
