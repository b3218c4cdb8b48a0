import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  cacheDir: "../node_modules/.vite",
  test: {
    globalSetup: "set-up.ts",
    reporters: ["verbose"],
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // An install from git compiles every kernel when turbo has no cache.
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
