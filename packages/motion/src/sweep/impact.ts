// One run of the sweep kernel. It works about B's origin, so the distance from the world's costs no precision.
import { Tree } from "@unclash/bvh-build/internal";
import { add, subtract, UnclashError, type Vec3 } from "@unclash/math";
import { ConvexBody } from "@unclash/narrowphase/internal";
import { allocate, Block, heap } from "@unclash/wasm";
import { kernel } from "../generated/sweep.js";
import { type Course, positionAt } from "./course.js";
import { cutPinches } from "./pinches.js";

/** These mirror assembly/inset.ts and assembly/sweep.ts. */
const INSET_BYTES = 32;
const MISSED = -1;
const UNDECIDED = -2;
const PAIRS = { solids: 1, surfaces: 2, all: 3 } as const;

/** Where two bodies meet, in the world. */
export interface SweepContact {
  pointA: Vec3;
  pointB: Vec3;
  /** A unit vector from B to A. */
  normal: Vec3;
}

export interface Impact {
  readonly time: number;
  readonly contact: SweepContact;
  /** The contact at time 0, if the pieces that met have been at their plane of contact since then. */
  readonly atStart?: SweepContact;
}

export interface Mover {
  readonly operand: Tree | ConvexBody;
  readonly course: Course;
  /** To have its pinched vertices cut off, what `prepareCuts` returned. */
  readonly cutStretch?: number;
}

/** Changes too slight to matter, which part bodies that touch. All are lengths in the world. */
export interface Easing {
  /** How far the solids of both are drawn in. */
  readonly solids: number;
  /** How far the open surfaces of each move against their winding. */
  readonly surfacesOfA: number;
  readonly surfacesOfB: number;
  /** Moves A. */
  readonly nudge: Readonly<Vec3>;
  /** The contacts to look for: those with a solid on either side, or those of two open surfaces. */
  readonly pairs: keyof typeof PAIRS;
}

export const NO_EASING: Easing = { solids: 0, surfacesOfA: 0, surfacesOfB: 0, nudge: [0, 0, 0], pairs: "all" };

export interface Precision {
  /** More than the rounding of any gap that the kernel works out. */
  readonly rounding: number;
  readonly tolerance: number;
}

interface Insets {
  readonly block: Block;
  readonly isPinched: boolean;
  cutStretch?: number;
}

const fitted = /* @__PURE__ */ new WeakMap<Tree, Insets>();

/** A tree's insets are fitted at the first call, and freed with the tree. */
function insetsOf(tree: Tree): Insets {
  let insets = fitted.get(tree);
  if (insets === undefined) {
    const block = new Block(allocate(INSET_BYTES * tree.vertexCount), "shape");
    Tree.attach(tree, block);
    insets = { block, isPinched: Boolean(kernel().fitInsets(block.address, Tree.addressOf(tree))) };
    fitted.set(tree, insets);
  }
  return insets;
}

/** 0 unless a solid has a vertex that cannot be drawn in from all faces around it, and then 1 or more: see `cutPinches`. */
export function prepareCuts({ operand }: Mover): number {
  if (!(operand instanceof Tree)) return 0;
  const insets = insetsOf(operand);
  insets.cutStretch ??= insets.isPinched ? cutPinches(operand, insets.block.address) : 0;
  return insets.cutStretch;
}

/** The address, whether it is a convex body's, and the address of the insets. */
function argumentsOf({ operand }: Mover, eased: boolean): [number, boolean, number] {
  if (operand instanceof ConvexBody) return [ConvexBody.addressOf(operand), true, 0];
  return [Tree.addressOf(operand), false, eased ? insetsOf(operand).block.address : 0];
}

function writeMover(second: boolean, mover: Mover, from: Vec3, travel: Vec3, solids: number, surfaces: number): void {
  const { course, cutStretch = 0 } = mover;
  const at = kernel().moverAddress(second) >> 3;
  const numbers = heap.f64;
  numbers.set(course.start, at);
  for (let k = 0; k < 3; k++) {
    numbers[at + 9 + k] = from[k];
    numbers[at + 13 + k] = travel[k];
    numbers[at + 16 + k] = course.axis[k];
  }
  numbers[at + 19] = course.angle;
  numbers[at + 20] = solids;
  numbers[at + 21] = surfaces;
  numbers[at + 22] = cutStretch;
}

function readContact(atStart: boolean, origin: Vec3): SweepContact {
  const at = kernel().contactAddress(atStart) >> 3;
  const read = (from: number): Vec3 => [heap.f64[at + from], heap.f64[at + from + 1], heap.f64[at + from + 2]];
  return { pointA: add(read(0), origin), pointB: add(read(3), origin), normal: read(6) };
}

/** The first contact of the surfaces, or undefined. It does not look for one body inside the other. */
export function findImpact(a: Mover, b: Mover, easing: Easing, precision: Precision): Impact | undefined {
  const first = argumentsOf(a, easing.solids > 0);
  const second = argumentsOf(b, easing.solids > 0);
  const offset = subtract(a.course.from, b.course.from);
  const travel = subtract(subtract(a.course.to, b.course.to), offset);
  writeMover(false, a, add(offset, easing.nudge), travel, easing.solids, easing.surfacesOfA);
  writeMover(true, b, [0, 0, 0], [0, 0, 0], easing.solids, easing.surfacesOfB);
  const time = kernel().sweep(...first, ...second, precision.rounding, precision.tolerance, PAIRS[easing.pairs]);
  if (time === MISSED) return undefined;
  if (time === UNDECIDED) {
    const advice = "try a larger tolerance or a shorter motion";
    throw new UnclashError(
      "not-converged",
      `the sweep could neither part the bodies nor bring them together; ${advice}`,
    );
  }
  const contact = readContact(false, positionAt(b.course, time));
  return { time, contact, atStart: kernel().mayHaveSunk() ? readContact(true, b.course.from) : undefined };
}
