import { UnclashError } from "@unclash/math";
import { checkLimit, refuseArgument, refuseOption } from "@unclash/math/internal";
import { BoxHierarchy, MAX_DEPTH } from "./box-hierarchy.js";

const MAX_PAIRS = 50_000_000;

/** Whether to keep the pair of boxes `first` < `second`. */
export type PairFilter = (first: number, second: number) => boolean;

/**
 * Finds which of many axis-aligned boxes meet. It keeps its tree and buffers from call to call, which is quick while
 * the boxes move little, but an answer depends on that call's arguments alone.
 */
export class BroadPhase {
  #tree: BoxHierarchy | undefined;
  /** A walk that takes more steps than this has found the tree stale. */
  #stepLimit: number = 0;
  #pairs: Uint32Array = new Uint32Array(64);
  #spare: Uint32Array = new Uint32Array(0);
  #starts: Uint32Array = new Uint32Array(0);
  #length: number = 0;
  /** Pairs of nodes. A step down leaves at most two behind. */
  readonly #stack: Int32Array = new Int32Array(4 * MAX_DEPTH + 8);

  /**
   * Every pair of boxes with a gap of at most `margin` along each axis, as [i, j, ...] with i < j, sorted by i and then
   * by j. `boxes` holds min x y z and max x y z for each. `keeps` may be asked about a pair more than once.
   */
  pairs(boxes: Float64Array, margin: number = 0, keeps?: PairFilter): Uint32Array {
    checkBoxes(boxes);
    checkLimit("the margin", margin);
    const count = boxes.length / 6;
    if (count < 2) return new Uint32Array(0);
    const old = this.#tree?.boxCount === count ? this.#tree : undefined;
    if (!old || this.#walk(old, boxes, margin, keeps, this.#stepLimit) < 0) {
      this.#tree = new BoxHierarchy(boxes);
      this.#stepLimit = 1.5 * this.#walk(this.#tree, boxes, margin, keeps, Infinity) + 4 * count;
    }
    if (this.#spare.length < this.#length) this.#spare = new Uint32Array(this.#pairs.length);
    if (this.#starts.length !== count + 1) this.#starts = new Uint32Array(count + 1);
    const sorted = new Uint32Array(this.#length);
    sortPairs(this.#pairs, this.#spare, this.#length, 1, this.#starts);
    sortPairs(this.#spare, sorted, this.#length, 0, this.#starts);
    return sorted;
  }

  /** Lists the pairs in any order. Returns how many steps that took, or -1 if it gave up at `limit`. */
  #walk(tree: BoxHierarchy, boxes: Float64Array, margin: number, keeps: PairFilter | undefined, limit: number): number {
    tree.refit(boxes, margin);
    const { bounds, links } = tree;
    const stack = this.#stack;
    let steps = 0;
    this.#length = 0;
    // Two leaves have one lowest common ancestor, so testing each node's children finds each pair once.
    for (let parent = 0; parent < links.length; parent++) {
      if (links[parent] < 0) continue;
      stack[0] = parent + 1;
      stack[1] = links[parent];
      for (let top = 2; top > 0; steps++) {
        const b = stack[--top];
        const a = stack[--top];
        if (!boxesMeet(bounds, 6 * a, 6 * b)) continue;
        const linkA = links[a];
        const linkB = links[b];
        if (linkA < 0 && linkB < 0) {
          const first = Math.min(~linkA, ~linkB);
          const second = Math.max(~linkA, ~linkB);
          if (keeps === undefined || keeps(first, second)) this.#add(first, second);
          continue;
        }
        const opensA = linkB < 0 || (linkA >= 0 && girth(bounds, 6 * a) >= girth(bounds, 6 * b));
        stack[top++] = opensA ? a + 1 : a;
        stack[top++] = opensA ? b : b + 1;
        stack[top++] = opensA ? linkA : a;
        stack[top++] = opensA ? b : linkB;
      }
      if (steps > limit) return -1;
    }
    return steps;
  }

  #add(first: number, second: number): void {
    if (this.#length === this.#pairs.length) {
      if (this.#length === 2 * MAX_PAIRS) {
        throw new UnclashError("too-large", `more than ${MAX_PAIRS} pairs of bounds meet, which is the limit`);
      }
      const larger = new Uint32Array(Math.min(2 * this.#length, 2 * MAX_PAIRS));
      larger.set(this.#pairs);
      this.#pairs = larger;
    }
    this.#pairs[this.#length++] = first;
    this.#pairs[this.#length++] = second;
  }
}

export function createBroadPhase(): BroadPhase {
  return new BroadPhase();
}

function checkBoxes(boxes: Float64Array): void {
  if (!(boxes instanceof Float64Array) || boxes.length % 6 !== 0) {
    refuseOption("the boxes", "a Float64Array with six numbers for each", boxes);
  }
  for (let at = 0; at < boxes.length; at += 6) {
    if (boxes[at] <= boxes[at + 3] && boxes[at + 1] <= boxes[at + 4] && boxes[at + 2] <= boxes[at + 5]) continue;
    refuseArgument(
      `box ${at / 6} has a NaN, or a minimum above its maximum: [${boxes.subarray(at, at + 6).join(", ")}]`,
    );
  }
}

function boxesMeet(bounds: Float64Array, a: number, b: number): boolean {
  return (
    bounds[a] <= bounds[b + 3] &&
    bounds[b] <= bounds[a + 3] &&
    bounds[a + 1] <= bounds[b + 4] &&
    bounds[b + 1] <= bounds[a + 4] &&
    bounds[a + 2] <= bounds[b + 5] &&
    bounds[b + 2] <= bounds[a + 5]
  );
}

function girth(bounds: Float64Array, at: number): number {
  return bounds[at + 3] - bounds[at] + (bounds[at + 4] - bounds[at + 1]) + (bounds[at + 5] - bounds[at + 2]);
}

/** A stable counting sort of pairs by their first (0) or second (1) member. */
function sortPairs(from: Uint32Array, to: Uint32Array, length: number, member: 0 | 1, starts: Uint32Array): void {
  starts.fill(0);
  for (let at = member; at < length; at += 2) starts[from[at] + 1]++;
  for (let box = 1; box < starts.length; box++) starts[box] += starts[box - 1];
  for (let at = 0; at < length; at += 2) {
    const place = 2 * starts[from[at + member]]++;
    to[place] = from[at];
    to[place + 1] = from[at + 1];
  }
}
