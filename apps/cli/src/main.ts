#!/usr/bin/env node
import { EXIT } from "./command.js";
import { run } from "./run.js";

// A reader that has seen enough, such as `head`, is not a failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  console.error(`unclash: cannot write the output: ${error.message}`);
  process.exit(EXIT.incomplete);
});

const { status, stdout, stderr } = await run(process.argv.slice(2));
process.exitCode = status;
process.stderr.write(stderr);
// Dawn can keep the event loop alive, so leave as soon as both streams have drained.
process.stdout.write(stdout, (error) => {
  if (!error) process.stderr.write("", () => process.exit());
});
