// The GPU's part in a depth query: it searches widely, and its few candidates are handed to the CPU to confirm.
import type { Tree } from "@unclash/bvh-build";
import { scale } from "@unclash/math";
import { OVERSHOOT } from "./gpu/rounds.js";
import { describeScene, type Scene } from "./gpu/scene.js";
import type { GpuRayShooter } from "./gpu/shooter.js";
import type { Proposal, Proposals, TreeQuery } from "./gpu/types.js";
import { type DepthSearch, type PenetrationBounds, PIECES_MS_PER_TRIANGLE } from "./search.js";

/** The CPU takes a ray over at this share of its exit, which is more than float32 can be off. */
const CONFIRMED_FROM = 0.999;
/** Of the time that is left. The rest is the CPU's, without which a candidate is worth nothing. */
const GPU_TIME_SHARE = 0.5;

export interface GpuJob {
  readonly search: DepthSearch;
  readonly query: TreeQuery;
  readonly onProgress: ((bounds: PenetrationBounds) => void) | undefined;
}

function piecesMilliseconds(shooter: GpuRayShooter, jobs: readonly GpuJob[]): number {
  const trees = new Set(jobs.flatMap(({ query }: GpuJob): Tree[] => [query.a, query.b]));
  let triangles = 0;
  for (const tree of trees) if (!shooter.hasPieces(tree)) triangles += tree.triangleCount;
  return PIECES_MS_PER_TRIANGLE * triangles;
}

/** The jobs are running searches with one deadline. */
export async function proposeFromGpu(
  shooter: GpuRayShooter,
  jobs: readonly GpuJob[],
  signal: AbortSignal | undefined,
): Promise<void> {
  const allowance = GPU_TIME_SHARE * (jobs[0].search.settings.deadline - performance.now());
  const stopAt = performance.now() + allowance;
  const usesPieces = piecesMilliseconds(shooter, jobs) < allowance / 2;
  const scenes = jobs.map(
    ({ search, query }: GpuJob): Scene => describeScene(query, OVERSHOOT * search.bounds.depth, usesPieces),
  );
  const { candidates } = await shooter.search(scenes, (first: number, end: number): boolean => {
    for (const { search, onProgress } of jobs.slice(first, end)) onProgress?.(structuredClone(search.bounds));
    return !signal?.aborted && performance.now() < stopAt;
  });
  for (const [index, { search }] of jobs.entries()) {
    if (candidates[index].length === 0 && !signal?.aborted) search.explore();
    for (const { direction, length } of candidates[index]) search.propose(direction, CONFIRMED_FROM * length, 0);
  }
}

export async function bestRays(shooter: GpuRayShooter, scenes: readonly Scene[]): Promise<Proposals> {
  const { candidates, counts } = await shooter.search(scenes.filter((scene: Scene): boolean => !scene.apart));
  let next = 0;
  const proposals = scenes.map((scene: Scene): Proposal | null => {
    if (scene.apart) return { depth: 0, translation: [0, 0, 0] };
    const [best] = candidates[next++];
    return best ? { depth: best.length, translation: scale(best.direction, best.length) } : null;
  });
  return { proposals, counts };
}
