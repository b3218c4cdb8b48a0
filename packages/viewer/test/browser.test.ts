import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { findChromium } from "@unclash/testkit/machine";
import { buildSync } from "esbuild";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { renderReport } from "../src/index.js";
import { CUBE, pairs, resultOf, SAMPLE } from "./assembly.js";

const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  // Only WebGL then goes through the emulated GPU, and not every repaint of the page.
  "--disable-gpu-compositing",
  "--disable-gpu-rasterization",
  "--disable-accelerated-2d-canvas",
  "--disable-background-networking",
  "--disable-component-update",
];
/** Emulated multisampling is most of the cost of a frame, and the tests only count colours. */
const NO_ANTIALIAS = `{
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, antialias: false });
  };
}`;
const executablePath = findChromium();

describe.skipIf(!executablePath)("in Chromium", () => {
  const folder = mkdtempSync(join(tmpdir(), "unclash-report-"));
  const url = pathToFileURL(join(folder, "report.html"));
  const complaints = [];
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: FLAGS });
    page = await browser.newPage({ viewport: { width: 800, height: 600 } });
    await page.addInitScript(NO_ANTIALIAS);
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("request", (request) => request.url() === url.href || complaints.push(`fetched ${request.url()}`));
  });
  afterEach(() => expect(complaints.splice(0)).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  async function open(html) {
    writeFileSync(url, html);
    await page.goto(url.href);
  }
  const openReport = ({ result, parts }, options) => open(renderReport(result, parts, options));
  const NO_WEBGL = "<body><script>HTMLCanvasElement.prototype.getContext = () => null</script>";
  /** Compiling the shaders takes longer than all else, so tests of the text go without. */
  const openText = ({ result, parts }, options) =>
    open(renderReport(result, parts, options).replace("<body>", NO_WEBGL));
  const lines = async (selector) =>
    (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
  const selected = () => lines(".part bdi:first-child");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const click = (name) => page.getByRole("button", { name }).dispatchEvent("click");

  /** For each colour of the picture: how many pixels have it, and their mean x. */
  const colours = () =>
    page.locator("canvas").evaluate(async (canvas) => {
      // The drawing lasts only until its frame is shown, so this asks for a new one and reads it in the same frame.
      const toggle = canvas.parentElement.querySelector("button");
      toggle.click();
      toggle.click();
      await new Promise(requestAnimationFrame);
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      const tests = {
        orange: (r, g, b) => r > g + 25 && g > b + 25,
        blue: (r, g, b) => b > g + 25 && g > r + 20,
        green: (r, g, b) => g > r + 15 && g > b + 3,
        red: (r, g, b) => r > 200 && g < 50 && b < 90,
        clay: (r, _, b) => r < 170 && b > r && b < r + 40,
        grey: (r, g, b) => r < 232 && r > 180 && Math.abs(r - b) < 15 && Math.abs(r - g) < 8,
      };
      return Object.fromEntries(
        Object.entries(tests).map(([name, matches]) => {
          let [count, sum] = [0, 0];
          for (let i = 0; i < data.length; i += 4) {
            if (!matches(data[i], data[i + 1], data[i + 2])) continue;
            count++;
            sum += (i / 4) % canvas.width;
          }
          return [name, { count, x: sum / count }];
        }),
      );
    });

  test("clashes are listed worst first, with repeats grouped and touches folded, even without WebGL", async () => {
    await openText(pairs(SAMPLE));
    expect(await lines(".picture")).toEqual([expect.stringMatching(/needs WebGL/)]);
    expect(await lines("h1, h1 + p")).toEqual([
      "4 new overlaps",
      "14 parts checked · 1 pair with an open mesh · 1 pair undecided",
    ]);
    expect(await lines(".row")).toEqual([
      "Overlaps 4 interference",
      "lid case 0.5",
      "pin 1 plate 1 ×2 0.125 undecided",
      "sheet frame 0.125 open mesh",
      "Accepted overlaps 1",
      "Near 1 gap",
      "fan guard 0.25",
      "Touches 1",
    ]);
    expect(await lines("dd")).toEqual(["0.5 at 0.25, 0, 0", "0.5 by 0.5, 0, 0", "1e-5 in the file's units"]);
    await press("ArrowDown", "ArrowRight", "ArrowDown", "ArrowDown");
    expect(await selected()).toEqual(["pin 2", "plate 2"]);
    expect(await lines(".flag .tag")).toEqual(["undecided"]);
    await press("ArrowLeft", "ArrowLeft", "ArrowDown");
    expect(await selected()).toEqual(["sheet", "frame"]);
    await page.getByText("Touches").click();
    await page.getByText("floor").click();
    expect(await selected()).toEqual(["foot", "floor"]);
    await page.getByRole("searchbox").fill("PLATE 2");
    expect(await lines(".row")).toEqual(["Overlaps 1 interference", "pin 2 plate 2 0.1 undecided"]);
  });

  test("the picture shows both parts, the place, the move and the rest, and the same far from the origin", async () => {
    await openReport(pairs(SAMPLE));
    const near = await colours();
    for (const name of ["orange", "blue", "green", "grey"]) expect(near[name].count, name).toBeGreaterThan(500);
    // The camera sees x run to the right.
    expect(near.blue.x).toBeLessThan(near.orange.x);
    expect(near.orange.x).toBeLessThan(near.green.x);
    const [ring, arrow] = [await page.locator("g.place").boundingBox(), await page.locator("g.arrow").boundingBox()];
    expect(arrow.x).toBeGreaterThan(ring.x);
    expect(near.red.count).toBe(0);

    await click("Section");
    expect((await colours()).red.count).toBeGreaterThan(1000);
    await page.getByText("guard").click();
    await click("Others");
    const apart = await colours();
    expect([apart.red.count, apart.green.count, await page.locator("g.arrow").count()]).toEqual([0, 0, 0]);
    expect(apart.grey.count).toBeLessThan(near.grey.count / 4);

    await openReport(pairs(SAMPLE, 1e10));
    const far = await colours();
    for (const name of ["orange", "blue", "green", "grey"])
      expect(far[name].count / near[name].count).toBeCloseTo(1, 1);
  });

  test("names stay text", async () => {
    const names = [
      "<script>",
      "</script><script>globalThis.ran = 1</script>",
      "<!--",
      '<img src=x onerror="globalThis.ran = 1">',
      "&amp; $& $'",
      "\\u003c `\"'",
    ];
    const { result, parts } = pairs([0, 1, 2].map((i) => [names[2 * i], names[2 * i + 1], 0.5, i]));
    const skipped = [{ id: names[1], name: names[1], reason: names[3] }];
    await openText({ parts, result: { ...result, skipped, complete: false } }, { title: `</title>${names[1]}` });
    expect(await lines(".names bdi")).toEqual(names);
    expect(await selected()).toEqual(names.slice(0, 2));
    expect(await page.locator("li").textContent()).toBe(`${names[1]}: ${names[3]}`);
    expect(await lines(".notice")).toEqual([expect.stringMatching(/incomplete/)]);
    expect(await page.title()).toContain(names[1]);
    // The payload, the page's code, and NO_WEBGL.
    expect([await page.evaluate("globalThis.ran"), await page.locator("script, img").count()]).toEqual([undefined, 3]);
  });

  test("10,000 parts, each with its own mesh, can be browsed to the end on a phone", async () => {
    const { result, parts } = pairs(Array.from({ length: 5000 }, (_, i) => [`a${i}`, `b${i}`, 0.5, i]));
    await page.setViewportSize({ width: 360, height: 640 });
    await openReport({ result, parts: parts.map((part) => ({ ...part, mesh: { ...CUBE } })) });
    await press("End");
    expect(await selected()).toEqual(["a4999", "b4999"]);
    expect((await colours()).orange.count).toBeGreaterThan(500);
    expect(await page.locator(".row").count()).toBeLessThan(50);
    expect(await lines(".remark")).toEqual(["7,998 parts are drawn as boxes."]);
    expect(await page.locator(".root").evaluate((root) => root.scrollWidth)).toBe(360);
    await page.setViewportSize({ width: 800, height: 600 });
  });

  test("a clean assembly says so, and is shown whole", async () => {
    const { parts } = pairs(SAMPLE);
    await openReport({ parts, result: resultOf(parts, []) });
    expect(await lines("h1")).toEqual(["No overlaps"]);
    expect((await colours()).clay.count).toBeGreaterThan(1000);
  });

  test("mountViewer needs no copy of the report's script, and dispose leaves nothing", async () => {
    const contents = `import { mountViewer } from "../src/mount.js"; import { pairs, SAMPLE } from "./assembly.js";
      const { result, parts } = pairs(SAMPLE);
      globalThis.viewer = mountViewer(document.querySelector("main"), result, parts);`;
    const { outputFiles, metafile } = buildSync({
      stdin: { contents, resolveDir: import.meta.dirname },
      ...{ bundle: true, write: false, metafile: true, conditions: ["unclash-source"] },
    });
    expect(Object.keys(metafile.inputs).filter((path) => path.includes("page-script"))).toEqual([]);
    await open(
      `<!doctype html><meta charset="utf-8"><main style="height: 500px"></main><script>${outputFiles[0].text}</script>`,
    );
    expect((await colours()).orange.count).toBeGreaterThan(500);
    const left = await page.locator("canvas").evaluate((canvas) => {
      viewer.dispose();
      viewer.dispose();
      return [canvas.getContext("webgl2").isContextLost(), document.querySelector("main").childNodes.length];
    });
    expect(left).toEqual([true, 0]);
  });
});
