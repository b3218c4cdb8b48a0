#!/usr/bin/env node
// The command, and also each of its worker threads.
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { serveAssemblyCheck } from "@unclash/core";
import { EXIT } from "./command.js";
import { run } from "./run.js";

async function main(): Promise<void> {
  // A reader that has seen enough, such as `head`, is not a failure.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    console.error(`unclash: cannot write the output: ${error.message}`);
    process.exit(EXIT.incomplete);
  });

  const { status, stdout, stderr } = await run(process.argv.slice(2), {
    startWorker: () => new Worker(new URL(import.meta.url)),
    terminal: process.stderr.isTTY && process.env.TERM !== "dumb" ? process.stderr : undefined,
  });
  process.exitCode = status;
  process.stderr.write(stderr);
  // Dawn can keep the event loop alive, so leave as soon as both streams have drained.
  process.stdout.write(stdout, (error) => {
    if (!error) process.stderr.write("", () => process.exit());
  });
}

if (isMainThread) await main();
else if (parentPort) serveAssemblyCheck(parentPort);
