// Two posed trees as the shader sees them. All that needs float64 happens here: the shader works about the centre of
// the larger body, which it calls B whichever the caller put first, in that body's tree coordinates.

import type { Tree } from "@unclash/bvh-build";
import { add, dot, length, type Pose, scale, subtract, unit, type Vec3 } from "@unclash/math";
import { PLACEMENT_LENGTH, writePlacement } from "@unclash/math/internal";
import { layoutOf, ROW_BYTES, type TreeLayout } from "./packed-tree.js";
import type { TreeQuery } from "./types.js";
import { CULLING_AXES, QUERY_WORDS } from "./wgsl/bindings.js";

/** Of the sum of the radii: a few float32 roundings of the longest vector that the shader meets. */
const TOLERANCE = 5e-7;
const HAS_SOLID = 1;
const HAS_CAVITY = 2;

/** The axes of a 26-DOP, in the order of its supports. */
// biome-ignore format: one line for each kind of axis
const DOP_AXES: readonly Vec3[] = [
  [1, 0, 0], [0, 1, 0], [0, 0, 1],
  [1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1],
  [1, 1, 0], [1, -1, 0], [1, 0, 1], [1, 0, -1], [0, 1, 1], [0, 1, -1],
];

interface Body extends TreeLayout {
  readonly tree: Tree;
  /** The columns of its rotation. */
  readonly axes: readonly Vec3[];
  readonly position: Vec3;
  /** The world's length of one unit of tree coordinates. */
  readonly worldUnit: number;
}

/** Where a `Query` holds the base rows of A and B. */
export const BASE_ROW_WORDS: readonly number[] = [22, 30];

export interface Scene {
  /** The shader's A and B. */
  readonly trees: readonly [Tree, Tree];
  readonly usesPieces: boolean;
  /** The shader's `Query`, with base rows of 0. */
  readonly words: Uint32Array;
  /** The world's length of one of the shader's units. */
  readonly worldUnit: number;
  /** The bounding spheres do not meet. Only when this is false do the words' floats fit in float32. */
  readonly apart: boolean;
  /** The most pairs that a walk of both trees can have waiting. */
  readonly stackSize: number;
  /** From a move of the caller's first body in the world to the same relative move of the shader's A. */
  toShaderDirection(direction: Vec3): Vec3;
  toWorldDirection(direction: Vec3): Vec3;
}

function place(tree: Tree, pose: Pose): Body {
  const layout = layoutOf(tree);
  const placement = new Float64Array(PLACEMENT_LENGTH);
  writePlacement(placement, 0, pose);
  const column = (at: number): Vec3 => [placement[at], placement[at + 1], placement[at + 2]];
  return { ...layout, tree, axes: [0, 3, 6].map(column), position: column(9), worldUnit: placement[12] * layout.unit };
}

function rotate(axes: readonly Vec3[], v: Readonly<Vec3>): Vec3 {
  return add(add(scale(axes[0], v[0]), scale(axes[1], v[1])), scale(axes[2], v[2]));
}

function unrotate(axes: readonly Vec3[], v: Vec3): Vec3 {
  return [dot(axes[0], v), dot(axes[1], v), dot(axes[2], v)];
}

/** Three of a DOP's supports and their weights, whose sum bounds its reach along `direction`. */
function blend(direction: Vec3): { supports: number[]; weights: number[] } {
  const order = [0, 1, 2].sort((i: number, j: number): number => Math.abs(direction[j]) - Math.abs(direction[i]));
  const sizes = [...order.map((k: number): number => Math.abs(direction[k])), 0];
  // A face's axis, then that of an edge of the face, then that of a corner of the edge.
  const step: Vec3 = [0, 0, 0];
  const supports = order.map((k: number, term: number): number => {
    step[k] = direction[k] < 0 ? -1 : 1;
    const index = DOP_AXES.findIndex(
      (axis: Vec3): boolean => dot(axis, axis) === term + 1 && Math.abs(dot(axis, step)) === term + 1,
    );
    return 2 * index + (dot(DOP_AXES[index], step) < 0 ? 1 : 0);
  });
  return {
    supports,
    weights: [0, 1, 2].map((term: number): number => (sizes[term] - sizes[term + 1]) * Math.sqrt(term + 1)),
  };
}

/** The shader's `Body`. Shells are only looked for in a body that has a solid, and is large enough to resolve. */
function bodyWords(body: Body, other: Body, tolerance: number, usesPieces: boolean): number[] {
  const canHold = (other.contents & HAS_SOLID) !== 0 && other.radius * other.worldUnit > tolerance;
  const shells = [body.firstShellRow, canHold ? body.shellCount : 0, body.contents & HAS_CAVITY];
  return [body.firstVertexRow, ...shells, body.firstFaceRow, usesPieces ? body.byteLength / ROW_BYTES : 0];
}

/** Checks the trees and poses, and keeps no reference to a pose. `limit` is in world units. */
export function describeScene(query: TreeQuery, limit: number, usesPieces: boolean): Scene {
  const bodies = [place(query.a, query.poseA), place(query.b, query.poseB)];
  const swapped = bodies[0].radius * bodies[0].worldUnit > bodies[1].radius * bodies[1].worldUnit;
  const [a, b] = swapped ? bodies.reverse() : bodies;

  const scaleOfA = a.worldUnit / b.worldUnit;
  const axesOfA = a.axes.map((axis: Vec3): Vec3 => unrotate(b.axes, axis));
  const originOfA = scale(unrotate(b.axes, subtract(a.position, b.position)), 1 / b.worldUnit);
  const centreOfA = add(originOfA, scale(rotate(axesOfA, a.centre), scaleOfA));
  const offset = subtract(centreOfA, b.centre);
  const radii = scaleOfA * a.radius + b.radius;
  const tolerance = TOLERANCE * radii;

  const floats = new Float32Array(QUERY_WORDS);
  const words = new Uint32Array(floats.buffer);
  for (let k = 0; k < 3; k++) floats.set(axesOfA[k], 4 * k);
  floats.set([...offset, scaleOfA], 12);
  words.set(bodyWords(a, b, tolerance * b.worldUnit, usesPieces), 16);
  words.set(bodyWords(b, a, tolerance * b.worldUnit, usesPieces), 24);
  floats.set([tolerance, Math.min(limit / b.worldUnit, 4 * radii)], 32);
  for (let k = 0; k < CULLING_AXES; k++) {
    const axis = unit(DOP_AXES[k]);
    const { supports, weights } = blend(unrotate(axesOfA, axis));
    floats.set(axis, 36 + 12 * k);
    floats.set(scale(weights, scaleOfA), 40 + 12 * k);
    words.set(supports, 44 + 12 * k);
  }

  return {
    trees: [a.tree, b.tree],
    usesPieces,
    words,
    worldUnit: b.worldUnit,
    apart: !(length(offset) < radii),
    // Opening both nodes of a pair adds 15 pairs and goes down two levels; opening one adds 3 and goes down one.
    stackSize: 8 * (a.depth + b.depth) + 1,
    toShaderDirection: (direction: Vec3): Vec3 => scale(unrotate(b.axes, direction), swapped ? -1 : 1),
    toWorldDirection: (direction: Vec3): Vec3 => scale(rotate(b.axes, direction), swapped ? -1 : 1),
  };
}
