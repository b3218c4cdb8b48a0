import { Tree } from "@unclash/bvh-build/internal";
import { add, length, scale, UnclashError } from "@unclash/math";
import { diagonalOf } from "@unclash/math/internal";
import type { Shell } from "@unclash/mesh";
import { Approximation } from "../approximation.js";
import { decompose } from "./decompose.js";
import { Field } from "./field.js";
import { buildHierarchy } from "./hierarchy.js";
import { innerFitter } from "./inner.js";
import { makeLeaves } from "./leaves.js";
import { type ApproximateOptions, checkOptions } from "./options.js";
import { outerFitter } from "./outer.js";
import { findParts, type Source } from "./parts.js";
import type { Piece } from "./piece.js";
import { Sequence } from "./random.js";
import { dropRedundant } from "./redundancy.js";

/** What the caller knows of the body that a tree stands for. */
export interface TreeFacts {
  /** The tree is one convex solid, which makes errors quicker to prove, and exact. */
  readonly convex?: boolean;
  /** The body is not the tree itself, but each lies within this of the other. */
  readonly deviation?: number;
}

/** The builder aims no lower than this share of the diagonal, even when asked to. */
const FINEST = 1e-5;
const FACE_CLEARANCE = 2e-4;
/** Estimates fall short of proven errors, so they must leave this much room below an error that is asked for. */
const ESTIMATE_SHARE = 0.85;

/** Unless an error is asked for, simple volumes count for more than a share of the diagonal below this. */
function fineEnough(maxNodes: number): number {
  return Math.min(0.012, 0.035 / Math.cbrt(maxNodes));
}

function sourceOf(tree: Tree, { convex = false, deviation = 0 }: TreeFacts, error: number = Infinity): Source {
  const { min, max } = tree.bounds;
  const frame = { centre: scale(add(min, max), 0.5), diagonal: diagonalOf({ min, max }) };
  const rounding = 1e-11 + (16 * Number.EPSILON * length(frame.centre)) / frame.diagonal;
  // What a cut takes from beyond a face adds to the error.
  const clearance = Math.min(FACE_CLEARANCE, Math.max(FINEST, error / frame.diagonal) / 8);
  return {
    tree,
    frame,
    field: new Field(tree, frame, convex),
    rounding,
    deviation: deviation / frame.diagonal,
    clearance,
  };
}

/** A small hierarchy of mixed volumes that stands for the tree's mesh, with a true bound on its error. */
export function approximateTree(tree: Tree, options: ApproximateOptions = {}): Approximation {
  return approximateKnowing({}, tree, options);
}

export function approximateKnowing(facts: TreeFacts, tree: Tree, options: ApproximateOptions = {}): Approximation {
  Tree.addressOf(tree);
  const settings = checkOptions(options);
  const { maxNodes, inner, kinds } = settings;
  if (inner && !tree.shells.some((shell: Shell): boolean => shell.kind === "solid")) {
    const cause = "an inner approximation needs a solid, and this shape is only a surface; closeHoles may make it one";
    throw new UnclashError("invalid-shape", cause);
  }
  const source = sourceOf(tree, facts, settings.error);
  const asked = settings.error === undefined ? undefined : (settings.error / source.frame.diagonal) * (1 - 1e-12);
  // Fitting and proving each allow for the padding, so no number of cuts brings an error below a few times that.
  const least = Math.max(FINEST, 4 * source.rounding, 5 * source.deviation);
  const error = asked === undefined ? undefined : Math.min(10, Math.max(asked, least));
  const enough = error === undefined ? Math.max(fineEnough(maxNodes), 4 * source.rounding) : ESTIMATE_SHARE * error;
  const maxLeaves = Math.floor((2 * maxNodes + 1) / 3);
  const random = new Sequence();
  const owned: Tree[] = [];
  try {
    const parts = findParts(source, maxNodes < 7 ? 1 : Math.max(2, Math.floor(maxLeaves / 4)), inner, owned);
    // A hull's excess is what decomposing measures. Other volumes need most of their cuts chosen by their own error.
    const byHulls = !inner && kinds.includes("hull");
    const pieceCount = Math.max(parts.length, Math.ceil((byHulls ? 0.8 : 0.25) * maxLeaves));
    // Where nodes are to spare, pieces are kept purer than the error needs, which lets cheap volumes fit them.
    const purity = error === undefined ? 0.27 : 0.85;
    const pieces = decompose(parts, pieceCount, purity * enough, random);
    const level = Math.max(enough, ...pieces.map((piece: Piece): number => piece.witness.excess));
    const fitter = inner ? innerFitter(kinds, random) : outerFitter(kinds, level, random);
    const leaves = makeLeaves(pieces, fitter, { inner, maxLeaves, error, enough }, random);
    const nodes = buildHierarchy(dropRedundant(leaves, inner), source, settings);
    return new Approximation(nodes, inner ? "inner" : "outer", settings.error);
  } finally {
    for (const own of owned) own.dispose();
  }
}
