// What one depth query knows so far. Lengths and translations are in B's tree coordinates, and translations move A.
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { setConvexPair } from "@unclash/simd-traverse/assembly/convex-walk";
import { aToB, aToWorld, bToWorld, radiusOfA, setPair, treeA, treeB } from "@unclash/simd-traverse/assembly/pair";
import { alignPair } from "@unclash/simd-traverse/assembly/walk";
import { now } from "@unclash/wasm/assembly/host";
import { List } from "@unclash/wasm/assembly/list";

export const SEARCH_BYTES = 384;

/** Which of the caller's two is a convex body rather than a tree. Mirrored in src/search.ts. */
export enum BodySide {
  Neither = 0,
  First = 1,
  Second = 2,
}

/** All that must last between two calls into the kernel. All zeros is a search that holds no memory. */
@unmanaged
export class Search {
  /** The caller's two bodies. */
  first: usize;
  second: usize;
  /** Their convex pieces, or 0 until the search has worked long enough to repay preparing them. */
  firstPieces: usize;
  secondPieces: usize;
  bodySide: BodySide;
  /** The number of dimensions in which A may move: see freedom.ts. */
  freedom: i32;
  /** The length of `best()`. */
  upper: f64;
  /** No shorter translation is free. */
  lower: f64;
  /** The proof ends when `lower` reaches this share of `upper`. */
  share: f64;
  /** In steps of a few microseconds: about one placement of A or one cell each. */
  work: f64;
  budget: f64;
  /** On the host's clock, or Infinity. */
  deadline: f64;
  /** The `work` at which more rays are shot, should the proof still be running. */
  nextVolleyAt: f64;
  volleys: i32;
  randomState: u32;
  /** Whether `best()` is where a walk ended. */
  walked: bool;
  proofStarted: bool;
  /** The search is for the nearest local minimum, not for the best. */
  local: bool;

  /** The shortest translation known to be free. @inline */
  best(): Vec3 {
    return vec3At(changetype<usize>(this) + 128);
  }

  /** The unit direction that A must move along, or the normal of the plane that it must move in. @inline */
  axis(): Vec3 {
    return vec3At(changetype<usize>(this) + 152);
  }

  /** The balls known to lie in A or in B. @inline */
  balls(ofA: bool): List {
    return changetype<List>(changetype<usize>(this) + (ofA ? 176 : 192));
  }

  /** @inline */
  couples(): List {
    return changetype<List>(changetype<usize>(this) + 208);
  }

  /** The proof's open cells. @inline */
  queue(): usize {
    return changetype<usize>(this) + 256;
  }
}

export let search = changetype<Search>(0);

/** An overlap this thin is only touching. */
export let epsilon: f64 = 0;

/** An overlap this thin is allowed at the end of a move, so that it still only touches after the caller's rounding. */
export function freeDepth(): f64 {
  return epsilon / 2;
}

/** The proof shrinks all it relies on by this. Less than `freeDepth`, so that it covers whatever is not free. */
export function proofMargin(): f64 {
  return epsilon / 4;
}

/** Whether A is a convex body, which has no faces. @inline */
export function hasBody(): bool {
  return search.bodySide !== BodySide.Neither;
}

/** Makes `address` the current search, and its bodies the current pair. Call once after each writing of the poses. */
export function enterSearch(address: usize): void {
  search = changetype<Search>(address);
  if (search.bodySide === BodySide.First) setConvexPair(search.first, search.second, false);
  else if (search.bodySide === BodySide.Second) setConvexPair(search.second, search.first, true);
  else {
    setPair(search.first, search.second);
    alignPair();
  }
  const vertices = max(treeA.magnitude * aToB.scale, treeB.magnitude);
  const positions = max(aToWorld().position().magnitude(), bToWorld().position().magnitude()) / bToWorld().scale;
  // GJK and EPA round more coarsely than the slabs of two triangles do.
  const rounding = f64.EPSILON * max((hasBody() ? 128 : 16) * vertices, 6 * positions);
  // A convex body is A even where it is the larger.
  epsilon = max(2e-10 * min(radiusOfA(), treeB.radius), rounding);
}

/** @inline */
export function spend(steps: f64): void {
  search.work += steps;
}

/** From 0 up to 1. Every search draws the same sequence. */
export function nextRandom(): f64 {
  search.randomState = search.randomState * 1664525 + 1013904223;
  return f64(search.randomState) / 4294967296;
}

export function outOfBudget(): bool {
  return search.work >= search.budget || (search.deadline < Infinity && now() >= search.deadline);
}

/** Keeps a translation that is known to be free, if it is the shortest yet, or the first local minimum that is wanted. */
export function offer(translation: Vec3, walked: bool): void {
  const length = translation.length();
  if (length >= search.upper && !(search.local && walked && !search.walked)) return;
  search.upper = length;
  search.walked = walked;
  search.best().copy(translation);
}
