import { readFileSync } from "node:fs";
import { plan } from "@unclash/motion";
import { expect } from "vitest";
import { drag, eventually, figure, openScene, PHONE, test } from "./harness.js";

const puzzle = JSON.parse(
  readFileSync(new URL("../../../packages/motion/scenes/puzzle.json", import.meta.url), "utf8"),
);

test("the goal is moved by pointer and keys, from behind a wall of cells to the end of a path", async () => {
  const page = await openScene("planner", { viewport: PHONE });
  const answer = () => eventually(() => page.locator(".headline:not([aria-busy])").innerText());
  await page.getByLabel("Hook and gate").check();
  await answer().toContain("No path");
  expect(await figure(page, "Cells examined")).toBe(plan(puzzle).cellCount.toLocaleString("en"));
  const wall = () => page.locator(".wall").getAttribute("d");
  const firstCut = await wall();
  await page.getByLabel("Cut at the angle").fill("90");
  expect([firstCut?.length > 100, (await wall()) === firstCut]).toEqual([true, false]);

  await page.locator(".view").scrollIntoViewIfNeeded();
  await drag(page, [0.5, 0.5], [0.5, 0.3]);
  await answer().toContain("The goal collides");
  await page.getByRole("button", { name: "Reset" }).click();

  await page.locator(".view").focus();
  for (let step = 0; step < 30; step++) await page.keyboard.press("ArrowLeft");
  for (let step = 0; step < 10; step++) await page.keyboard.press("ArrowDown");
  await answer().toContain("A path");
  expect(await page.getByRole("region", { name: "Code" }).innerText()).toContain("goal: [26, 22, 1.571]");
  await page.getByLabel("Along the path").fill("100");
  expect(await page.locator(".traveller").getAttribute("transform")).toContain("translate(26 22)");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
});
