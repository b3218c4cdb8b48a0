import { existsSync, readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

// Tests import the other packages' sources, so only the kernels need building first.
const conditions = ["unclash-source", "node"];
const PLAYGROUND = "apps/playground/test/**/*.test.ts";

/** What a test file holds if it mocks something, watches the one WebAssembly memory, or loads Dawn. */
const NEEDS_OWN_PROCESS = /\bvi\.|\bgc\b|@unclash\/wasm|gpu-support|"webgpu"|createSolver|process\.(env|memoryUsage)/;

const list = (folder: string): string[] =>
  existsSync(join(import.meta.dirname, folder))
    ? readdirSync(join(import.meta.dirname, folder)).map((name) => `${folder}/${name}`)
    : [];

const isolated = ["packages", "apps", "tooling"]
  .flatMap(list)
  .flatMap((folder) => list(`${folder}/test`))
  .filter((file) => file.endsWith(".test.ts"))
  .filter(
    (file) =>
      file.startsWith("packages/wasm/") ||
      NEEDS_OWN_PROCESS.test(readFileSync(join(import.meta.dirname, file), "utf8")),
  );

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    projects: [
      // Apart, so that the site is built only when one of its tests is to run.
      {
        extends: true,
        test: { name: "playground", include: [PLAYGROUND], globalSetup: "apps/playground/test/site.ts" },
      },
      { extends: true, test: { name: "isolated", include: isolated, exclude: [PLAYGROUND] } },
      // These share their processes, so that the library is imported and optimised once, and not once for each file.
      {
        extends: true,
        test: {
          name: "shared",
          include: ["{packages,apps,tooling}/*/test/**/*.test.ts"],
          exclude: [PLAYGROUND, ...isolated],
          isolate: false,
        },
      },
    ],
    // Dawn does not survive in a worker thread.
    pool: "forks",
    // By default one core is left idle, which on two cores doubles the time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    execArgv: ["--expose-gc"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
