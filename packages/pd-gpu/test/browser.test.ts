import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buildTree } from "@unclash/bvh-build";
import { findChromium } from "@unclash/testkit/machine";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { createShape, penetration } from "../../core/src/index.js";
import { exitsAlong } from "../src/rays.js";
import { type solveOnGpu, spoonInCup } from "./browser-page.js";
import { bundleScript, expectExits, spreadDirections } from "./gpu-support.js";

const FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Serves a page that runs `script`, until the test ends. */
async function serve(script: string): Promise<string> {
  const server = createServer((request, response) => {
    const isScript = request.url === "/main.js";
    response.setHeader("content-type", isScript ? "text/javascript" : "text/html");
    response.end(isScript ? script : '<!doctype html><script type="module" src="/main.js"></script>');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

const executablePath = findChromium();

test.skipIf(!executablePath)("a browser bundle solves on navigator.gpu, and agrees with Node", async () => {
  const entry = 'import { solveOnGpu } from "./browser-page.ts"; globalThis.solveOnGpu = solveOnGpu;';
  const url = await serve(await bundleScript(entry, "browser"));
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const complaints: string[] = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => complaints.push(message.text()));
  await page.goto(url);

  const directions = spreadDirections(64);
  const { result, exits }: Awaited<ReturnType<typeof solveOnGpu>> = await page.evaluate(`solveOnGpu([${directions}])`);
  // Chromium reports to the console every WebGPU error that nobody caught.
  expect(complaints).toEqual([]);
  expectExits(exits, exitsAlong(...spoonInCup(buildTree), directions), 1e-2);

  const inNode = penetration(...spoonInCup(createShape));
  expect(inNode.status).toBe("proven");
  expect(result).toMatchObject({ status: "proven", backend: "webgpu" });
  expect(result.lower).toBeLessThanOrEqual(inNode.depth);
  expect(inNode.lower).toBeLessThanOrEqual(result.depth);
});
