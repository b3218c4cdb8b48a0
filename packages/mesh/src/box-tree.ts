import { countUpTo } from "./check.js";

const LEAF_SIZE = 8;

/** The boxes around groups of vertices, six numbers each: the least x y z, then the greatest. */
export function boxesAround(positions: Float64Array, vertices: ArrayLike<number>, groupSize: number): Float64Array {
  const boxes = new Float64Array((6 * vertices.length) / groupSize);
  for (let first = 0, at = 0; first < vertices.length; first += groupSize, at += 6) {
    for (let k = 0; k < 3; k++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = first; i < first + groupSize; i++) {
        low = Math.min(low, positions[3 * vertices[i] + k]);
        high = Math.max(high, positions[3 * vertices[i] + k]);
      }
      boxes[at + k] = low;
      boxes[at + k + 3] = high;
    }
  }
  return boxes;
}

interface Node {
  box: number[];
  start: number;
  end: number;
  children?: Node[];
}

/** A binary tree of boxes that splits a node only when a search first enters it, so a few searches cost little. */
export class BoxTree {
  private readonly boxes: Float64Array;
  private readonly order: Uint32Array;
  private readonly root: Node;

  constructor(boxes: Float64Array) {
    this.boxes = boxes;
    this.order = countUpTo(boxes.length / 6);
    this.root = this.node(0, this.order.length);
  }

  /** The box around them all. */
  get bounds(): readonly number[] {
    return this.root.box;
  }

  /**
   * The boxes that reach down to `query`'s last three numbers and up to its first three, give or take `margin`: those
   * that overlap it, or, when its corners are swapped, those that contain it.
   */
  search(query: ArrayLike<number>, margin: number): number[] {
    const found: number[] = [];
    const reaches = (boxes: ArrayLike<number>, at: number): boolean => {
      for (let k = 0; k < 3; k++) {
        if (boxes[at + k] > query[k + 3] + margin || boxes[at + k + 3] < query[k] - margin) return false;
      }
      return true;
    };
    const stack = [this.root];
    for (let node = stack.pop(); node; node = stack.pop()) {
      if (!reaches(node.box, 0)) continue;
      if (node.end - node.start > LEAF_SIZE) {
        node.children ??= this.split(node);
        stack.push(node.children[0], node.children[1]);
        continue;
      }
      for (let i = node.start; i < node.end; i++) if (reaches(this.boxes, 6 * this.order[i])) found.push(this.order[i]);
    }
    return found;
  }

  private node(start: number, end: number): Node {
    const { boxes, order } = this;
    const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    for (let i = start; i < end; i++) {
      const at = 6 * order[i];
      for (let k = 0; k < 3; k++) {
        if (boxes[at + k] < box[k]) box[k] = boxes[at + k];
        if (boxes[at + k + 3] > box[k + 3]) box[k + 3] = boxes[at + k + 3];
      }
    }
    return { box, start, end };
  }

  /** Cuts at the middle of the axis along which the centres spread most, or into halves when they all coincide. */
  private split({ start, end }: Node): Node[] {
    const { boxes, order } = this;
    let [axis, spread, cut] = [0, 0, -Infinity];
    for (let k = 0; k < 3; k++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = start; i < end; i++) {
        const centre = boxes[6 * order[i] + k] + boxes[6 * order[i] + k + 3];
        if (centre < low) low = centre;
        if (centre > high) high = centre;
      }
      if (high - low > spread) [axis, spread, cut] = [k, high - low, (low + high) / 2];
    }
    let middle = start;
    for (let i = start; i < end; i++) {
      const item = order[i];
      if (boxes[6 * item + axis] + boxes[6 * item + axis + 3] >= cut) continue;
      order[i] = order[middle];
      order[middle++] = item;
    }
    if (middle === start || middle === end) middle = (start + end) >> 1;
    return [this.node(start, middle), this.node(middle, end)];
  }
}
