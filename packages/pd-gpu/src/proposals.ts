// The GPU's part in a depth query: it shoots the rays, and the best of them are handed to the CPU to confirm.
import { dot, type Vec3Like } from "@unclash/math";
import type { DepthSearch } from "./search.js";

/** Each ray's first exit: Infinity past `limit`, NaN when it was given up. */
export type Shoot = (directions: Float32Array, limit: number) => Promise<ArrayLike<number>>;

/** A few rays go first, so that their best exit can stop the many early. */
const VOLLEYS: readonly number[] = [32, 512];
/** A ray this much longer than the best can still lead down to a better minimum. */
const OVERSHOOT = 1.25;
/** The CPU takes a ray over at this share of its exit, which is more than float32 can be off. */
const CONFIRMED_FROM = 0.999;
const MAX_PROPOSALS = 4;
/** The cosine of the angle within which two rays are taken to lead to one minimum. */
const SAME_BASIN = 0.9;

/** Unit vectors spread evenly over the sphere, along a spiral. */
function spreadDirections(count: number): Float32Array {
  const directions = new Float32Array(3 * count);
  for (let ray = 0; ray < count; ray++) {
    const z = 1 - (2 * ray + 1) / count;
    const angle = ray * Math.PI * (3 - Math.sqrt(5));
    directions.set([Math.sqrt(1 - z * z) * Math.cos(angle), Math.sqrt(1 - z * z) * Math.sin(angle), z], 3 * ray);
  }
  return directions;
}

export async function proposeFromGpu(search: DepthSearch, shoot: Shoot): Promise<void> {
  for (const count of VOLLEYS) {
    const directions = spreadDirections(count);
    const exits = await shoot(directions, OVERSHOOT * search.bounds.depth);
    const rays = Array.from(exits, (_: number, ray: number): number => ray)
      .filter((ray: number): boolean => Number.isFinite(exits[ray]))
      .sort((first: number, second: number): number => exits[first] - exits[second]);
    const proposed: Vec3Like[] = [];
    for (const ray of rays) {
      if (proposed.length === MAX_PROPOSALS) break;
      const direction = directions.subarray(3 * ray, 3 * ray + 3);
      if (proposed.some((other: Vec3Like): boolean => dot(other, direction) > SAME_BASIN)) continue;
      proposed.push(direction);
      search.propose(direction, CONFIRMED_FROM * exits[ray], 0);
    }
  }
}
