// Follows the pairs of convex pieces that are near each other, from one pose of the tool to the next.
import { PLACEMENT_LENGTH, writePlacement } from "@unclash/math/internal";
import { type Frame, travelOf, twistBetween } from "./frame.js";
import { PiecePair } from "./pair.js";
import type { PieceNode } from "./pieces.js";

/** A node of each tree. The marks are readings of the odometer. */
class Branch {
  readonly tool: PieceNode;
  readonly wall: PieceNode;
  /** Nothing under the two nodes can touch before this mark. */
  clearUntil: number = -Infinity;
  /** The nodes' boxes, or a pair's nearest points, are not looked at again before this mark. */
  reviewAt: number = -Infinity;
  children: Branch[] | undefined;
  pair: PiecePair | undefined;

  constructor(tool: PieceNode, wall: PieceNode) {
    this.tool = tool;
    this.wall = wall;
  }
}

/** Branches are closed when their boxes are this many margins apart, and reviewed after this many margins of travel. */
const FAR = 2;
const REVIEW = 2;
/** Past this many radii of travel the odometer starts again, before its rounding can matter. */
const LONGEST_TRIP = 1e6;

export class Tracker {
  readonly #radius: number;
  readonly #margin: number;
  readonly #placement: Float64Array = new Float64Array(PLACEMENT_LENGTH);
  #root: Branch;
  #frame: Frame | undefined;
  /** No point of the tool has travelled further than this. */
  #odometer: number = 0;

  constructor(tool: PieceNode, wall: PieceNode, radius: number, margin: number) {
    this.#margin = margin;
    this.#root = new Branch(tool, wall);
    this.#radius = radius;
  }

  /** The pairs that may be within `range`, which is under two margins, of a tool that touches nothing. */
  pairsWithin(frame: Frame, range: number): PiecePair[] {
    if (this.#frame) this.#odometer += travelOf(twistBetween(this.#frame, frame), this.#radius);
    this.#frame = frame;
    writePlacement(this.#placement, 0, frame);
    if (this.#odometer > LONGEST_TRIP * this.#radius) {
      this.#odometer = 0;
      this.#root = new Branch(this.#root.tool, this.#root.wall);
    }
    const found: PiecePair[] = [];
    if (this.#root.clearUntil - this.#odometer <= range) this.#visit(this.#root, frame, range, found);
    return found;
  }

  #visit(branch: Branch, frame: Frame, range: number, found: PiecePair[]): void {
    const odometer = this.#odometer;
    if (odometer >= branch.reviewAt) this.#review(branch, frame);
    const { pair, children } = branch;
    if (pair) {
      let gap = pair.gapAlong(frame, pair.normal);
      if (gap <= this.#margin && pair.measure(frame)) gap = pair.gapAlong(frame, pair.normal);
      pair.bound = gap;
      branch.clearUntil = odometer + gap;
      if (!(gap > range)) found.push(pair);
    } else if (children) {
      const first = children[0];
      const second = children[1];
      if (!(first.clearUntil - odometer > range)) this.#visit(first, frame, range, found);
      if (!(second.clearUntil - odometer > range)) this.#visit(second, frame, range, found);
      branch.clearUntil = Math.min(first.clearUntil, second.clearUntil);
    }
  }

  #review(branch: Branch, frame: Frame): void {
    const { tool, wall } = branch;
    const gap = gapBetween(tool, this.#placement, wall, FAR * this.#margin);
    if (gap > FAR * this.#margin) {
      branch.clearUntil = this.#odometer + gap;
      branch.children = branch.pair = undefined;
      return;
    }
    if (tool.piece && wall.piece) {
      branch.pair ??= new PiecePair(tool.piece, wall.piece);
      branch.pair.measure(frame);
      branch.reviewAt = this.#odometer + REVIEW * Math.max(this.#margin, branch.pair.distance);
    } else {
      branch.reviewAt = this.#odometer + (FAR + REVIEW) * this.#margin - gap;
      branch.children ??=
        wall.piece || (!tool.piece && 2 * tool.radius > wall.radius)
          ? [new Branch(tool.children[0], wall), new Branch(tool.children[1], wall)]
          : [new Branch(tool, wall.children[0]), new Branch(tool, wall.children[1])];
    }
  }
}

/**
 * A lower bound on the distance of two nodes, along the line from the wall's box to the middle of the tool's. It takes
 * the tool's node as a ball, then, unless that gives much more than `enough`, as a box or as its piece. `m` is
 * the tool's placement.
 */
function gapBetween(tool: PieceNode, m: Float64Array, wall: PieceNode, enough: number): number {
  const x = beyond(wall.x - (m[0] * tool.x + m[3] * tool.y + m[6] * tool.z + m[9]), wall.halfX);
  const y = beyond(wall.y - (m[1] * tool.x + m[4] * tool.y + m[7] * tool.z + m[10]), wall.halfY);
  const z = beyond(wall.z - (m[2] * tool.x + m[5] * tool.y + m[8] * tool.z + m[11]), wall.halfZ);
  const length = Math.sqrt(x * x + y * y + z * z);
  if (length === 0 || length - tool.radius > 4 * enough) return length - tool.radius;
  const u = m[0] * x + m[1] * y + m[2] * z;
  const v = m[3] * x + m[4] * y + m[5] * z;
  const w = m[6] * x + m[7] * y + m[8] * z;
  const reach = tool.piece
    ? tool.piece.reach(u, v, w) - (u * tool.x + v * tool.y + w * tool.z)
    : Math.abs(u) * tool.halfX + Math.abs(v) * tool.halfY + Math.abs(w) * tool.halfZ;
  return length - reach / length;
}

function beyond(offset: number, half: number): number {
  return offset > half ? offset - half : offset < -half ? offset + half : 0;
}
