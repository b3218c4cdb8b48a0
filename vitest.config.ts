import { defineConfig } from "vitest/config";

// Tests import the other packages' sources, so only the kernels need building first.
const conditions = ["unclash-source", "node"];

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: ["{packages,apps,tooling}/*/test/**/*.test.ts"],
    // Dawn does not survive in a worker thread.
    pool: "forks",
    execArgv: ["--expose-gc"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
