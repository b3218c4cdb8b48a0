// The root commands. bootstrap.mjs has installed the workspace by the time this runs.
import { join } from "node:path";
import { build, NOT_THE_ROOT, runTasks } from "./build.js";
import { lendLoader } from "./gpu/drivers.js";
import { provideGpu } from "./gpu/provide.js";
import { reportMissing, say } from "./notice.js";
import { dryRun } from "./release/dry-run.js";
import { publish, updateApi, version } from "./release/steps.js";
import { type Command, type Environment, findProgram, runQuietly, runVisibly, StepError, tool } from "./run.js";
import { asksForWebGpu, commandArguments } from "./start-arguments.js";
import { ROOT, readManifest, USER_FOLDER } from "./workspace.js";

/** Takes the user's arguments and gives the exit status. */
type Task = (args: string[]) => number | Promise<number>;

const TASKS: Record<string, Task> = {
  start,
  test,
  "test:browser": (args) => test(["apps/playground/test/", "browser.test.ts", ...args]),
  "test:install": testInstall,
  playground,
  bench: (args) => runBuilt([process.execPath, join(ROOT, "apps/bench/run.mjs"), ...args], args.includes("gpu")),
  microbench,
  build: buildOnly,
  prepare: buildOnly,
  lint: (args) => runVisibly(tool("@biomejs/biome", "biome", "check", "--error-on-warnings", ...args)),
  typecheck,
  api: updateApi,
  changeset: (args) => runVisibly(tool("@changesets/cli", "changeset", ...args)),
  "release:version": version,
  "release:publish": publish,
  "release:dry-run": dryRun,
  exec: ([program, ...args]) => runBuilt([program, ...args], true),
};

async function buildOnly(): Promise<number> {
  await build();
  lendLoader();
  return 0;
}

function start(args: string[]): Promise<number> {
  const command = join(ROOT, readManifest().bin.unclash);
  return runBuilt([process.execPath, command, ...commandArguments(args)], asksForWebGpu(args));
}

/** Builds, then runs a command in the folder where the user stood. */
async function runBuilt(command: Command, needsGpu: boolean): Promise<number> {
  if (!command[0]) throw new StepError("Name a command to run.");
  await build();
  let env: Environment = {};
  if (needsGpu) {
    const gpu = provideGpu();
    if (!gpu.found) reportMissing(gpu.explanation);
    env = gpu.env;
  }
  return runVisibly(command, { cwd: USER_FOLDER, env });
}

async function test(args: string[]): Promise<number> {
  await build();
  const gpu = provideGpu();
  const missing: string[] = [];
  if (gpu.found) say(`WebGPU adapter: ${gpu.adapter}`);
  else missing.push(gpu.explanation);
  if (!process.env.CHROMIUM_PATH && !findProgram(["chromium", "chromium-browser", "google-chrome"])) {
    missing.push("NO BROWSER: the browser tests cannot run. Put Chromium on PATH, or set CHROMIUM_PATH.");
  }

  for (const message of missing) reportMissing(message);
  const status = runVisibly(tool("vitest", "vitest", "run", ...args), { env: gpu.env });
  // Once more, so that a green summary is not the last word.
  for (const message of missing) reportMissing(message);
  return status;
}

async function testInstall(args: string[]): Promise<number> {
  await build();
  return runVisibly(tool("vitest", "vitest", "run", "--root", "tooling/dev/install", ...args));
}

/** Builds the site from the packages' sources, and serves it until interrupted. The arguments go to `vite preview`. */
function playground(args: string[]): number {
  say("Building the playground...");
  runTasks("kernels");
  const cwd = join(ROOT, "apps/playground");
  const vite = join(cwd, "node_modules/vite/bin/vite.js");
  runQuietly([process.execPath, vite, "build"], { cwd });
  return runVisibly([process.execPath, vite, "preview", ...args], { cwd });
}

/** One package at a time, so that none disturbs another's timings. */
async function microbench(args: string[]): Promise<number> {
  await build();
  const command = tool("turbo", "turbo", "run", "bench", NOT_THE_ROOT, "--concurrency=1", "--ui=stream", ...args);
  return runVisibly(command, { env: { TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" } });
}

function typecheck(args: string[]): number {
  runTasks("kernels");
  return runVisibly(tool("typescript", "tsc", "--project", ".", ...args));
}

try {
  const [name, ...args] = process.argv.slice(2);
  if (!Object.hasOwn(TASKS, name)) throw new StepError(`The tasks are: ${Object.keys(TASKS).join(", ")}.`);
  process.exitCode = await TASKS[name](args);
} catch (error) {
  if (!(error instanceof StepError)) throw error;
  say(error.message);
  process.exitCode = 1;
}
