import type { Vec3 } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";

/** Every build draws the same numbers, so equal shapes get equal approximations. */
export class Sequence {
  #state: number = 0x2545f491;

  /** From 0 up to 1. */
  next(): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  pointOf(points: ArrayLike<number>): Vec3 {
    return pointAt(points, this.below(points.length / 3));
  }

  /** In the cube that reaches this far from the origin. */
  offset(reach: number): Vec3 {
    return [reach * (2 * this.next() - 1), reach * (2 * this.next() - 1), reach * (2 * this.next() - 1)];
  }
}

export function between(from: Vec3, to: Vec3, share: number): Vec3 {
  const rest = 1 - share;
  return [rest * from[0] + share * to[0], rest * from[1] + share * to[1], rest * from[2] + share * to[2]];
}
