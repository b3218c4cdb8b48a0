import { piecesOf } from "@unclash/bvh-build";
import { Pieces, Tree } from "@unclash/bvh-build/internal";
import { type Pose, UnclashError, type Vec3, type Vec3Like } from "@unclash/math";
import { PLACEMENT_LENGTH, writePlacement } from "@unclash/math/internal";
import { ConvexBody } from "@unclash/narrowphase/internal";
import { allocate, free, heap } from "@unclash/wasm";
import { type Kernel, kernel } from "./generated/depth.js";
import type { Settings } from "./options.js";

/** Either of the two may be a convex body with a volume, if the other is a tree. */
export type DepthBody = Tree | ConvexBody;

/** Mirrors `Status` in assembly/depth.ts. */
const STATUSES = ["apart", "touching", "proven", "local", "budget", "running"] as const;
export type SearchStatus = (typeof STATUSES)[number];

/** The bounds so far, in the world. */
export interface PenetrationBounds {
  depth: number;
  lower: number;
  translation: Vec3;
}

/** From a last frame's move, a ray grows by at least this share of its length at each jump. */
const TRACKING_GROWTH = 0.05;

/** A generous guess, by which a search with a time limit does without pieces that it could not wait for. */
export const PIECES_MS_PER_TRIANGLE: number = 0.015;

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

export function addressOf(body: DepthBody): number {
  return body instanceof ConvexBody ? ConvexBody.addressOf(body) : Tree.addressOf(body);
}

/** Mirrors `BodySide` in assembly/search.ts. */
function bodySideOf(a: DepthBody, b: DepthBody): number {
  if (!(a instanceof ConvexBody)) return b instanceof ConvexBody ? 2 : 0;
  if (!(b instanceof ConvexBody)) return 1;
  throw new UnclashError("invalid-shape", "both are convex bodies: their depth is convexPenetration's job");
}

/**
 * One depth query, which can be advanced in steps with other queries in between. The poses are copied at the start.
 * Call `end` when done with it.
 */
export class DepthSearch {
  status: SearchStatus = "running";
  bounds: PenetrationBounds = { depth: 0, lower: 0, translation: [0, 0, 0] };
  work: number = 0;
  readonly settings: Settings;
  readonly #a: DepthBody;
  readonly #b: DepthBody;
  readonly #placements: Float64Array = new Float64Array(2 * PLACEMENT_LENGTH);
  readonly #state: number;
  readonly #triangleCount: number;
  /** Preparing convex pieces costs about a step for each triangle, so it waits until the search has cost as much. */
  #piecesDueAt: number;

  constructor(a: DepthBody, poseA: Pose, b: DepthBody, poseB: Pose, settings: Settings) {
    const bodies = [addressOf(a), addressOf(b), bodySideOf(a, b)] as const;
    writePlacement(this.#placements, 0, poseA);
    writePlacement(this.#placements, PLACEMENT_LENGTH, poseB);
    this.settings = settings;
    this.#a = a;
    this.#b = b;
    this.#triangleCount = (a instanceof Tree ? a.triangleCount : 0) + (b instanceof Tree ? b.triangleCount : 0);
    this.#piecesDueAt = this.#triangleCount;
    this.#state = takeState();
    kernel().reset(this.#state, ...bodies, settings.budget, settings.deadline);
  }

  /** Decides whether the bodies overlap. If they do, the bounds are valid, though loose, from here on. */
  begin(): void {
    const { freedom, axis, gap, local, start } = this.settings;
    if (axis) this.#enter().constrain(this.#state, freedom, ...axis);
    this.#read(this.#enter().begin(this.#state, gap, local));
    if (start && this.status === "running") this.propose(start.direction, start.length, TRACKING_GROWTH);
  }

  /** Shoots a few rays on the CPU, and walks from the best. */
  explore(): void {
    this.#read(this.#enter().explore(this.#state, !this.settings.local));
  }

  /** Follows a ray from `length` on, by jumps of at least `growth` times its length, and walks from where it is free. */
  propose(direction: Vec3Like, length: number, growth: number): void {
    this.#read(this.#enter().propose(this.#state, direction[0], direction[1], direction[2], length, growth));
  }

  /** Works towards a final status for about `steps`. */
  advance(steps: number): void {
    if (this.settings.local) {
      this.#read(this.#enter().stopAtMinimum(this.#state, this.settings.start?.length ?? 0));
      return;
    }
    const pause = this.work + steps;
    while (this.status === "running" && this.work < pause) {
      if (this.work >= this.#piecesDueAt) this.#usePieces();
      this.#read(this.#enter().prove(this.#state, Math.min(pause, this.#piecesDueAt) - this.work));
    }
  }

  /** The least length along `direction` at which A is free, or NaN if the budget does not reach it. */
  exitAlong(direction: Vec3): number {
    return this.#enter().exitAlong(this.#state, ...direction);
  }

  end(): void {
    kernel().release(this.#state, spareState === 0);
    if (spareState === 0) spareState = this.#state;
    else free(this.#state);
  }

  /** Whether the pieces exist already plays no part, so that earlier queries cannot change an answer. */
  #usePieces(): void {
    this.#piecesDueAt = Infinity;
    if (performance.now() + PIECES_MS_PER_TRIANGLE * this.#triangleCount > this.settings.deadline) return;
    const [first, second] = [this.#a, this.#b].map((body: DepthBody): number =>
      body instanceof ConvexBody ? 0 : Pieces.addressOf(piecesOf(body)),
    );
    kernel().usePieces(this.#state, first, second);
  }

  /** Throws if a body has been disposed since the last step. */
  #enter(): Kernel {
    addressOf(this.#a);
    addressOf(this.#b);
    const exports = kernel();
    heap.f64.set(this.#placements, exports.placementsAddress() >> 3);
    return exports;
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
