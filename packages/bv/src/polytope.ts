import { add, dot, type Vec3, type Vec3Like } from "@unclash/math";
import { type Axes, fromAxes } from "./frame.js";

interface Corner {
  readonly point: Vec3;
  /** The numbers of the three planes that meet here. Corners that have two in common are the ends of an edge. */
  readonly planes: readonly number[];
}

/** A corner this close to a plane, as a share of the box's size, is on it. That keeps flush cuts from fraying. */
const ON_PLANE = 1e-14;

/** A box with some half-spaces taken away, known by its corners. */
export class Polytope {
  readonly #corners: readonly Corner[];
  readonly #planeCount: number;
  readonly #tolerance: number;

  private constructor(corners: readonly Corner[], planeCount: number, tolerance: number) {
    this.#corners = corners;
    this.#planeCount = planeCount;
    this.#tolerance = tolerance;
  }

  static box(centre: Vec3Like, axes: Axes, half: Vec3Like): Polytope {
    const corners = Array.from({ length: 8 }, (_: unknown, index: number): Corner => {
      const sides = [0, 1, 2].map((k: number): number => (index >> k) & 1);
      const local = sides.map((side: number, k: number): number => (2 * side - 1) * half[k]);
      const planes = sides.map((side: number, k: number): number => 2 * k + side);
      return { point: add(centre, fromAxes(axes, local)), planes };
    });
    return new Polytope(corners, 6, ON_PLANE * Math.max(half[0], half[1], half[2]));
  }

  /** The part where normal . p <= offset, which may be empty. */
  clip(normal: Vec3Like, offset: number): Polytope {
    const heights = this.#corners.map(({ point }: Corner): number => dot(normal, point) - offset);
    const kept = this.#corners.filter((_: Corner, index: number): boolean => heights[index] <= this.#tolerance);
    if (kept.length === heights.length) return this;
    for (const [i, outer] of this.#corners.entries()) {
      if (heights[i] <= this.#tolerance) continue;
      const [a, b, c] = outer.planes;
      for (let j = 0; j < heights.length; j++) {
        const { point, planes } = this.#corners[j];
        let shared = 0;
        for (let k = 0; k < 3; k++) if (planes[k] === a || planes[k] === b || planes[k] === c) shared++;
        if (shared < 2 || heights[j] > this.#tolerance) continue;
        const share = Math.max(0, heights[j] / (heights[j] - heights[i]));
        const edge = planes.filter((plane: number): boolean => outer.planes.includes(plane));
        kept.push({
          point: point.map((from: number, k: number): number => from + share * (outer.point[k] - from)) as Vec3,
          planes: [edge[0], edge[1], this.#planeCount],
        });
      }
    }
    return new Polytope(kept, this.#planeCount + 1, this.#tolerance);
  }

  /** Where more than three planes meet, a corner comes more than once. */
  get corners(): Vec3[] {
    return this.#corners.map(({ point }: Corner): Vec3 => point);
  }
}
