import type { Vec3Like } from "@unclash/math";
import { checkCount, checkNumbers, checkPositive, refuseArgument, refuseOption } from "@unclash/math/internal";
import { checkTriangleCount } from "./check.js";
import type { Mesh } from "./types.js";
import { weldEqual } from "./weld.js";

/** A box about the origin, with each face split into `cells` by `cells` squares: 12 cells² triangles. */
export function boxMesh(size: Vec3Like, cells: number = 1): Mesh {
  checkNumbers("size", size, 3);
  for (let k = 0; k < 3; k++) checkPositive(`size[${k}]`, size[k]);
  checkCount("cells", cells, 1);
  checkTriangleCount(12 * cells * cells);
  const row = cells + 1;
  const positions = new Float64Array(18 * row * row);
  const indices = new Uint32Array(36 * cells * cells);
  let vertex = 0;
  let corner = 0;
  for (let face = 0; face < 6; face++) {
    const axis = face >> 1;
    const isUpper = face & 1;
    const u = (axis + 2 - isUpper) % 3;
    const v = (axis + 1 + isUpper) % 3;
    for (let j = 0; j <= cells; j++) {
      for (let i = 0; i <= cells; i++, vertex++) {
        positions[3 * vertex + axis] = size[axis] * (isUpper - 0.5);
        positions[3 * vertex + u] = size[u] * ((i - cells / 2) / cells);
        positions[3 * vertex + v] = size[v] * ((j - cells / 2) / cells);
        if (i === cells || j === cells) continue;
        indices.set([vertex, vertex + 1, vertex + row + 1, vertex, vertex + row + 1, vertex + row], corner);
        corner += 6;
      }
    }
  }
  return weldEqual({ positions, indices });
}

/** A sphere about the origin with its poles on z and `segments` edges around its equator. */
export function sphereMesh(radius: number, segments: number = 32): Mesh {
  checkPositive("radius", radius);
  checkCount("segments", segments, 3);
  const bands = Math.ceil(segments / 2);
  checkTriangleCount(2 * segments * (bands - 1));
  const profile = Array.from({ length: bands + 1 }, (_: unknown, i: number): number[] => {
    const angle = (Math.PI * i) / bands;
    return [i === bands ? 0 : radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
  return latheMesh(profile, segments);
}

/** A cylinder about the origin, along z. */
export function cylinderMesh(radius: number, height: number, segments: number = 32): Mesh {
  checkPositive("radius", radius);
  checkPositive("height", height);
  const top = height / 2;
  return latheMesh(
    [
      [0, -top],
      [radius, -top],
      [radius, top],
      [0, top],
    ],
    segments,
  );
}

/** A ring about the z axis. `radius` reaches the middle of its tube. */
export function torusMesh(radius: number, tubeRadius: number, segments: number = 32, tubeSegments: number = 16): Mesh {
  checkPositive("radius", radius);
  checkPositive("tubeRadius", tubeRadius);
  if (tubeRadius >= radius) refuseOption("tubeRadius", `less than the radius, ${radius}`, tubeRadius);
  checkCount("segments", segments, 3);
  checkCount("tubeSegments", tubeSegments, 3);
  checkTriangleCount(2 * segments * tubeSegments);
  const profile = Array.from({ length: tubeSegments }, (_: unknown, i: number): number[] => {
    const angle = (2 * Math.PI * i) / tubeSegments;
    return [radius + tubeRadius * Math.cos(angle), tubeRadius * Math.sin(angle)];
  });
  return latheMesh(profile, segments);
}

/**
 * Turns a closed outline of [r, z] points about the z axis. The outline may run either way and may touch the axis
 * (r = 0), but must not cross itself. Its last point joins its first.
 */
export function latheMesh(profile: readonly ArrayLike<number>[], segments: number = 32): Mesh {
  checkCount("segments", segments, 3);
  const outline = counterclockwiseOutline(profile);
  const offAxis = outline.filter((point: ArrayLike<number>): boolean => point[0] > 0).length;
  checkTriangleCount(2 * segments * offAxis);
  const positions = new Float64Array(3 * segments * outline.length);
  const indices = new Uint32Array(6 * segments * offAxis);
  let corner = 0;
  for (let i = 0; i < outline.length; i++) {
    const next = (i + 1) % outline.length;
    const radius = outline[i][0];
    for (let j = 0; j < segments; j++) {
      const angle = (2 * Math.PI * j) / segments;
      const turned = (j + 1) % segments;
      const [a, b, c, d] = [i * segments + j, i * segments + turned, next * segments + turned, next * segments + j];
      positions.set([radius * Math.cos(angle) + 0, radius * Math.sin(angle) + 0, outline[i][1] + 0], 3 * a);
      if (radius > 0) indices.set([a, b, c], 3 * corner++);
      if (outline[next][0] > 0) indices.set([a, c, d], 3 * corner++);
    }
  }
  return weldEqual({ positions, indices });
}

/** Checks an outline, drops the points that repeat the next one, and puts its inside on the left. */
function counterclockwiseOutline(profile: readonly ArrayLike<number>[]): ArrayLike<number>[] {
  if (!Array.isArray(profile)) refuseOption("profile", "an array of [r, z] points", profile);
  for (let i = 0; i < profile.length; i++) {
    checkNumbers(`profile[${i}]`, profile[i], 2);
    if (profile[i][0] < 0) refuseOption(`the radius of profile[${i}]`, "0 or more", profile[i][0]);
  }
  let area = 0;
  const outline = profile.filter((point: ArrayLike<number>, i: number): boolean => {
    const next = profile[(i + 1) % profile.length];
    area += (point[0] + next[0]) * (next[1] - point[1]);
    return point[0] !== next[0] || point[1] !== next[1];
  });
  if (area === 0) refuseArgument("profile must enclose an area");
  return area > 0 ? outline : outline.reverse();
}
