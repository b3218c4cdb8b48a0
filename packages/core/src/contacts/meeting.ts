import { add, dot, scale, type Vec3 } from "@unclash/math";
import { type Contact, SAME_WAY } from "@unclash/narrowphase/internal";
import type { Penetration, PenetrationOptions } from "@unclash/pd-gpu";
import type { FeatureContacts } from "@unclash/simd-traverse/internal";
import { penetration } from "../depth.js";
import { signedDistance } from "../probes.js";
import { isSolid } from "../solidity.js";
import type { Pair } from "./pair.js";

/** How closely the depth of two convex shapes is found. */
const CONVEX_GAP = 1e-6;
/** The freeing move is one whatever the status, so a short search will do. */
export const ROUGHLY: Pick<PenetrationOptions, "gap" | "budget"> = { gap: 0.1, budget: 5000 };

function middleOf(contacts: readonly Contact[]): Vec3 {
  let sum: Vec3 = [0, 0, 0];
  for (const { pointA, pointB } of contacts) sum = add(sum, add(pointA, pointB));
  return scale(sum, 0.5 / contacts.length);
}

/** One call of `contacts`, and what is known of the whole bodies so far. */
export class Meeting {
  readonly pair: Pair;
  readonly margin: number;
  readonly isConvex: boolean;
  /** Whether faces of two trees intersect. */
  readonly crossed: boolean;
  /** How thick touching is. */
  readonly tolerance: number;
  /** No shorter move frees the bodies. */
  provenDepth: number;
  #overlap: Penetration | undefined;

  constructor(pair: Pair, margin: number, isConvex: boolean, found: FeatureContacts) {
    this.pair = pair;
    this.margin = margin;
    this.isConvex = isConvex;
    this.crossed = found.crossed;
    this.tolerance = found.tolerance;
    this.provenDepth = found.provenDepth;
  }

  get areSolid(): boolean {
    return isSolid(this.pair[0]) && isSolid(this.pair[2]);
  }

  /** The freeing move. It is searched for once, with the first caller's `effort`. */
  overlap(effort?: PenetrationOptions): Penetration {
    this.#overlap ??= penetration(...this.pair, this.isConvex ? { gap: CONVEX_GAP } : effort);
    return this.#overlap;
  }

  /** Whether the bodies can be shown to overlap by `depth`, if need be by a look between the first of the `contacts`. */
  provesDepth(depth: number, contacts: readonly Contact[]): boolean {
    if (this.provenDepth >= depth) return true;
    const [first] = contacts;
    if (first.distance >= 0) return false;
    const patch = contacts.filter(
      ({ normal, distance }: Contact): boolean => distance < 0 && dot(normal, first.normal) >= SAME_WAY,
    );
    // Where sides are flush, every contact is on both surfaces, and only the middle of their patch is inside.
    const probes = [middleOf([first]), first.pointA, first.pointB, middleOf(patch)];
    return probes.some((probe: Vec3): boolean => {
      this.provenDepth = Math.max(this.provenDepth, this.#thicknessAt(probe));
      return this.provenDepth >= depth;
    });
  }

  /** A lower bound on the depth. If the point is outside one body, that body still comes this far into the other. */
  #thicknessAt(point: Vec3): number {
    const [a, poseA, b, poseB] = this.pair;
    return -signedDistance(a, poseA, point) - signedDistance(b, poseB, point);
  }
}
