import { endOf, triangleOf } from "./edges.js";

/** Closed triangles. Side 3t + k runs from corner k of triangle t to its next; a removed triangle's corners are -1. */
export interface Surface {
  corners: number[];
  /** For each side, the same edge in the triangle beyond it. */
  twins: number[];
}

/** Proportional to how far point d is above triangle abc, with an exact sign. */
export type Height = (a: number, b: number, c: number, d: number) => number;

/** The hull of the points `ids`, grown from four that span a volume. Some corners may end up within a flat face. */
export function quickhull(ids: number[], [a, b, c, d]: number[], height: Height): Surface {
  if (height(a, b, c, d) > 0) [b, c] = [c, b];
  const corners = [a, b, c, b, a, d, c, b, d, a, c, d];
  const twins = [3, 6, 9, 0, 11, 7, 1, 5, 10, 2, 8, 4];
  /** For each triangle, the waiting points that see it, with the highest first. */
  const outside: (number[] | undefined)[] = [];
  const tops: number[] = [];
  const heightOver = (t: number, id: number): number =>
    height(corners[3 * t], corners[3 * t + 1], corners[3 * t + 2], id);
  const join = (side: number, other: number): void => {
    twins[side] = other;
    twins[other] = side;
  };
  const shareOut = (points: number[], first: number, apex: number): void => {
    const end = corners.length / 3;
    while (outside.length < end) tops[outside.push(undefined) - 1] = 0;
    for (const id of points) {
      for (let t = first; t < end && id !== apex; t++) {
        const above = heightOver(t, id);
        if (above <= 0) continue;
        const list = outside[t] ?? [];
        outside[t] = list;
        list.push(id);
        if (above > tops[t]) [tops[t], list[list.length - 1], list[0]] = [above, list[0], id];
        break;
      }
    }
  };

  shareOut(ids, 0, -1);
  for (let start = 0; start < outside.length; start++) {
    const apex = outside[start]?.[0];
    if (apex === undefined) continue;
    const firstSide = corners.length;
    const seen = [start];
    const pending = [twins[3 * start + 2], twins[3 * start + 1], twins[3 * start]];
    corners.fill(-1, 3 * start, 3 * start + 3);
    // Depth first, so that the horizon's edges come in order.
    for (let side = pending.pop(); side !== undefined; side = pending.pop()) {
      if (corners[side] < 0) continue;
      const t = triangleOf(side);
      if (heightOver(t, apex) > 0) {
        seen.push(t);
        corners.fill(-1, 3 * t, 3 * t + 3);
        pending.push(twins[endOf(endOf(side))], twins[endOf(side)]);
      } else {
        const added = corners.push(corners[endOf(side)], corners[side], apex) - 3;
        twins.push(0, 0, 0);
        join(added, side);
        if (added !== firstSide) join(added + 2, added - 2);
      }
    }
    join(firstSide + 2, corners.length - 2);
    for (const t of seen) {
      shareOut(outside[t] ?? [], firstSide / 3, apex);
      outside[t] = undefined;
    }
  }
  return { corners, twins };
}
