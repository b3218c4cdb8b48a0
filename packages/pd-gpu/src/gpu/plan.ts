// Decides how many queries and rays go on the device at a time, within its limits and the solver's.
import type { Tree } from "@unclash/bvh-build";
import { UnclashError } from "@unclash/math";
import type { WorkLimits } from "./limits.js";
import type { Scene } from "./scene.js";
import { largestBuffer, type TreeStore } from "./tree-store.js";
import { PAIR_WORDS, QUERY_WORDS, RAY_WORDS, REPORT_HEADER_WORDS, TALLY_WORDS, WORK_WORDS } from "./wgsl/bindings.js";

/** Queries share a pass only while each has this many rays in it. */
const LEAST_SHARE = 128;

export interface Resources {
  readonly device: GPUDevice;
  readonly limits: WorkLimits;
  readonly store: TreeStore;
}

export interface Plan {
  readonly scenes: readonly Scene[];
  /** Every tree, and whether its pieces are needed. */
  readonly trees: ReadonlyMap<Tree, boolean>;
  /** The shader's As and its Bs. A side with several trees is gathered into a buffer of its own. */
  readonly sides: readonly (readonly Tree[])[];
  readonly stackSize: number;
  /** Below 1 if the shapes leave no room. */
  readonly raysPerQuery: number;
  /** All the buffers together. */
  readonly bytes: number;
}

export function reportBytes(queryCount: number): number {
  return 4 * (REPORT_HEADER_WORDS + TALLY_WORDS * queryCount);
}

function planFor({ device, limits, store }: Resources, scenes: readonly Scene[], raysWanted: number): Plan {
  const trees = new Map<Tree, boolean>();
  for (const scene of scenes) for (const tree of scene.trees) trees.set(tree, trees.get(tree) || scene.usesPieces);
  const sides = [0, 1].map((side: number): Tree[] => [...new Set(scenes.map(({ trees }: Scene): Tree => trees[side]))]);
  const bytesOf = (list: readonly Tree[]): number =>
    list.reduce((sum: number, tree: Tree): number => sum + store.bytesOf(tree, trees.get(tree) === true), 0);
  const gathered = sides.filter((side: Tree[]): boolean => side.length > 1).flat();
  const queryBytes = 4 * QUERY_WORDS * scenes.length;
  const fixedBytes =
    bytesOf([...trees.keys(), ...gathered]) + queryBytes + 4 * WORK_WORDS + 2 * reportBytes(scenes.length);

  const stackSize = Math.min(limits.stackSize, Math.max(...scenes.map((scene: Scene): number => scene.stackSize)));
  const rayBytes = 4 * (RAY_WORDS + PAIR_WORDS * stackSize);
  const largest = largestBuffer(device);
  const room =
    Math.max(...sides.map(bytesOf), queryBytes) > largest ? 0 : Math.min(limits.maxBufferBytes - fixedBytes, largest);
  const raysPerQuery = Math.min(raysWanted, Math.floor(Math.min(limits.raysPerBatch, room / rayBytes) / scenes.length));
  return { scenes, trees, sides, stackSize, raysPerQuery, bytes: fixedBytes + rayBytes * raysPerQuery * scenes.length };
}

/** A plan for as many of the first scenes as fit well, and at least one. */
export function planPass(resources: Resources, scenes: readonly Scene[], raysWanted: number): Plan {
  const share = Math.min(raysWanted, LEAST_SHARE);
  const most = Math.min(scenes.length, Math.floor(resources.limits.raysPerBatch / share));
  for (let count = most; count > 1; count = Math.ceil(count / 2)) {
    const plan = planFor(resources, scenes.slice(0, count), raysWanted);
    if (plan.raysPerQuery >= share) return plan;
  }
  const plan = planFor(resources, scenes.slice(0, 1), raysWanted);
  if (plan.raysPerQuery >= 1) return plan;
  const shapes = [...plan.trees].map(
    ([tree, withPieces]: [Tree, boolean]): string =>
      `${tree.triangleCount} triangles in ${resources.store.bytesOf(tree, withPieces)} bytes`,
  );
  throw new UnclashError(
    "too-large",
    `the shapes (${shapes.join(", and ")}) leave no room for rays on the GPU, where maxBufferBytes is ` +
      `${resources.limits.maxBufferBytes} and one buffer holds ${largestBuffer(resources.device)} at most: ` +
      'raise the limit, or use the "wasm" backend',
  );
}
