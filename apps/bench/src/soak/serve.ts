// The soak's side in a worker: it runs cases, reports each, and watches the memory.
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { parentPort, workerData } from "node:worker_threads";
import { memoryUsage } from "@unclash/core";
import { type Outcome, runCase } from "./cases.js";
import type { Library } from "./library.js";
import { guard } from "./trial.js";

export interface Order {
  readonly seed: number;
  readonly cases: readonly string[];
}

/** In bytes, between two cases, when no shape is alive. */
export interface Memory {
  readonly used: number;
  readonly reserved: number;
  readonly heap: number;
}

/** One for each case, in order. */
export interface Message {
  readonly outcome: Outcome;
  /** After the first quarter of the cases, and after the last. */
  readonly memory?: Memory;
}

const REPEATS = 3;

async function measureMemory(collect: () => void): Promise<Memory> {
  collect();
  // Whatever was merely forgotten is freed in a later task.
  await setTimeout(1);
  const { usedBytes, reservedBytes } = memoryUsage();
  return { used: usedBytes, reserved: reservedBytes, heap: process.memoryUsage().heapUsed };
}

/**
 * The kernels keep their work lists, so a case may leave more in use than it found. But those lists are then long
 * enough for it, and only a leak grows each time that it is repeated. Returns the least growth of a repeat.
 */
async function leakOf(repeat: () => Promise<unknown>, collect: () => void): Promise<number> {
  let least = Infinity;
  for (let i = 0; i < REPEATS && least > 0; i++) {
    const before = i === 0 ? memoryUsage().usedBytes : (await measureMemory(collect)).used;
    await repeat();
    least = Math.min(least, (i === 0 ? memoryUsage().usedBytes : (await measureMemory(collect)).used) - before);
  }
  return least;
}

export async function serve(library: Library): Promise<void> {
  const { seed, cases } = workerData as Order;
  const ask = guard(library);
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  for (const [index, caseName] of cases.entries()) {
    const run = (): Promise<Outcome> => runCase(ask, seed, caseName);
    const before = memoryUsage().usedBytes;
    const outcome = await run();
    const leak = memoryUsage().usedBytes > before ? await leakOf(run, collect) : 0;
    if (leak > 0)
      outcome.faults.push({ kind: "leak", caseName, message: `each repeat leaves ${leak} more bytes in use` });
    const isMeasured = index === cases.length >> 2 || index === cases.length - 1;
    const message: Message = { outcome, memory: isMeasured ? await measureMemory(collect) : undefined };
    parentPort?.postMessage(message);
  }
}
