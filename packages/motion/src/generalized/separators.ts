// The paper's upper bound. A convex separator is the boundary of a convex region that B does not enter, and A is free
// once its hull is contained in that region.
import { Tree } from "@unclash/bvh-build/internal";
import { containsPoint, createHull, type Penetration, penetration } from "@unclash/core";
import { Shape } from "@unclash/core/internal";
import { dot, length, scale, type Vec3 } from "@unclash/math";
import type { Gap, GapFinder } from "./descent.js";
import type { Placed } from "./lower.js";
import { outlineOf, perShape, pointsOf } from "./outline.js";
import { buildRoom, type Wall } from "./room.js";
import { displace, type Screws, type Twist } from "./screws.js";

const MAX_SEPARATORS = 4;
/** For each wall, so many of the points that are nearest to it are held back. */
const POINTS_PER_WALL = 4;

/** Of a mesh, and freed with it. */
const hullOf = /* @__PURE__ */ perShape((shape: Shape): Shape => {
  const hull = createHull(outlineOf(shape));
  Tree.attach(Shape.geometryOf(shape).tree(), hull);
  return hull;
});

/** The best of all separators that are one plane: the translation that parts the two hulls. */
export function partHulls(a: Placed, b: Placed): Penetration {
  const [ofA, ofB] = [a, b].map(({ shape }: Placed): Shape => (shape.convex ? shape : hullOf(shape)));
  return penetration(ofA, a.pose, ofB, b.pose);
}

function gapsWithin(walls: readonly Wall[], screws: Screws): GapFinder {
  return (twist: Twist, margin: number): Gap[] => {
    const points = pointsOf(screws.extremes).map((point: Vec3): Vec3 => displace(twist, point));
    return walls.flatMap(({ normal, level }: Wall): Gap[] => {
      const inward = scale(normal, -1);
      const gaps: Gap[] = [];
      for (const point of points) {
        const width = level - dot(normal, point);
        if (width <= margin) gaps.push({ point, normal: inward, width });
      }
      return gaps.sort((x: Gap, y: Gap): number => x.width - y.width).slice(0, POINTS_PER_WALL);
    });
  };
}

/**
 * The gaps between A's hull and each of a few separators, grown around those `seeds` that are outside B. Seeds and
 * `scope`, the longest arc of interest, are in the units of `screws`.
 */
export function* separators(
  screws: Screws,
  b: Placed,
  seeds: readonly Vec3[],
  scope: number,
  rounding: number,
): Generator<GapFinder> {
  if (b.shape.convex) return;
  const rooms: Wall[][] = [];
  for (const seed of seeds) {
    const holdsSeed = (walls: Wall[]): boolean =>
      walls.every(({ normal, level }: Wall): boolean => dot(normal, seed) < level);
    const inWorld = screws.toWorld(seed);
    if (rooms.some(holdsSeed) || containsPoint(b.shape, b.pose, inWorld)) continue;
    const room = buildRoom(b.shape, b.pose, inWorld, (length(seed) + 1 + scope) * screws.radius, rounding);
    if (!room) continue;
    const walls = room.map(
      ({ normal, level }: Wall): Wall => ({ normal, level: level / screws.radius + dot(normal, seed) }),
    );
    yield gapsWithin(walls, screws);
    if (rooms.push(walls) === MAX_SEPARATORS) return;
  }
}
