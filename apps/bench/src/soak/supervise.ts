// Runs cases in a worker, so that one which hangs or crashes can be named and passed over.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { build } from "esbuild";
import type { Fault } from "./cases.js";
import type { Message, Order } from "./serve.js";

export interface Watch {
  /** The source file of the worker, which calls `serve`. */
  readonly entry: string;
  /** A case that takes longer has hung. */
  readonly patienceMilliseconds: number;
}

type Listener = (caseName: string, message: Message) => void;

/** Resolves with the number of cases that are dealt with: all, or up to the one that stopped the worker. */
function runWorker(bundle: string, order: Order, patience: number, listen: Listener): Promise<number> {
  return new Promise((resolve: (count: number) => void): void => {
    const worker = new Worker(bundle, { workerData: order, execArgv: [] });
    let done = 0;
    const end = (): void => {
      clearTimeout(watchdog);
      worker.removeAllListeners("message");
      void worker.terminate().then((): void => resolve(done));
    };
    const stop = (kind: Fault["kind"], message: string): void => {
      const caseName = order.cases[done++];
      listen(caseName, { outcome: { queries: 0, oracles: 0, gaveUp: 0, faults: [{ kind, caseName, message }] } });
      end();
    };
    const watchdog = setTimeout((): void => stop("hang", `no end after ${patience / 1000} s`), patience);
    worker.on("error", (error: Error): void => stop("error", `the worker crashed: ${error}`));
    worker.on("message", (message: Message): void => {
      watchdog.refresh();
      listen(order.cases[done++], message);
      if (done === order.cases.length) end();
    });
  });
}

export async function supervise({ seed, cases }: Order, watch: Watch, listen: Listener): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "unclash-soak-"));
  const outfile = join(folder, "worker.mjs");
  try {
    await build({
      entryPoints: [watch.entry],
      outfile,
      bundle: true,
      format: "esm",
      platform: "node",
      conditions: ["unclash-source"],
      external: ["webgpu"],
      logLevel: "error",
    });
    for (let done = 0; done < cases.length; ) {
      done += await runWorker(outfile, { seed, cases: cases.slice(done) }, watch.patienceMilliseconds, listen);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
