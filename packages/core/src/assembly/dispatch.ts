// Gets every job solved, on this thread or on workers.
import type { Mesh } from "@unclash/mesh";
import { type Finding, unmeasured } from "./measure-pair.js";
import type { AssemblyOptions, PairSettings } from "./options.js";
import type { Job } from "./plan.js";
import { type Findings, Runner, type Task, taskOf } from "./runner.js";
import { type AssemblyWorker, onLoss, onMessage, type Reply, type Request } from "./worker-messages.js";

export interface Work {
  readonly jobs: readonly Job[];
  readonly meshes: readonly Mesh[];
  readonly settings: PairSettings;
  /** Called in no promised order. */
  onSolved(job: Job, findings: Findings): void;
}

/** After an abort, workers get this long to hand in the bounds of the pairs that they are on. */
const GRACE_MS = 400;
const MAX_BATCH = 32;

export async function dispatch(work: Work, { startWorker, workerCount = 1, signal }: AssemblyOptions): Promise<void> {
  if (work.jobs.length === 0 || signal?.aborted) return;
  if (!startWorker) return runHere(work, signal);
  const workers: AssemblyWorker[] = [];
  try {
    while (workers.length < Math.min(workerCount, work.jobs.length)) workers.push(startWorker());
    await runOn(workers, work, signal);
  } finally {
    for (const worker of workers) worker.terminate();
  }
}

async function runHere({ jobs, meshes, settings, onSolved }: Work, signal: AbortSignal | undefined): Promise<void> {
  const runner = new Runner(meshes, settings, signal);
  try {
    for (const job of jobs) if (!signal?.aborted) onSolved(job, await runner.run(taskOf(job)));
  } finally {
    runner.dispose();
  }
}

function runOn(workers: readonly AssemblyWorker[], work: Work, signal: AbortSignal | undefined): Promise<void> {
  const { jobs, meshes, settings, onSolved } = work;
  const { promise, resolve, reject } = settleable();
  let next = 0;
  let pending = 0;
  let isOver = false;
  let grace: ReturnType<typeof setTimeout> | undefined;

  /** Makes a listener that settles the promise when it throws, or leaves nothing pending. */
  function guarded<Value>(listener: (value: Value) => void): (value: Value) => void {
    return (value: Value): void => {
      if (isOver) return;
      try {
        listener(value);
        if (pending === 0) resolve();
      } catch (error) {
        reject(error);
      }
    };
  }

  function employ(worker: AssemblyWorker): void {
    const sent = new Set<number>();
    const held = new Set<number>();
    let hasReplied = false;
    // Batches hide the cost of messages, and shrink towards the end so that no worker is left alone with much.
    const supply = (): void => {
      const size = Math.min(MAX_BATCH, Math.ceil((jobs.length - next) / (32 * workers.length)));
      if (size === 0 || held.size >= size || signal?.aborted) return;
      const tasks = jobs.slice(next, next + size).map((job: Job): [number, Task] => [next++, taskOf(job)]);
      const request: Request = { settings, tasks, meshes: [] };
      for (const [, { a, b }] of tasks) {
        for (const { mesh } of [a, b]) {
          if (!sent.has(mesh)) request.meshes.push([mesh, meshes[mesh]]);
          sent.add(mesh);
        }
      }
      for (const [job] of tasks) held.add(job);
      pending += size;
      worker.postMessage(request);
    };
    onLoss(
      worker,
      guarded((error: unknown): void => {
        // One that never answered was not set up to. A later loss, as for lack of memory, costs only what it held.
        if (!hasReplied) throw error;
        const cause = error instanceof Error ? error.message : String(error);
        for (const job of held) onSolved(jobs[job], failedFindings(jobs[job], cause));
        pending -= held.size;
        held.clear();
      }),
    );
    onMessage(
      worker,
      guarded((reply: Reply): void => {
        if ("failure" in reply) throw reply.failure;
        hasReplied = true;
        if (!held.delete(reply.job)) return;
        pending--;
        supply();
        onSolved(jobs[reply.job], reply.findings);
      }),
    );
    supply();
  }

  function stop(): void {
    for (const worker of workers) worker.postMessage("stop" satisfies Request);
    grace = setTimeout(resolve, GRACE_MS);
  }

  for (const worker of workers) employ(worker);
  signal?.addEventListener("abort", stop);
  return promise.finally((): void => {
    isOver = true;
    clearTimeout(grace);
    signal?.removeEventListener("abort", stop);
  });
}

function failedFindings(job: Job, cause: string): Findings {
  const { a, b, poses } = taskOf(job);
  return poses.map(([poseA, poseB]): Finding => unmeasured(a.bounds, poseA, b.bounds, poseB, cause));
}

/** `Promise.withResolvers`, which Node 20 lacks. */
function settleable(): { promise: Promise<void>; resolve(): void; reject(error: unknown): void } {
  let settle = { resolve: (): void => undefined, reject: (_: unknown): void => undefined };
  const promise = new Promise<void>((resolve: () => void, reject: (error: unknown) => void): void => {
    settle = { resolve, reject };
  });
  return { promise, ...settle };
}
