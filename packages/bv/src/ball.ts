// The least ball around points.
import { add, cross, dot, scale, subtract, type Vec3 } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";

const MAX_PIVOTS = 64;

/** The centre of the least sphere through `first` and up to three others. Not finite if they are degenerate. */
function circumcentre(first: Vec3, others: readonly Vec3[]): Vec3 {
  const [a, b, c] = others.map((point: Vec3): Vec3 => subtract(point, first));
  if (!b) return add(first, scale(a, 0.5));
  const normal = cross(a, b);
  const third = c ?? normal;
  const sum = add(scale(cross(b, third), dot(a, a)), scale(cross(third, a), dot(b, b)));
  return add(first, scale(c ? add(sum, scale(normal, dot(c, c))) : sum, 0.5 / dot(normal, third)));
}

function furthest(points: ArrayLike<number>, [x, y, z]: Vec3): [index: number, squared: number] {
  let index = 0;
  let most = -1;
  for (let at = 0; at < points.length; at += 3) {
    const [dx, dy, dz] = [points[at] - x, points[at + 1] - y, points[at + 2] - z];
    const squared = dx * dx + dy * dy + dz * dz;
    if (squared > most) {
      most = squared;
      index = at / 3;
    }
  }
  return [index, most];
}

/**
 * Keeps up to four points that decide the ball, and swaps the furthest outsider in until there is none. The radius is
 * measured from the final centre, so the ball holds every point even where rounding ends the search early.
 */
export function leastBall(points: ArrayLike<number>): { centre: Vec3; radius: number } {
  let centre = pointAt(points, 0);
  let basis = [centre];
  let squared = 0;
  for (let pivot = 0; ; pivot++) {
    const [index, reach] = furthest(points, centre);
    if (reach <= squared * (1 + 1e-12) || pivot === MAX_PIVOTS) return { centre, radius: Math.sqrt(reach) };
    const outsider = pointAt(points, index);
    const former = basis;
    const held = outsider.concat(...former);
    squared = Infinity;
    for (let subset = 1; subset < Math.min(15, 1 << former.length); subset++) {
      const others = former.filter((_: Vec3, k: number): boolean => ((subset >> k) & 1) === 1);
      const candidate = circumcentre(outsider, others);
      const needed = furthest(held, candidate)[1];
      if (needed >= 0 && needed < squared) [centre, basis, squared] = [candidate, [outsider, ...others], needed];
    }
  }
}
