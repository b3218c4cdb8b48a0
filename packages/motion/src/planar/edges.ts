import type { Region } from "./rings.js";
import type { Point2 } from "./types.js";

/** One side of a polygon, with the material on its left. It also stands for the corner at which it starts. */
export interface Edge {
  readonly x: number;
  readonly y: number;
  readonly toX: number;
  readonly toY: number;
  /** A unit vector out of the material. The edge runs along (-normalY, normalX). */
  readonly normalX: number;
  readonly normalY: number;
  readonly length: number;
  /** The unit vector from its corner back along the edge before. */
  readonly backX: number;
  readonly backY: number;
}

export function edgesOf(region: Region): Edge[] {
  return region.flatMap((ring: readonly Point2[]): Edge[] =>
    ring.map(([x, y]: Point2, i: number): Edge => {
      const [toX, toY] = ring[(i + 1) % ring.length];
      const [fromX, fromY] = ring.at(i - 1) as Point2;
      const length = Math.hypot(toX - x, toY - y);
      const back = Math.hypot(fromX - x, fromY - y);
      const [normalX, normalY] = [(toY - y) / length, (x - toX) / length];
      return { x, y, toX, toY, normalX, normalY, length, backX: (fromX - x) / back, backY: (fromY - y) / back };
    }),
  );
}
