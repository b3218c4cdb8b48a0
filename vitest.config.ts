import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Tests import the other packages' sources, so only the kernels need building first.
const conditions = ["unclash-source", "node"];
const PLAYGROUND = "apps/playground/test/**/*.test.ts";

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    projects: [
      {
        extends: true,
        test: { name: "library", include: ["{packages,apps,tooling}/*/test/**/*.test.ts"], exclude: [PLAYGROUND] },
      },
      // Apart, so that the site is built only when one of its tests is to run.
      {
        extends: true,
        test: { name: "playground", include: [PLAYGROUND], globalSetup: "apps/playground/test/site.ts" },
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
