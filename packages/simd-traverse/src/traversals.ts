// Every way of walking two trees that is on offer, for comparing them.
import type { Degree, DopK } from "@unclash/bvh-build";
import { Tree } from "@unclash/bvh-build/internal";
import { type Pose, UnclashError } from "@unclash/math";
import {
  describeValue,
  PLACEMENT_LENGTH,
  refuseOption,
  refuseUnknownOptions,
  writePlacement,
} from "@unclash/math/internal";
import { allocate, heap } from "@unclash/wasm";
import { kernel } from "./generated/variants.js";
import { listPairs } from "./pair-list.js";

export type TraversalMethod = "scalar" | "one-vs-one" | "one-vs-many" | "many-vs-many";

export interface TraversalOptions {
  readonly method: TraversalMethod;
  readonly degree: Degree;
  readonly k: DopK;
}

/** The standard queries of the same names, for trees of one degree and k. */
export interface Traversal {
  intersects(a: Tree, poseA: Pose, b: Tree, poseB: Pose): boolean;
  intersectingPairs(a: Tree, poseA: Pose, b: Tree, poseB: Pose): Uint32Array;
}

function listTraversals(): readonly TraversalOptions[] {
  const withEachK = (method: TraversalMethod, degree: Degree): TraversalOptions[] =>
    ([6, 14, 18, 26] as const).map((k: DopK): TraversalOptions => Object.freeze({ method, degree, k }));
  return Object.freeze([
    ...withEachK("scalar", 2),
    ...withEachK("one-vs-one", 2),
    ...withEachK("one-vs-many", 4),
    ...withEachK("one-vs-many", 16),
    ...withEachK("many-vs-many", 4),
    ...withEachK("many-vs-many", 16),
  ]);
}

/** The combinations that `createTraversal` accepts, in the order in which the kernel numbers them. */
export const TRAVERSALS: readonly TraversalOptions[] = /* @__PURE__ */ listTraversals();

/** Sixteen against sixteen keeps a stack of 130 KiB in the heap from its first use on. */
let hasLargeStack = false;

function variantOf(options: TraversalOptions): number {
  refuseUnknownOptions("createTraversal", options, ["method", "degree", "k"]);
  let matches = TRAVERSALS;
  for (const name of ["method", "degree", "k"] as const) {
    const offered = new Set(matches.map((match: TraversalOptions): string => describeValue(match[name])));
    matches = matches.filter((match: TraversalOptions): boolean => match[name] === options[name]);
    if (matches.length > 0) continue;
    const owner = name === "method" ? "a" : `the ${options.method}`;
    refuseOption(`the ${name} of ${owner} traversal`, `${[...offered].join(" or ")}`, options[name]);
  }
  return TRAVERSALS.indexOf(matches[0]);
}

/** One of TRAVERSALS. Its queries take trees from `buildTree(mesh, { degree, k })`, by any builder. */
export function createTraversal(options: TraversalOptions): Traversal {
  const variant = variantOf(options);
  const { method, degree, k } = TRAVERSALS[variant];
  const exports = kernel();
  const placementsAt = exports.placementsAddress() >> 3;
  if (method === "many-vs-many" && degree === 16 && !hasLargeStack) {
    exports.setLargeStack(allocate(exports.largeStackBytes()));
    hasLargeStack = true;
  }

  function addressOf(tree: Tree): number {
    const address = Tree.addressOfAnyLayout(tree);
    if (tree.degree === degree && tree.k === k) return address;
    throw new UnclashError(
      "invalid-shape",
      `this traversal needs trees of degree ${degree} with k = ${k}, not of degree ${tree.degree} with k = ${tree.k}`,
    );
  }

  function place(poseA: Pose, poseB: Pose): void {
    writePlacement(heap.f64, placementsAt, poseA);
    writePlacement(heap.f64, placementsAt + PLACEMENT_LENGTH, poseB);
  }

  return {
    intersects(a: Tree, poseA: Pose, b: Tree, poseB: Pose): boolean {
      place(poseA, poseB);
      return exports.intersects(addressOf(a), addressOf(b), variant) !== 0;
    },
    intersectingPairs(a: Tree, poseA: Pose, b: Tree, poseB: Pose): Uint32Array {
      place(poseA, poseB);
      return listPairs(exports, addressOf(a), addressOf(b), variant);
    },
  };
}
