import { add, cross, dot, length, scale, type Vec3 } from "@unclash/math";

/** A move must go at least `least` along the unit vector `normal`. */
export interface Limit {
  readonly normal: Vec3;
  readonly least: number;
}

/** Normals that span less than this count as parallel. */
const FLAT = 1e-9;

/** The move nearest to `wish` that is exactly on one, two or three limits, if their normals are independent. */
function projectOn(wish: Vec3, [first, second, third]: readonly Limit[]): Vec3 | undefined {
  const lack = ({ normal, least }: Limit): number => least - dot(normal, wish);
  if (!second) return add(wish, scale(first.normal, lack(first)));
  const crease = cross(first.normal, second.normal);
  const last = third ? third.normal : scale(crease, 1 / length(crease));
  const volume = dot(crease, last);
  if (!(Math.abs(volume) > FLAT)) return undefined;
  const sides = add(scale(cross(second.normal, last), lack(first)), scale(cross(last, first.normal), lack(second)));
  return add(wish, scale(third ? add(sides, scale(crease, lack(third))) : sides, 1 / volume));
}

/**
 * The move nearest to `wish` that keeps all limits to within `slack`, or undefined if they contradict each other. A limit
 * that the best move so far breaks is one that the next lies on, so only creases and corners with it need trying.
 */
export function nearestAllowed(wish: Vec3, limits: readonly Limit[], slack: number): Vec3 | undefined {
  const solve = (count: number, held: readonly Limit[]): Vec3 | undefined => {
    let move = held.length > 0 ? projectOn(wish, held) : wish;
    for (let i = 0; i < count && move; i++) {
      const limit = limits[i];
      if (dot(limit.normal, move) >= limit.least - slack) continue;
      move = held.length < 3 ? solve(i, [...held, limit]) : undefined;
    }
    return move;
  };
  return solve(limits.length, []);
}
