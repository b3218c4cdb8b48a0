import { IDENTITY, type Vec3 } from "@unclash/math";
import { type ConvexOptions, convexDistance, createConvexCache } from "@unclash/narrowphase";
import { type Frame, norm } from "./frame.js";
import type { Piece } from "./pieces.js";

/** A piece of the tool and a piece of the environment that are apart, and where they were last found nearest. */
export class PiecePair {
  readonly ofTool: Piece;
  readonly ofWall: Piece;
  distance: number = Number.NaN;
  /** The tool's nearest point, in the world. */
  point: Vec3 = [Number.NaN, Number.NaN, Number.NaN];
  /** Of length 1, towards the tool. */
  normal: Vec3 = [Number.NaN, Number.NaN, Number.NaN];
  /** The pieces are at least this far apart, at the pose at which the tracker last gave the pair. */
  bound: number = Number.NaN;
  /** Whether it bore a force in the last step. */
  isLoaded: boolean = false;
  /** The options of its convex queries, each of which starts where the last one ended. */
  readonly warmStart: Required<ConvexOptions> = { cache: createConvexCache() };
  #measuredAt: Frame | undefined;

  constructor(ofTool: Piece, ofWall: Piece) {
    this.ofTool = ofTool;
    this.ofWall = ofWall;
  }

  /** Finds the nearest points by GJK, from the last direction. Returns whether the tool had moved. */
  measure(frame: Frame): boolean {
    if (frame === this.#measuredAt) return false;
    this.#measuredAt = frame;
    const { pointA, pointB } = convexDistance(this.ofTool.body(), frame, this.ofWall.body(), IDENTITY, this.warmStart);
    const { normal } = this;
    for (let k = 0; k < 3; k++) normal[k] = pointA[k] - pointB[k];
    this.distance = norm(normal);
    for (let k = 0; k < 3; k++) normal[k] /= this.distance;
    this.point = pointA;
    return true;
  }

  /** How far apart the pieces' shadows on a unit vector are. The pieces are no nearer than that. */
  gapAlong({ position, rotation: q }: Frame, direction: Vec3): number {
    const x = direction[0];
    const y = direction[1];
    const z = direction[2];
    const u = 2 * (q[1] * z - q[2] * y);
    const v = 2 * (q[2] * x - q[0] * z);
    const w = 2 * (q[0] * y - q[1] * x);
    // The opposite direction, in the tool's frame.
    const back = this.ofTool.reach(
      q[3] * u - x - q[1] * w + q[2] * v,
      q[3] * v - y - q[2] * u + q[0] * w,
      q[3] * w - z - q[0] * v + q[1] * u,
    );
    return position[0] * x + position[1] * y + position[2] * z - back - this.ofWall.reach(x, y, z);
  }
}
