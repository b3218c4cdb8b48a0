// One user's program, run wherever users run it, with no configuration.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findChromium } from "@unclash/testkit/machine";
import { build } from "esbuild";
import { type Browser, chromium } from "playwright-core";
import { createServer, preview } from "vite";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { tool } from "../src/run.js";
import { asUser, copyUserFiles, EXPECTED, node } from "./projects.js";

const projects = join(inject("scratch"), "projects");
const LOOPBACK = { host: "127.0.0.1", port: 0 };
const executablePath = findChromium();
const browserTest = test.skipIf(!executablePath);

let browser: Browser | undefined;
afterAll(() => browser?.close());

/** Opens a page of a server, and gives what it prints. The first error in the page fails the test. */
async function visit(server, path = "") {
  onTestFinished(() => server.close());
  browser ??= await chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-gpu"] });
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const failure = new Promise((_, reject) => {
    page.on("pageerror", reject);
    page.on("console", (message) => message.type() === "error" && reject(new Error(message.text())));
  });
  const printed = page
    .goto(server.resolvedUrls.local[0] + path, { timeout: 120_000 })
    .then(() => page.locator("output:not(:empty)").textContent({ timeout: 120_000 }));
  return JSON.parse(await Promise.race([failure, printed]));
}

/** Serves the files of a folder as they are. */
function serve(folder) {
  return preview({ root: projects, logLevel: "error", appType: "mpa", build: { outDir: folder }, preview: LOOPBACK });
}

/** Where each bare import of the page leads, as a path from the folder of all projects. */
async function importMap(project) {
  const options = { absWorkingDir: projects, bundle: true, format: "esm", write: false, metafile: true };
  const { metafile } = await build({ entryPoints: [join(project, "page.js")], ...options });
  const imports = Object.values(metafile.inputs).flatMap((input) => input.imports);
  const bare = imports.filter(({ original, external }) => !external && original && !original.startsWith("."));
  return Object.fromEntries(bare.map(({ original, path }) => [original, `/${path}`]));
}

describe.each([
  ["unclash", "unclash"],
  ["@unclash/*", "scoped"],
])("%s", (_, name) => {
  const project = join(projects, name);
  const isScoped = name === "scoped";
  beforeAll(() => copyUserFiles(project, isScoped));

  const bundleWithEsbuild = async (outdir, entryPoints, options = {}) => {
    const { warnings } = await build({
      absWorkingDir: project,
      entryPoints,
      outdir,
      bundle: true,
      format: "esm",
      ...options,
    });
    expect(warnings).toEqual([]);
  };

  test("answers in Node and its worker", () => {
    expect(JSON.parse(node(project, "in-node.js"))).toEqual(EXPECTED);
  });

  test("answers in Node and its worker, bundled by esbuild", async () => {
    await bundleWithEsbuild("esbuild-node", ["in-node.js"], { platform: "node" });
    expect(JSON.parse(node(project, "esbuild-node/in-node.js"))).toEqual(EXPECTED);
  });

  browserTest("answers in a page and its worker, bundled by esbuild", async () => {
    await bundleWithEsbuild("esbuild", ["page.js", "worker.js"], { minify: true });
    cpSync(join(project, "index.html"), join(project, "esbuild/index.html"));
    expect(await visit(await serve(join(project, "esbuild")))).toEqual(EXPECTED);
  });

  browserTest("answers in a page and its worker, built by Vite", async () => {
    asUser(tool("vite", "vite", "build"), project);
    expect(await visit(await serve(join(project, "dist")))).toEqual(EXPECTED);
  });

  browserTest("answers in a page and its worker, under Vite's development server", async () => {
    // The other tests' output lies in this project too, and Vite must not take it for pages.
    const optimizeDeps = { entries: "index.html" };
    const server = await createServer({ root: project, logLevel: "error", server: LOOPBACK, optimizeDeps });
    expect(await visit(await server.listen())).toEqual(EXPECTED);
  });

  browserTest('answers in a plain <script type="module">, with no bundler', async () => {
    const imports = await importMap(project);
    const html = readFileSync(join(project, "index.html"), "utf8").replace("./page.js", "./plain/page.js");
    const withMap = html.replace("</head>", `<script type="importmap">${JSON.stringify({ imports })}</script></head>`);
    writeFileSync(join(project, "plain.html"), withMap);
    // A worker has no import map. It can import `unclash` by URL, but the scoped packages import each other by name.
    for (const file of ["page.js", "worker.js", "answers.js", "three-answer.js", "draco-cube.js"]) {
      cpSync(join(project, file), join(project, "plain", file));
    }
    if (isScoped) await bundleWithEsbuild("plain", ["worker.js"]);
    else {
      const text = readFileSync(join(project, "answers.js"), "utf8");
      writeFileSync(
        join(project, "plain/answers.js"),
        text.replace(/(?<=from ")unclash[^"]*/g, (entry) => imports[entry]),
      );
    }
    expect(await visit(await serve(projects), `${name}/plain.html`)).toEqual(EXPECTED);
  });
});
