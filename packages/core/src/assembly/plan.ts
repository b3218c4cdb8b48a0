// Finds the pairs that may clash, and sorts them into jobs: one for each set of identical pairs.
import { createBroadPhase } from "@unclash/simd-traverse";
import { writeWorldBox } from "../world-box.js";
import type { Instance } from "./instances.js";
import { createPacer } from "./pacer.js";
import type { Selection } from "./selection.js";

/** `first` is the smaller part, and plays A in the queries. */
export interface Pair {
  readonly first: Instance;
  readonly second: Instance;
  readonly isWidened: boolean;
}

/** Pairs of the same two shapes at the same relative pose. The first pair is solved for all. */
export interface Job {
  readonly tolerance: number;
  readonly pairs: Pair[];
}

const DEFAULT_TOLERANCE = 1e-5;
/** Relative poses count as the same to this many bits of the smaller diagonal. That is far below the queries' ε. */
const POSE_BITS = 40;
/** Each pair's move is still tried, so a larger set is cut up, for workers and shards to share. */
const MAX_JOB_PAIRS = 1000;

/** What the arithmetic cannot tell from touching: ε, and the rounding of matrices that were multiplied together. */
function noiseOf(diagonal: number, reach: number): number {
  return 2e-10 * diagonal + 2e-14 * reach;
}

/** Up to two digits, so that the tolerance reads well and identical pairs in different places mostly agree on it. */
function roundUp(value: number): number {
  const step = 10 ** (Math.floor(Math.log10(value)) - 1);
  return Number((Math.ceil(value / step) * step).toPrecision(2));
}

/** Where the first part's box lies in the second's frame, on a grid. Pairs with equal keys are identical. */
function relativeKey(first: Instance, second: Instance): string {
  const { min, max } = first.recipe.bounds;
  const [a, b] = [first.pose, second.pose];
  const step = 2 ** (Math.round(Math.log2(first.diagonal)) - POSE_BITS);
  const cells = [first.recipe.number, second.recipe.number, Math.round(Math.log2(second.scale) * 2 ** 48)];
  for (let row = 0; row < 12; row += 4) {
    const along = (x: number, y: number, z: number): number =>
      (b[row] * x + b[row + 1] * y + b[row + 2] * z) / second.scale / step;
    let corner = along(a[12] - b[12], a[13] - b[13], a[14] - b[14]);
    for (let k = 0; k < 3; k++) {
      const edge = along(a[4 * k], a[4 * k + 1], a[4 * k + 2]);
      corner += edge * min[k];
      cells.push(Math.round(edge * (max[k] - min[k])));
    }
    cells.push(Math.round(corner));
  }
  return `${step} ${cells.join()}`;
}

/** Orders a pair by its geometry alone, so that identical pairs agree whatever their ids. */
function orient(a: Instance, b: Instance): [first: Instance, second: Instance, key: string] {
  const isEven = Math.abs(a.diagonal - b.diagonal) <= 1e-9 * a.diagonal;
  const order = isEven ? a.recipe.number - b.recipe.number : a.diagonal - b.diagonal;
  const forward = order <= 0 ? relativeKey(a, b) : undefined;
  const backward = order >= 0 ? relativeKey(b, a) : undefined;
  if (backward !== undefined && (forward === undefined || backward < forward)) return [b, a, backward];
  return [a, b, forward as string];
}

function findCandidates(
  instances: readonly Instance[],
  keeps: Selection["keeps"],
  tolerance: number | undefined,
  clearance: number,
): Uint32Array {
  const boxes = new Float64Array(6 * instances.length);
  for (const [at, { recipe, pose, diagonal, reach, rounding }] of instances.entries()) {
    writeWorldBox(boxes, 6 * at, recipe.bounds, pose, false);
    // Two of these cover a pair's clearance and its tolerance, however that is widened and rounded up.
    const asked = Math.max(clearance, tolerance ?? DEFAULT_TOLERANCE * diagonal);
    const padding = 0.501 * asked + 1.2 * (rounding + noiseOf(diagonal, reach));
    for (let k = 0; k < 6; k++) boxes[6 * at + k] += k < 3 ? -padding : padding;
  }
  return createBroadPhase().pairs(boxes, 0, (i: number, j: number): boolean =>
    keeps(instances[i].part, instances[j].part),
  );
}

/** The jobs and their pairs are in the order of the instances. An abort leaves out the rest. */
export async function planJobs(
  instances: readonly Instance[],
  keeps: Selection["keeps"],
  tolerance: number | undefined,
  clearance: number,
  signal: AbortSignal | undefined,
): Promise<Job[]> {
  const candidates = findCandidates(instances, keeps, tolerance, clearance);
  const jobs: Job[] = [];
  const latest = new Map<string, Job>();
  const pacer = createPacer();
  for (let at = 0; at < candidates.length && !signal?.aborted; at += 2) {
    const [first, second, poseKey] = orient(instances[candidates[at]], instances[candidates[at + 1]]);
    const asked = tolerance ?? Number((DEFAULT_TOLERANCE * first.diagonal).toPrecision(12));
    const rounding = first.rounding + second.rounding;
    const noise = noiseOf(first.diagonal, Math.max(first.reach, second.reach));
    const floor = Math.max(rounding, noise);
    const used = floor > asked ? roundUp(floor) : asked;

    const key = `${used} ${poseKey}`;
    const pair = { first, second, isWidened: rounding > Math.max(asked, noise) };
    let job = latest.get(key);
    if (!job || job.pairs.length === MAX_JOB_PAIRS) {
      job = { tolerance: used, pairs: [] };
      jobs.push(job);
      latest.set(key, job);
    }
    job.pairs.push(pair);
    if (pacer.isDue()) await pacer.pause();
  }
  return jobs;
}
