// Boxes, cylinders and prisms. Each is a section times a height, so fitting one is a search for its axis. The search
// looks at the cloud's extreme points only; the sizes then come from all points.
import { add, dot, scale, unit, type Vec3 } from "@unclash/math";
import { leastBall } from "./ball.js";
import type { Facet } from "./cloud.js";
import {
  type Axes,
  axesAbout,
  axesOf,
  boxAround,
  extentAlong,
  fromAxes,
  momentAxes,
  principalAxes,
  rotationOf,
} from "./frame.js";
import { type Corner, circleArea, leastPolygon, leastRectangle, polygonAround, shadowOf } from "./section.js";
import type { Cylinder, Obb, Prism } from "./volume.js";

/** Points within the unit cube about the origin. */
export interface Cloud {
  readonly points: Float64Array;
  readonly corners: Float64Array;
  readonly facets: readonly Facet[];
  /** How far a volume must reach beyond the points. */
  readonly padding: number;
}

/** Volumes are compared as if this much thicker, so that the least of several flat ones is still the smallest. */
const MARGIN = 0.01;
const FACET_AXES = 6;
const TILTS: readonly number[] = [0.12, 0.04, 0.012];
const MAX_PRISM_SIDES = 8;

/** The largest faces' normals suit plates and blocks; the direction that the normals avoid suits rods. */
function likelyAxes({ corners, facets }: Cloud): Vec3[] {
  const axes: Vec3[] = [];
  for (const { normal } of facets) {
    if (axes.length === FACET_AXES) break;
    if (axes.every((axis: Vec3): boolean => Math.abs(dot(axis, normal)) < 0.995)) axes.push(normal);
  }
  const weighted = facets.flatMap(({ normal, area }: Facet): Vec3 => scale(normal, Math.sqrt(area)));
  const [longest, , thinnest] = principalAxes(corners);
  return [...axes, ...momentAxes(weighted, [0, 0, 0]), longest, thinnest];
}

/** A frame about the best of the likely axes, tilted by ever smaller steps where that shrinks the volume. */
function searchAxis(cloud: Cloud, sectionArea: (shadow: Float64Array) => number): Axes {
  let best = axesAbout([0, 0, 1]);
  let least = Infinity;
  const offer = (axis: Vec3): boolean => {
    const axes = axesAbout(axis);
    const [low, high] = extentAlong(cloud.corners, axis);
    const volume = sectionArea(shadowOf(cloud.corners, axes)) * (high - low + MARGIN);
    if (!(volume < least * (1 - 1e-9))) return false;
    [best, least] = [axes, volume];
    return true;
  };
  for (const axis of likelyAxes(cloud)) offer(axis);
  for (const tilt of TILTS) {
    for (const k of [0, 1]) {
      if (!offer(unit(add(best[2], scale(best[k], tilt))))) offer(unit(add(best[2], scale(best[k], -tilt))));
    }
  }
  return best;
}

export function fitObb(cloud: Cloud): Obb {
  const axes = searchAxis(cloud, (shadow: Float64Array): number => leastRectangle(shadow, MARGIN).area);
  const { angle } = leastRectangle(shadowOf(cloud.corners, axes), MARGIN);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const rotation = rotationOf([fromAxes(axes, [cos, sin, 0]), fromAxes(axes, [-sin, cos, 0]), axes[2]]);
  const { centre, half } = boxAround(cloud.points, axesOf(rotation));
  return {
    kind: "obb",
    centre,
    rotation,
    size: half.map((side: number): number => 2 * (side + cloud.padding)) as Vec3,
  };
}

export function fitCylinder(cloud: Cloud): Cylinder {
  const { points, padding } = cloud;
  const rotation = rotationOf(searchAxis(cloud, (shadow: Float64Array): number => circleArea(shadow, MARGIN)));
  const axes = axesOf(rotation);
  const circle = leastBall(shadowOf(points, axes));
  const [low, high] = extentAlong(points, axes[2]);
  const centre = fromAxes(axes, [circle.centre[0], circle.centre[1], (low + high) / 2]);
  return { kind: "cylinder", centre, rotation, radius: circle.radius + padding, height: high - low + 2 * padding };
}

export function fitPrism(cloud: Cloud): Prism {
  const { points, corners, padding } = cloud;
  const area = (shadow: Float64Array): number => leastPolygon(shadow, MARGIN, MAX_PRISM_SIDES).area;
  const rotation = rotationOf(searchAxis(cloud, area));
  const axes = axesOf(rotation);
  const { angles } = leastPolygon(shadowOf(corners, axes), MARGIN, MAX_PRISM_SIDES);
  const polygon = polygonAround(shadowOf(points, axes), angles, padding);
  const mean = (k: number): number =>
    polygon.reduce((sum: number, corner: Corner): number => sum + corner[k], 0) / polygon.length;
  const [low, high] = extentAlong(points, axes[2]);
  const middle = [mean(0), mean(1), (low + high) / 2];
  const outline = polygon.map(([x, y]: Corner): Corner => [x - middle[0], y - middle[1]]);
  return { kind: "prism", centre: fromAxes(axes, middle), rotation, outline, height: high - low + 2 * padding };
}
