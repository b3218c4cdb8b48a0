import { findChromium } from "@unclash/testkit/machine";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, test as anyTest, expect, inject, onTestFinished } from "vitest";

const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
const WEBGPU_FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];
/** The driver's remark on a screenshot, and Chromium's on a request for an adapter that it lacks. Neither is the page's. */
const BROWSER_REMARKS = /GPU stall due to ReadPixels|^No available adapters\.$/;
const PATIENCE = 90_000;

export const PHONE = { width: 390, height: 844 };
/** The laptop's layout, with fewer pixels to draw in software. */
const SMALL = { width: 1100, height: 640 };

const executablePath = findChromium();
export const test = anyTest.skipIf(!executablePath);

const browsers = new Map<boolean, Promise<Browser>>();
afterAll(async () => {
  for (const browser of browsers.values()) await (await browser).close();
});

/**
 * Opens a scene and waits until it is ready. The page closes with the test, which fails if it wrote to the console,
 * threw, or asked for anything that the site does not hold.
 */
export async function openScene(name: string, { viewport = SMALL, webgpu = false } = {}): Promise<Page> {
  const args = webgpu ? [...FLAGS, ...WEBGPU_FLAGS] : FLAGS;
  const browser = browsers.get(webgpu) ?? chromium.launch({ executablePath, args });
  browsers.set(webgpu, browser);
  const page = await (await browser).newPage({ viewport });
  page.setDefaultTimeout(PATIENCE);

  const site = inject("site");
  const complaints: string[] = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => BROWSER_REMARKS.test(message.text()) || complaints.push(message.text()));
  page.on("response", (response) => response.status() < 400 || complaints.push(`missing: ${response.url()}`));
  page.on("request", (request) => {
    if (!request.url().startsWith(site) && !/^(data|blob):/.test(request.url()))
      complaints.push(`fetched: ${request.url()}`);
  });
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(`${site}#${name}`);
  await expectReady(page, name);
  return page;
}

export async function expectReady(page: Page, name: string): Promise<void> {
  await page.locator(`main[data-scene="${name}"]:not([data-state="loading"])`).waitFor();
  expect(await page.getByRole("alert").allTextContents()).toEqual([]);
}

/** `expect.poll`, with patience enough for software rendering. */
export function eventually<Value>(read: () => Value | Promise<Value>) {
  return expect.poll(read, { timeout: PATIENCE, interval: 100 });
}

/** The text of the `figure` with this label. */
export function figure(page: Page, label: string): Promise<string> {
  return page.getByRole("status", { name: label, exact: true }).innerText();
}

/** The pixels of the scene's canvas, to compare with later ones. */
export async function picture(page: Page): Promise<string> {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const clip = (await page.locator(".view").boundingBox()) ?? undefined;
  return (
    await page.screenshot({ clip, style: ".overlay, .messages { display: none } * { outline: 0 !important }" })
  ).toString("base64");
}

/** Drags between two places in the view, each given as shares of its width and height. */
export async function drag(page: Page, from: [number, number], to: [number, number]): Promise<void> {
  const { x, y, width, height } = (await page.locator(".view").boundingBox()) ?? expect.fail("there is no view");
  await page.mouse.move(x + from[0] * width, y + from[1] * height);
  await page.mouse.down();
  await page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 2 });
  await page.mouse.up();
}

export async function dropFiles(page: Page, files: Record<string, Uint8Array | string>): Promise<void> {
  const encoded = Object.entries(files).map(([name, data]) => [name, Buffer.from(data).toString("base64")]);
  await page.evaluate((list) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of list) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
    }
    document
      .querySelector(".view")
      ?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, encoded);
}
