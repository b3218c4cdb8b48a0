// Solves jobs on this thread. A task's answer depends on the task alone, so it does not matter which thread that is.
import { add, dot, subtract, transformPoint, UnclashError, type Vec3 } from "@unclash/math";
import type { Mesh } from "@unclash/mesh";
import { penetration } from "../depth.js";
import type { Shape } from "../shape.js";
import { createSolver, type Solver } from "../solver.js";
import { areEqual } from "./catalogue.js";
import type { Recipe } from "./instances.js";
import { type Finding, measurePair, unmeasured } from "./measure-pair.js";
import type { PairSettings } from "./options.js";
import { createPacer, type Pacer } from "./pacer.js";
import type { Job, Pair } from "./plan.js";
import { ShapeStore } from "./shape-store.js";

/** A job without its names, to send to a worker. */
export interface Task {
  readonly a: Recipe;
  readonly b: Recipe;
  readonly tolerance: number;
  readonly poses: readonly (readonly [poseA: number[], poseB: number[]])[];
}

/** For each pair of a task, in order; undefined for one that is clear. It is cut short if the check was aborted. */
export type Findings = (Finding | undefined)[];

export function taskOf({ pairs, tolerance }: Job): Task {
  const poses = pairs.map(({ first, second }: Pair): [number[], number[]] => [first.pose, second.pose]);
  return { a: pairs[0].first.recipe, b: pairs[0].second.recipe, tolerance, poses };
}

export class Runner {
  readonly #store: ShapeStore;
  readonly #settings: PairSettings;
  readonly #signal: AbortSignal | undefined;
  readonly #pacer: Pacer = createPacer();
  #solver: Solver | undefined;

  /** `meshes` may be filled in later, ahead of the tasks that need them. */
  constructor(meshes: readonly Mesh[], settings: PairSettings, signal: AbortSignal | undefined) {
    this.#store = new ShapeStore(meshes, settings.closeHoles);
    this.#settings = settings;
    this.#signal = signal;
  }

  async run(task: Task): Promise<Findings> {
    const findings: Findings = [];
    for (const [poseA, poseB] of task.poses) {
      if (this.#pacer.isDue()) await this.#pacer.pause();
      if (this.#signal?.aborted) break;
      try {
        findings.push(await this.#find(task, poseA, poseB, findings));
      } catch (error) {
        // A fault in a kernel also costs only this pair. The check is then incomplete, so it cannot pass unnoticed.
        if (!(error instanceof UnclashError || error instanceof WebAssembly.RuntimeError)) throw error;
        findings.push(unmeasured(task.a.bounds, poseA, task.b.bounds, poseB, error.message));
      }
    }
    return findings;
  }

  dispose(): void {
    this.#store.dispose();
    this.#solver?.dispose();
  }

  async #find(task: Task, poseA: number[], poseB: number[], earlier: Findings): Promise<Finding | undefined> {
    const [model] = earlier;
    if (earlier.length > 0 && !model) return undefined;
    if (model?.error !== undefined) return unmeasured(task.a.bounds, poseA, task.b.bounds, poseB, model.error);
    // Duplicates pile up where an export lost its placements.
    if (model && areEqual(poseA, task.poses[0][0]) && areEqual(poseB, task.poses[0][1])) return model;
    const a = this.#store.shapeOf(task.a);
    const b = this.#store.shapeOf(task.b);
    if (model) {
      // The pairs differ by far less than ε, but a move may end at the very edge of it, so each one's is tried.
      const copy = carry(model, task.poses[0][1], poseB);
      if (copy.depth === 0 || frees(copy.translation, a, poseA, b, poseB)) return copy;
    }
    this.#solver ??= await createSolver({ backend: "wasm" });
    const measuring = { ...this.#settings, solver: this.#solver, signal: this.#signal };
    return measurePair(a, poseA, b, poseB, task.tolerance, measuring);
  }
}

/** The finding after its pair has moved as one, with B going from one pose to another of the same scale. */
function carry(finding: Finding, from: number[], to: number[]): Finding {
  const toOwn = (vector: Vec3): number[] =>
    [0, 4, 8].map((at: number): number => {
      const axis = from.slice(at, at + 3);
      return dot(axis, vector) / dot(axis, axis);
    });
  const turn = [...to.slice(0, 12), 0, 0, 0, 1];
  return {
    ...finding,
    translation: transformPoint(turn, toOwn(finding.translation)),
    point: transformPoint(to, toOwn(subtract(finding.point, from.slice(12)))),
  };
}

function frees(translation: Vec3, a: Shape, poseA: number[], b: Shape, poseB: number[]): boolean {
  const moved = [...poseA.slice(0, 12), ...add(poseA.slice(12), translation), 1];
  return penetration(a, moved, b, poseB, { budget: 0 }).depth === 0;
}
