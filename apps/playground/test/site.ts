// Vitest's global set-up for these tests: builds the site once, as for production, and serves it to every test file.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { preview } from "vite";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    site: string;
  }
}

export default async function serveSite(project: TestProject) {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const outDir = mkdtempSync(join(tmpdir(), "unclash-playground-"));
  const remove = () => rmSync(outDir, { recursive: true, force: true });
  try {
    // A process of its own, since Vitest has set NODE_ENV in this one.
    const vite = [join(root, "node_modules/vite/bin/vite.js"), "build", "--outDir", outDir, "--emptyOutDir"];
    execFileSync(process.execPath, vite, { cwd: root, env: { ...process.env, NODE_ENV: "production" }, stdio: "pipe" });
    const server = await preview({
      root,
      logLevel: "warn",
      build: { outDir },
      preview: { host: "127.0.0.1", port: 0 },
    });
    project.provide("site", server.resolvedUrls?.local[0] as string);
    return () => server.close().finally(remove);
  } catch (error) {
    remove();
    throw error;
  }
}
