// The paper's lower bound: the greatest translational depth between a convex piece of A and a convex piece of B.

import { buildTree, piecesOf } from "@unclash/bvh-build";
import { createHull, penetration, type Shape } from "@unclash/core";
import { add, dot, type FullPose, length, poseToMatrix, scale, subtract, type Vec3 } from "@unclash/math";
import { perShape, pointsOf } from "./outline.js";

/** What a pair of pieces, and a pair of boxes, take from a budget. */
const PAIR_STEPS = 10;
const BOX_STEPS = 0.1;

/** A box in the shape's frame. A leaf has the points of its piece, or none if that is the whole shape. */
interface Node {
  readonly centre: Vec3;
  readonly half: Vec3;
  readonly children?: readonly [Node, Node];
  readonly points?: Float64Array;
}

function boxAround(points: readonly Readonly<Vec3>[]): Node {
  const [min, max] = [Math.min, Math.max].map((pick: (...values: number[]) => number): number[] =>
    [0, 1, 2].map((k: number): number =>
      points.reduce((end: number, point: Readonly<Vec3>): number => pick(end, point[k]), points[0][k]),
    ),
  );
  return { centre: scale(add(min, max), 0.5), half: scale(subtract(max, min), 0.5) };
}

const hierarchyOf = /* @__PURE__ */ perShape((shape: Shape): Node => {
  if (shape.convex) return boxAround([shape.bounds.min, shape.bounds.max]);
  const tree = buildTree(shape.toMesh());
  try {
    const pieces = piecesOf(tree);
    // Pieces are numbered so that each half of a run lies together.
    const join = (first: number, count: number): Node => {
      if (count === 1) {
        const points = pieces.verticesOf(first);
        return { ...boxAround(pointsOf(points)), points };
      }
      const children = [join(first, count >> 1), join(first + (count >> 1), count - (count >> 1))] as const;
      const ends = children.flatMap(({ centre, half }: Node): Vec3[] => [subtract(centre, half), add(centre, half)]);
      return { ...boxAround(ends), children };
    };
    return join(0, pieces.pieceCount);
  } finally {
    tree.dispose();
  }
});

/** Returns how far two boxes overlap along the least of their six axes. Nothing in them is deeper in each other. */
function boxOverlap(poseA: FullPose, poseB: FullPose): (ofA: Node, ofB: Node) => number {
  const [axesA, axesB] = [poseA, poseB].map((pose: FullPose): Vec3[] => {
    const m = poseToMatrix(pose);
    return [0, 4, 8].map((at: number): Vec3 => [m[at], m[at + 1], m[at + 2]]);
  });
  const offset = subtract(poseA.position, poseB.position);
  const views = [...axesA, ...axesB].map((axis: Vec3) => {
    const along = scale(axis, 1 / length(axis));
    const [inA, inB] = [axesA, axesB].map((axes: Vec3[]): number[] => axes.map((own: Vec3): number => dot(own, along)));
    return { shift: dot(offset, along), inA, inB, widthA: inA.map(Math.abs), widthB: inB.map(Math.abs) };
  });
  return (ofA: Node, ofB: Node): number => {
    let least = Infinity;
    for (const { shift, inA, inB, widthA, widthB } of views) {
      const apart = Math.abs(shift + dot(inA, ofA.centre) - dot(inB, ofB.centre));
      least = Math.min(least, dot(widthA, ofA.half) + dot(widthB, ofB.half) - apart);
    }
    return least;
  };
}

export interface PieceSearch {
  /** Pairs that are no deeper than this are passed over, and the search ends at one that is deeper than `enough`. */
  readonly floor: number;
  readonly enough: number;
  readonly budget: number;
}

/** The depth of the deepest pair of pieces that the search reaches, or 0. */
export function deepestPieces(a: Shape, poseA: FullPose, b: Shape, poseB: FullPose, search: PieceSearch): number {
  const overlapOf = boxOverlap(poseA, poseB);
  const hulls = new Map<Node, Shape>();
  const hullOf = (node: Node, whole: Shape): Shape => {
    if (node.points && !hulls.has(node)) hulls.set(node, createHull(node.points));
    return hulls.get(node) ?? whole;
  };
  let [deepest, work] = [0, 0];
  const visit = (ofA: Node, ofB: Node, overlap: number): void => {
    work += BOX_STEPS;
    if (overlap <= Math.max(deepest, search.floor) || deepest > search.enough || work > search.budget) return;
    const opensA = !ofB.children || (ofA.children && poseA.scale * length(ofA.half) > poseB.scale * length(ofB.half));
    const children = (opensA ? ofA : ofB).children;
    if (!children) {
      work += PAIR_STEPS;
      deepest = Math.max(deepest, penetration(hullOf(ofA, a), poseA, hullOf(ofB, b), poseB).lower);
      return;
    }
    const pairs = children.map((child: Node): [Node, Node] => (opensA ? [child, ofB] : [ofA, child]));
    const overlaps = pairs.map((pair: [Node, Node]): number => overlapOf(...pair));
    for (const k of overlaps[0] >= overlaps[1] ? [0, 1] : [1, 0]) visit(...pairs[k], overlaps[k]);
  };
  try {
    visit(hierarchyOf(a), hierarchyOf(b), Infinity);
    return deepest;
  } finally {
    for (const hull of hulls.values()) hull.dispose();
  }
}
