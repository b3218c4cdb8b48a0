import { type Pose, UnclashError } from "@unclash/math";
import { convexPenetration } from "@unclash/narrowphase";
import * as general from "@unclash/pd-gpu";
import type { Geometry } from "./geometry.js";
import { Shape } from "./shape.js";

const ASYNC_OPTION_NAMES: readonly string[] = ["signal", "onProgress"];

/** The depth of two convex shapes, or undefined where the general search must answer. */
function convexDepth(
  first: Geometry,
  poseA: Pose,
  second: Geometry,
  poseB: Pose,
  options: general.PenetrationOptions | undefined,
  otherNames?: readonly string[],
): general.Penetration | undefined {
  // The smaller is asked first: a no from it spares the larger its test.
  const smaller = first.triangleCount < second.triangleCount ? first : second;
  if (!(smaller.isConvex() && first.isConvex() && second.isConvex())) return undefined;
  const { gap, freedom } = general.checkOptions(options, otherNames);
  // EPA knows no restricted moves.
  if (freedom < 3) return undefined;
  const { status, depth, lower, translation } = convexPenetration(
    first.body(),
    poseA,
    second.body(),
    poseB,
    undefined,
    gap,
  );
  return { status, depth, lower, translation, backend: "wasm" };
}

/** A polytope meets a mesh as a tree. */
function depthOperand(geometry: Geometry): general.DepthBody {
  return geometry.triangleCount > 0 ? geometry.tree() : geometry.body();
}

/** The shortest move that frees A from B, with a proof. Runs on WebAssembly; equal inputs give equal answers. */
export function penetration(
  a: Shape,
  poseA: Pose,
  b: Shape,
  poseB: Pose,
  options?: general.PenetrationOptions,
): general.Penetration {
  const first = Shape.geometryOf(a);
  const second = Shape.geometryOf(b);
  return (
    convexDepth(first, poseA, second, poseB, options) ??
    general.penetration(depthOperand(first), poseA, depthOperand(second), poseB, options)
  );
}

/** Penetration depth on a chosen back end. Every back end gives the same guarantees, though not the same numbers. */
export class Solver {
  readonly #solver: general.Solver;
  #disposed: boolean = false;

  /** @internal */
  constructor(solver: general.Solver) {
    this.#solver = solver;
  }

  get backend(): general.Backend {
    return this.#solver.backend;
  }

  /** Undefined on WebAssembly. */
  get adapter(): general.AdapterInfo | undefined {
    return this.#solver.adapter;
  }

  /**
   * The poses are read at once; the shapes must not be disposed until the promise settles. Two convex shapes always
   * run on WebAssembly, and the result says so.
   */
  async penetration(
    a: Shape,
    poseA: Pose,
    b: Shape,
    poseB: Pose,
    options?: general.AsyncPenetrationOptions,
  ): Promise<general.Penetration> {
    if (this.#disposed) throw new UnclashError("disposed", "this solver has been disposed");
    const first = Shape.geometryOf(a);
    const second = Shape.geometryOf(b);
    return (
      convexDepth(first, poseA, second, poseB, options, ASYNC_OPTION_NAMES) ??
      this.#solver.penetration(depthOperand(first), poseA, depthOperand(second), poseB, options)
    );
  }

  dispose(): void {
    this.#disposed = true;
    this.#solver.dispose();
  }
}

export async function createSolver(options: general.SolverOptions = {}): Promise<Solver> {
  return new Solver(await general.createSolver(options));
}
