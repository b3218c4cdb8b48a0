// Spans a loop of vertices with triangles, by clipping ears from its shadow along its mean normal.
import { cross, subtract } from "@unclash/math";
import { orient2d } from "robust-predicates";

/**
 * Appends two triangles fewer than the loop has vertices, wound as it runs. Where the loop's shadow is a simple polygon,
 * as a planar loop's is, they tile that polygon. `points` holds the position of each vertex in `loop`.
 */
export function capLoop(out: number[], loop: number[], points: number[][]): void {
  const count = loop.length;
  const shadow = new Shadow(points);
  let left = loop.map((_: number, at: number): number => at);
  const before = left.map((at: number): number => (at + count - 1) % count);
  const after = left.map((at: number): number => (at + 1) % count);
  const spanOf = (at: number): number => Math.hypot(...subtract(points[before[at]], points[after[at]]));
  // Only a corner beside a clipped ear can become an ear. Clipping the shortest first keeps triangles near the rim.
  for (let candidates = left, remaining = count; remaining > 2; ) {
    // With no ear left, the shadow crosses itself or has no area: clip the shortest corners, whatever they cover.
    const isStuck = candidates.length === 0;
    if (isStuck) candidates = left = left.filter((at: number): boolean => shadow.has(at));
    const ranked = candidates.map((at: number): number[] => [spanOf(at), at]);
    ranked.sort((a: number[], b: number[]): number => a[0] - b[0]);
    const touched = new Set<number>();
    for (const [, at] of isStuck ? ranked.slice(0, 1 + (remaining >> 3)) : ranked) {
      const [from, to] = [before[at], after[at]];
      if (remaining < 3 || touched.has(at) || !(isStuck || shadow.isEar(from, at, to))) continue;
      out.push(loop[from], loop[at], loop[to]);
      shadow.remove(at);
      remaining--;
      after[from] = to;
      before[to] = from;
      touched.add(from).add(to);
    }
    candidates = [...touched];
  }
}

/** The corners of a loop in a plane, counter-clockwise, under a heap of boxes. Corner i is node `count + i`. */
class Shadow {
  private readonly count: number;
  /** For each node, the least x and y and the greatest x and y of the corners that are left below it. */
  private readonly boxes: Float64Array;

  constructor(points: number[][]) {
    const count = points.length;
    this.count = count;
    this.boxes = new Float64Array(8 * count);
    const offsets = points.map((point: number[]): number[] => subtract(point, points[0]));
    const normal = [0, 0, 0];
    for (let at = 1; at < count; at++) {
      const part = cross(offsets[at - 1], offsets[at]);
      for (let k = 0; k < 3; k++) normal[k] += part[k];
    }
    const sizes = normal.map(Math.abs);
    const w = sizes.indexOf(Math.max(...sizes));
    const [u, v] = normal[w] > 0 ? [(w + 1) % 3, (w + 2) % 3] : [(w + 2) % 3, (w + 1) % 3];
    offsets.forEach((offset: number[], at: number): void => {
      const height = offset[w] / (normal[w] || 1);
      const [x, y] = [offset[u] - height * normal[u], offset[v] - height * normal[v]];
      this.boxes.set([x, y, x, y], 4 * (count + at));
    });
    for (let node = count - 1; node > 0; node--) this.refit(node);
  }

  has(corner: number): boolean {
    return this.boxes[4 * (this.count + corner)] < Infinity;
  }

  remove(corner: number): void {
    this.boxes.set([Infinity, Infinity, -Infinity, -Infinity], 4 * (this.count + corner));
    for (let node = (this.count + corner) >> 1; node > 0; node >>= 1) this.refit(node);
  }

  /** Whether three corners turn left, with no other corner in or on their triangle. */
  isEar(...corners: number[]): boolean {
    const { boxes, count } = this;
    const [a, b, c] = corners.map((corner: number): number => 4 * (count + corner));
    // Of the box at `at`, the corner furthest to the left decides. `orient2d` is positive for a right turn.
    const turn = (p: number, q: number, at: number): number => {
      const x = boxes[boxes[q + 1] < boxes[p + 1] ? at + 2 : at];
      const y = boxes[boxes[q] > boxes[p] ? at + 3 : at + 1];
      return orient2d(boxes[p], boxes[p + 1], boxes[q], boxes[q + 1], x, y);
    };
    const isBeside = (at: number, k: number): boolean =>
      boxes[at + k] > Math.max(boxes[a + k], boxes[b + k], boxes[c + k]) ||
      boxes[at + k + 2] < Math.min(boxes[a + k], boxes[b + k], boxes[c + k]);
    const isClear = (at: number): boolean => {
      if (at === a || at === b || at === c || isBeside(at, 0) || isBeside(at, 1)) return true;
      if (turn(c, a, at) > 0 || turn(a, b, at) > 0 || turn(b, c, at) > 0) return true;
      return at < 4 * count && isClear(2 * at) && isClear(2 * at + 4);
    };
    return turn(a, b, c) < 0 && isClear(4);
  }

  private refit(node: number): void {
    const { boxes } = this;
    for (let k = 0; k < 4; k++) {
      boxes[4 * node + k] = (k < 2 ? Math.min : Math.max)(boxes[8 * node + k], boxes[8 * node + 4 + k]);
    }
  }
}
