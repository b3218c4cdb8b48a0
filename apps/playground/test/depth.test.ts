import { boxMesh, createShape, IDENTITY, type Mesh, penetration, torusMesh, transformMesh } from "@unclash/core";
import { poseToMatrix } from "@unclash/math";
import { generalizedPenetration } from "@unclash/motion";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { generate } from "../src/scenes/depth/models.js";
import { START, USUAL_RADIUS } from "../src/scenes/depth/types.js";
import { drag, dropFiles, eventually, figure, openScene, picture, test } from "./harness.js";

const [knot, ring] = ["knot", "ring"].map((name) => createShape(generate(name, USUAL_RADIUS).mesh));

/** The pose in the code beside the scene, to four digits. */
async function shownPose(page: Page): Promise<typeof START> {
  const [position, rotation] =
    (await page.locator("code").innerText()).match(/(?<=position = |rotation: )\[.*?\]/g) ?? [];
  return { position: JSON.parse(position as string), rotation: JSON.parse(rotation) };
}

const settled = (page: Page) => page.locator('.view[aria-busy="false"]').waitFor();

/** Both intervals hold the true value, so they meet. `slack` allows for a rounded pose. */
async function expectBounds(page: Page, lower: number, upper: number, slack = 0): Promise<void> {
  const [least, most] = (await figure(page, "Interval")).split(" ≤ shortest ≤ ").map(Number);
  expect(least).toBeLessThanOrEqual(upper + slack);
  expect(most).toBeGreaterThanOrEqual(lower - slack);
  expect(most).toBeLessThanOrEqual(1.011 * upper + slack);
}

async function expectProof(page: Page): Promise<void> {
  await eventually(() => figure(page, "Status")).toBe("Proven to 1%");
  const { lower, depth } = penetration(knot, await shownPose(page), ring, IDENTITY);
  await expectBounds(page, lower, depth, 0.02);
}

function textStl({ positions, indices }: Mesh): string {
  const corners = [...indices].map((vertex) => `vertex ${positions.slice(3 * vertex, 3 * vertex + 3).join(" ")}`);
  const facet = (i: number) =>
    `facet normal 0 0 0\nouter loop\n${corners.slice(3 * i, 3 * i + 3).join("\n")}\nendloop\nendfacet`;
  return `solid part\n${Array.from({ length: indices.length / 3 }, (_, i) => facet(i)).join("\n")}\nendsolid part\n`;
}

test("without WebGPU it says so, agrees with Node, and follows the mouse and the keys", async () => {
  const page = await openScene("depth");
  await page.getByText("This browser has no WebGPU").waitFor();
  expect(await page.getByRole("radio", { name: "WebGPU" }).isDisabled()).toBe(true);
  await settled(page);
  await expectProof(page);
  const { depth } = penetration(knot, START, ring, IDENTITY);
  const [shortestRay] = (await page.locator(".globe .ramp span").allInnerTexts()).map(Number);
  expect(shortestRay / depth).toBeGreaterThan(0.99);
  expect(shortestRay / depth).toBeLessThan(1.05);

  const before = await picture(page);
  await drag(page, [0.565, 0.775], [0.545, 0.775]);
  await eventually(async () => (await shownPose(page)).position[0]).toBeLessThan(START.position[0]);
  expect(await picture(page)).not.toBe(before);
  await page.keyboard.press("Shift+ArrowUp");
  await eventually(async () => (await shownPose(page)).rotation).not.toEqual(START.rotation);
  await expectProof(page);

  await page.keyboard.press("Enter");
  await eventually(() => figure(page, "Interval")).toBe("Nothing overlaps");
  expect(Number(await figure(page, "Length"))).toBeLessThan(1e-6);

  // The same keys that would push it back in only slide it.
  const freed = await shownPose(page);
  await page.getByLabel("Slide instead of overlapping").check();
  for (let i = 0; i < 4; i++) await page.locator(".view").press("ArrowLeft");
  await settled(page);
  const slid = await shownPose(page);
  expect(slid.position).not.toEqual(freed.position);
  expect(penetration(knot, slid, ring, IDENTITY).depth).toBeLessThan(0.02);
  expect(
    penetration(knot, { ...freed, position: [freed.position[0] - 10, ...freed.position.slice(1)] }, ring, IDENTITY)
      .depth,
  ).toBeGreaterThan(1);
});

test("dropped STL files keep their units and places, may turn, and outlive a bad file", async () => {
  const page = await openScene("depth");
  const meshes = [
    transformMesh(boxMesh([1, 1, 1]), poseToMatrix({ position: [2.25, 0, 0.75] })),
    torusMesh(2, 0.5, 12, 8),
  ];
  await dropFiles(page, { "<b>crate.stl": textStl(meshes[0]), "hoop.stl": textStl(meshes[1]) });
  await page.getByText("12 and 192 triangles").waitFor();
  await settled(page);
  expect(await page.getByLabel("Moving", { exact: true }).locator(":checked").innerText()).toBe("<b>crate.stl");
  await expectBounds(page, 0.25, 0.25);

  await dropFiles(page, { "<img src=x>.stl": "This is no mesh." });
  await eventually(() => page.getByRole("alert").innerText()).toContain("<img src=x>.stl: ");
  await page.getByText("12 and 192 triangles").waitFor();

  await page.getByLabel("Allow rotation").check();
  await settled(page);
  const { lower, upper } = generalizedPenetration(createShape(meshes[0]), IDENTITY, createShape(meshes[1]), IDENTITY);
  await expectBounds(page, lower, upper);
  expect(await figure(page, "Time with rotation")).toMatch(/\d m?s$/);
  await page.getByRole("button", { name: "Push out" }).click();
  await eventually(() => figure(page, "Interval")).toBe("Nothing overlaps");
});

test("on WebGPU it names the adapter, runs WGSL and agrees with Node", async () => {
  const page = await openScene("depth", { webgpu: true });
  await page.getByText(/^Adapter: .*swiftshader/i).waitFor();
  const [worker] = page.workers();
  await worker.evaluate(`{
    const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
    globalThis.dispatches = 0;
    GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...counts) {
      globalThis.dispatches++;
      return dispatchWorkgroups.apply(this, counts);
    };
  }`);
  await page.getByRole("radio", { name: "WebGPU" }).check();
  // A time is filed under the back end that the result names.
  await eventually(() => figure(page, "Time on WebGPU")).toMatch(/\d m?s$/);
  expect(await worker.evaluate("dispatches")).toBeGreaterThan(4);
  expect(await page.locator("code").innerText()).toContain('backend: "webgpu"');
  await expectProof(page);
});
