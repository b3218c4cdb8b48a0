import { Tree } from "@unclash/bvh-build";
import { PLACEMENT_LENGTH, type Pose, type Vec3, type Vec3Like, writePlacement } from "@unclash/math";
import { allocate, free, heap } from "@unclash/wasm";
import { type Kernel, kernel } from "./generated/depth.js";

/** Mirrors `Status` in assembly/depth.ts. */
const STATUSES = ["apart", "touching", "proven", "budget", "running"] as const;
export type SearchStatus = (typeof STATUSES)[number];

/** The bounds so far, in the world. */
export interface SearchBounds {
  depth: number;
  lower: number;
  translation: Vec3;
}

/** The state block of the search that ended last, kept with its small buffers for the next. */
let spareState = 0;

function takeState(): number {
  let state = spareState;
  spareState = 0;
  if (state === 0) {
    const bytes = kernel().searchBytes();
    state = allocate(bytes);
    heap.u8.fill(0, state, state + bytes);
  }
  return state;
}

/**
 * One depth query, which can be advanced in steps with other queries in between. The poses are copied at the start.
 * Call `end` when done with it.
 */
export class DepthSearch {
  status: SearchStatus = "running";
  bounds: SearchBounds = { depth: 0, lower: 0, translation: [0, 0, 0] };
  work: number = 0;
  readonly #a: Tree;
  readonly #b: Tree;
  readonly #placements: Float64Array = new Float64Array(2 * PLACEMENT_LENGTH);
  readonly #state: number;

  constructor(a: Tree, poseA: Pose, b: Tree, poseB: Pose) {
    Tree.addressOf(a);
    Tree.addressOf(b);
    writePlacement(this.#placements, 0, poseA);
    writePlacement(this.#placements, PLACEMENT_LENGTH, poseB);
    this.#a = a;
    this.#b = b;
    this.#state = takeState();
  }

  /** Decides whether the bodies overlap. If they do, the bounds are valid, though loose, from here on. */
  begin(gap: number, budget: number): void {
    this.#read(kernel().begin(...this.#enter(), gap, budget));
  }

  /** Shoots a few rays on the CPU, and walks from the best. */
  explore(): void {
    this.#read(kernel().explore(...this.#enter()));
  }

  /** Checks a guess that A comes free after `length` along `direction`, and walks from there. */
  propose(direction: Vec3Like, length: number): void {
    this.#read(kernel().propose(...this.#enter(), direction[0], direction[1], direction[2], length));
  }

  /** Works on the lower bound for about `steps`, or until the search has a final status. */
  prove(steps: number): void {
    this.#read(kernel().prove(...this.#enter(), steps));
  }

  /** The least length along `direction` at which A is free, or NaN if `budget` does not reach it. */
  exitAlong(direction: Vec3Like, budget: number): number {
    return kernel().exitAlong(...this.#enter(), direction[0], direction[1], direction[2], budget);
  }

  end(): void {
    kernel().release(this.#state, spareState === 0);
    if (spareState === 0) spareState = this.#state;
    else free(this.#state);
  }

  #enter(): [state: number, first: number, second: number] {
    const exports: Kernel = kernel();
    heap.f64.set(this.#placements, exports.placementsAddress() >> 3);
    return [this.#state, Tree.addressOf(this.#a), Tree.addressOf(this.#b)];
  }

  #read(status: number): void {
    const at = kernel().resultsAddress() >> 3;
    const results = heap.f64;
    this.status = STATUSES[status];
    // Adding 0 turns -0 into 0.
    const translation: Vec3 = [results[at] + 0, results[at + 1] + 0, results[at + 2] + 0];
    this.bounds = { depth: results[at + 3], lower: results[at + 4], translation };
    this.work = results[at + 5];
  }
}
