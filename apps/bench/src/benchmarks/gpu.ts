import { buildTree } from "@unclash/bvh-build";
import { IDENTITY, UnclashError } from "@unclash/math";
import { blobMesh, knotMesh, type Mesh, torusMesh } from "@unclash/mesh";
import { createSolver, type Penetration } from "@unclash/pd-gpu";
import { exitsAlong, type GpuCounts, type Proposal, Solver, type TreeQuery } from "@unclash/pd-gpu/internal";
import { rotationAbout } from "@unclash/testkit/poses";
import { atMost, type Benchmark, type Cell, type Context, type Report } from "../benchmark.js";
import { figure } from "../render.js";

const WASM_RAYS = 200;
const PROPOSAL_GAP = 0.05;
const DEFAULT_BUFFER_MB = 256;

interface Measures {
  readonly name: string;
  readonly gpuRays: number;
  readonly wasmRays: number;
  readonly gpuPoses: number;
  readonly wasmPoses: number;
  readonly alone: GpuCounts;
  readonly together: GpuCounts;
  /** For each pose, by what share the shader's proposal is longer than the depth. */
  readonly excesses: number[];
}

/** A tumbles about B's centre, deep in it. */
function queriesOf(meshA: Mesh, meshB: Mesh, count: number): TreeQuery[] {
  const [a, b] = [buildTree(meshA), buildTree(meshB)];
  return Array.from({ length: count }, (_: unknown, k: number): TreeQuery => {
    const position = [0.5 * Math.cos(k), 0.4 * Math.sin(k), 0.2 * Math.cos(3 * k)];
    return { a, poseA: { position, rotation: rotationAbout([1, 2, 3], 0.7 + k) }, b, poseB: IDENTITY };
  });
}

/** By the wall clock, since a GPU's time is not the process's. */
async function timed<T>(work: () => T | Promise<T>): Promise<[T, number]> {
  const start = performance.now();
  const result = await work();
  return [result, (performance.now() - start) / 1000];
}

async function measure(name: string, queries: readonly TreeQuery[], gpu: Solver, wasm: Solver): Promise<Measures> {
  // These two calls also upload the shapes, prepare their pieces and warm up the kernels.
  const alone = await Solver.propose(gpu, queries.slice(0, 1));
  await wasm.penetrationBatch(queries.slice(0, 2));

  const [together, searchSeconds] = await timed(() => Solver.propose(gpu, queries));
  const [, gpuSeconds] = await timed(() => gpu.penetrationBatch(queries));
  const [results, wasmSeconds] = await timed((): Promise<Penetration[]> => wasm.penetrationBatch(queries));
  const directions = Array.from({ length: 3 * WASM_RAYS }, (_: unknown, k: number): number => Math.sin(1 + k * k));
  const [{ a, poseA, b, poseB }] = queries;
  const [, raySeconds] = await timed((): Float64Array => exitsAlong(a, poseA, b, poseB, directions));
  return {
    name: `${name}, ${figure(a.triangleCount)} triangles each`,
    gpuRays: together.counts.rays / searchSeconds,
    wasmRays: WASM_RAYS / raySeconds,
    gpuPoses: queries.length / gpuSeconds,
    wasmPoses: queries.length / wasmSeconds,
    alone: alone.counts,
    together: together.counts,
    excesses: together.proposals.flatMap((proposal: Proposal | null, k: number): number[] =>
      results[k].depth > 0 ? [(proposal?.depth ?? Infinity) / results[k].depth - 1] : [],
    ),
  };
}

function countsRow(name: string, { rays, dispatches, readBacks, peakBytes }: GpuCounts, queries: number): Cell[] {
  return [name, queries, ...[rays, dispatches, readBacks].map((count: number): number => count / queries), peakBytes];
}

function reportOf(all: readonly Measures[], poses: number, adapter: Solver["adapter"]): Report {
  const excesses = all.flatMap((measures: Measures): number[] => measures.excesses);
  const close = excesses.filter((excess: number): boolean => Math.abs(excess) <= PROPOSAL_GAP);
  const peak = Math.max(
    ...all.flatMap(({ alone, together }: Measures): number[] => [alone.peakBytes, together.peakBytes]),
  );
  return {
    tables: [
      {
        title: `Speed, in batches of ${poses} poses proven to 1%`,
        columns: ["Scene", "WebGPU rays/s", "WASM rays/s", "WebGPU poses/s", "WASM poses/s"],
        rows: all.map((m: Measures): Cell[] => [m.name, m.gpuRays, m.wasmRays, m.gpuPoses, m.wasmPoses]),
      },
      {
        title: "Work on the device, for each query",
        isDetail: true,
        columns: ["Scene", "Queries in the call", "Rays", "Dispatches", "Read-backs", "The call's peak bytes"],
        rows: all.flatMap((m: Measures): Cell[][] => [
          countsRow(m.name, m.alone, 1),
          countsRow(m.name, m.together, poses),
        ]),
      },
      {
        title: "The shader's proposal before the CPU refines it, % over the depth",
        isDetail: true,
        columns: ["Scene", "Least", "Most"],
        rows: all.map((m: Measures): Cell[] => [m.name, 100 * Math.min(...m.excesses), 100 * Math.max(...m.excesses)]),
      },
    ],
    findings: [
      `The adapter is ${adapter?.name}.`,
      ...(adapter?.software ? ["It is a software adapter, so its times tell nothing about the speed of a GPU."] : []),
      `The shader's proposal was within 5% of the depth at ${close.length} of ${excesses.length} poses.`,
      "The shader's rays stop once they cannot beat the best, while those on WASM all run to their exits.",
    ],
    targets: [atMost("Peak of the buffers, MB", peak / 1e6, DEFAULT_BUFFER_MB)],
    data: { adapter, scenes: all },
  };
}

async function run(context: Context): Promise<Report> {
  let gpu: Solver;
  try {
    gpu = await createSolver({ backend: "webgpu" });
  } catch (error) {
    if (!(error instanceof UnclashError && error.code === "no-webgpu")) throw error;
    return { tables: [], findings: [`Nothing was measured: ${error.message}.`], targets: [] };
  }
  try {
    const wasm = await createSolver({ backend: "wasm" });
    const [poses, detail] = context.quick ? [2, 4] : gpu.adapter?.software ? [4, 8] : [64, 32];
    const scenes: [string, Mesh, Mesh][] = [
      ["Rings", torusMesh(1, 0.3, 2 * detail, detail), torusMesh(1, 0.3, 2 * detail, detail)],
      ["Lumpy balls", blobMesh(1, 2 * detail), blobMesh(2, 2 * detail)],
      ["Knots", knotMesh(6 * detail, detail), knotMesh(6 * detail, detail)],
    ];
    const all: Measures[] = [];
    for (const [name, a, b] of scenes) {
      context.progress(name, all.length / scenes.length);
      all.push(await measure(name, queriesOf(a, b, poses), gpu, wasm));
    }
    return reportOf(all, poses, gpu.adapter);
  } finally {
    gpu.dispose();
  }
}

export const gpu: Benchmark = {
  name: "gpu",
  summary: "Rays and poses a second on WebGPU beside WASM, and what the shader's search costs and finds",
  run,
};
