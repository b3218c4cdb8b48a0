import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that the built site works from any folder of any static host.
  base: "./",
  appType: "mpa",
  resolve: { conditions: ["unclash-source", ...defaultClientConditions] },
  worker: { format: "es" },
  build: { target: "es2022", chunkSizeWarningLimit: 2000, reportCompressedSize: false },
});
