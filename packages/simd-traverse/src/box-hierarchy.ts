// A binary tree over axis-aligned boxes, for the broad phase. A box is six numbers: its minima, then its maxima.

/** Below this depth ranges are halved by count, so that no spacing of the boxes makes the tree deep. */
const MIDPOINT_DEPTH = 48;

/** No tree is deeper: halving takes at most 32 more levels. */
export const MAX_DEPTH: number = MIDPOINT_DEPTH + 32;

/** Nodes are in depth-first order, so an inner node's first child is the next node. */
export class BoxHierarchy {
  readonly boxCount: number;
  /** Six numbers for each node. */
  readonly bounds: Float64Array;
  /** An inner node's second child, or for a leaf the bitwise complement of its box's number. */
  readonly links: Int32Array;

  /** There must be at least one box. The bounds are not set until `refit`. */
  constructor(boxes: Float64Array) {
    this.boxCount = boxes.length / 6;
    this.bounds = new Float64Array(6 * (2 * this.boxCount - 1));
    this.links = new Int32Array(2 * this.boxCount - 1);
    const order = new Int32Array(this.boxCount).map((_: number, box: number): number => box);
    const grow = (node: number, start: number, end: number, depth: number): void => {
      if (end - start === 1) {
        this.links[node] = ~order[start];
        return;
      }
      const middle = split(boxes, order, start, end, depth >= MIDPOINT_DEPTH);
      this.links[node] = node + 2 * (middle - start);
      grow(node + 1, start, middle, depth + 1);
      grow(this.links[node], middle, end, depth + 1);
    };
    grow(0, 0, this.boxCount, 0);
  }

  /** Fits every node to `boxes`, with their maxima raised by `margin`. */
  refit(boxes: Float64Array, margin: number): void {
    const { bounds, links } = this;
    for (let node = links.length - 1; node >= 0; node--) {
      const at = 6 * node;
      const link = links[node];
      for (let k = 0; k < 3; k++) {
        if (link < 0) {
          bounds[at + k] = boxes[6 * ~link + k];
          bounds[at + k + 3] = boxes[6 * ~link + k + 3] + margin;
        } else {
          bounds[at + k] = Math.min(bounds[at + 6 + k], bounds[6 * link + k]);
          bounds[at + k + 3] = Math.max(bounds[at + 9 + k], bounds[6 * link + k + 3]);
        }
      }
    }
  }
}

/**
 * Parts `order[start..end)` in two, neither empty, and returns where the second begins. Boxes count as points in six
 * dimensions, cut across the widest, which sorts large boxes from small ones as well as left from right.
 */
function split(boxes: Float64Array, order: Int32Array, start: number, end: number, byCount: boolean): number {
  const half = (start + end) >>> 1;
  if (end - start === 2) return half;
  let axis = 0;
  let widest = 0;
  let cut = 0;
  for (let k = 0; k < 6; k++) {
    let low = Infinity;
    let high = -Infinity;
    for (let at = start; at < end; at++) {
      const value = boxes[6 * order[at] + k];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (high - low > widest) {
      axis = k;
      widest = high - low;
      cut = low / 2 + high / 2;
    }
  }
  if (widest === 0) return half;
  if (byCount) {
    order.subarray(start, end).sort((i: number, j: number): number => boxes[6 * i + axis] - boxes[6 * j + axis]);
    return half;
  }
  let middle = start;
  for (let at = start; at < end; at++) {
    const box = order[at];
    if (boxes[6 * box + axis] >= cut) continue;
    order[at] = order[middle];
    order[middle++] = box;
  }
  return middle > start && middle < end ? middle : half;
}
