// The few points and directions of a large cloud that decide how a volume should lie around it.
import { add, cross, dot, length, scale, subtract, type Vec3 } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";
import { convexHull } from "@unclash/mesh";
import { boxAround, fromAxes, principalAxes } from "./frame.js";

const GOLDEN_ANGLE = 2.399963229728653;
/** A cloud is taken as no thinner than this share of its length when directions are spread over it. */
const LEAST_THICKNESS = 1e-3;

/** Direction `index` of `count` that cover the upper half of the unit sphere evenly. */
export function upperDirection(index: number, count: number): Vec3 {
  const z = (index + 0.5) / count;
  const radius = Math.sqrt(1 - z * z);
  return [radius * Math.cos(GOLDEN_ANGLE * index), radius * Math.sin(GOLDEN_ANGLE * index), z];
}

/**
 * At most `count` corners of the points' hull. They are extreme in directions that are spread evenly once the cloud
 * is stretched to a cube, so a plate or a rod is outlined as well as a ball.
 */
export function extremePoints(points: Float64Array, count: number): Float64Array {
  if (points.length <= 3 * count) return points;
  const axes = principalAxes(points);
  const { half } = boxAround(points, axes);
  const longest = Math.max(...half, Number.MIN_VALUE);
  const found = new Set<number>();
  for (let index = 0; index < count >> 1; index++) {
    const even = upperDirection(index, count >> 1);
    const stretched = even.map((part: number, k: number): number => part / (half[k] / longest + LEAST_THICKNESS));
    const [x, y, z] = fromAxes(axes, stretched);
    let [low, high, lowest, highest] = [Infinity, -Infinity, 0, 0];
    for (let at = 0; at < points.length; at += 3) {
      const height = x * points[at] + y * points[at + 1] + z * points[at + 2];
      if (height < low) {
        low = height;
        lowest = at;
      }
      if (height > high) {
        high = height;
        highest = at;
      }
    }
    found.add(lowest).add(highest);
  }
  const extremes = new Float64Array(3 * found.size);
  let end = 0;
  for (const at of found) for (let k = 0; k < 3; k++) extremes[end++] = points[at + k];
  return extremes;
}

export interface Facet {
  readonly normal: Vec3;
  readonly area: number;
}

/** The corners of the hull of points about 1 across, and its faces with the largest first. A flat hull's edges count too. */
export function facetsOf(points: ArrayLike<number>): { corners: Float64Array; facets: Facet[] } {
  const { positions, faces, dimension } = convexHull(points);
  const facets: Facet[] = [];
  const offer = (direction: Vec3, area: number): void => {
    const size = Math.sqrt(dot(direction, direction));
    if (size > 1e-100) facets.push({ normal: scale(direction, 1 / size), area: area * size });
  };
  for (const face of faces) {
    const loop = face.map((corner: number): Vec3 => subtract(pointAt(positions, corner), pointAt(positions, face[0])));
    let normal: Vec3 = [0, 0, 0];
    for (let k = 2; k < loop.length; k++) normal = add(normal, cross(loop[k - 1], loop[k]));
    offer(normal, 0.5);
    if (dimension !== 2 || face !== faces[0] || length(normal) === 0) continue;
    for (const [k, from] of loop.entries()) offer(cross(subtract(loop[(k + 1) % loop.length], from), normal), 0);
  }
  return { corners: positions, facets: facets.sort((a: Facet, b: Facet): number => b.area - a.area) };
}
