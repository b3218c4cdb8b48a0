import { createPoolMatch, jellyfishScene, simplePoolStrategy } from "@unclash/dynamics";
import { expect } from "vitest";
import { eventually, figure, openScene, test } from "./harness.js";

test("a match plays, pauses, resets and steps as Node's does, and an obstacle can be edited", async () => {
  const page = await openScene("pool");
  const period = async () => Number.parseInt(await figure(page, "Period"), 10);
  await eventually(period).toBeGreaterThan(3);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("button", { name: "Reset" }).click();
  await eventually(period).toBe(0);

  const match = createPoolMatch(jellyfishScene(), { seed: 7 });
  await page.locator(".view").focus();
  for (let step = 0; step < 5; step++) {
    await page.keyboard.press(".");
    match.step([simplePoolStrategy, simplePoolStrategy]);
  }
  await eventually(period).toBe(5);
  const drawn = (await page.locator(".fish").first().getAttribute("transform"))?.match(/-?[\d.]+/g)?.map(Number);
  expect(drawn?.slice(0, 2)).toEqual(match.state().fish[0].position.map((value) => expect.closeTo(value, 6)));

  await page.keyboard.press("ArrowUp");
  await eventually(() => figure(page, "Starts at")).toBe("-1000, 650");
  await page.getByLabel("Game").selectOption("ballFightScene");
  await eventually(() => figure(page, "Starts at")).toBe("-1050, -500");
  const guard = page.locator(".obstacle.chosen");
  await page.getByLabel("Stuns", { exact: true }).check();
  await eventually(() => guard.getAttribute("class")).toContain("stun");
  await page.getByLabel("Patrol speed").fill("0");
  await eventually(() => page.getByRole("region", { name: "Code" }).innerText()).toContain("velocity: undefined");

  // The ball kicks off in the middle.
  const water = page.locator(".water");
  await guard.dragTo(water, { force: true });
  await eventually(() => page.getByRole("alert").innerText()).toContain("refused");
  expect(await figure(page, "Starts at")).toBe("-1050, -500");
  await guard.dragTo(water, { force: true, targetPosition: { x: 90, y: 50 } });
  await eventually(() => figure(page, "Starts at")).toMatch(/^-\d+, \d+$/);
  expect(await page.getByRole("alert").count()).toBe(0);

  await page.keyboard.press(" ");
  await eventually(period).toBeGreaterThan(3);
});
