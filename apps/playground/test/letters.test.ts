import { expect } from "vitest";
import { eventually, figure, openScene, picture, test } from "./harness.js";

test("the letters fall, pause, and start again with another count", async () => {
  const page = await openScene("letters");
  const seconds = async () => Number.parseFloat(await figure(page, "Simulated"));
  await eventually(seconds).toBeGreaterThan(0);
  await page.locator(".view").press("Space");
  await page.getByRole("button", { name: "Play" }).waitFor();

  await page.getByRole("slider", { name: "Letters" }).press("Home");
  await eventually(() => figure(page, "Awake")).toBe("10 of 10");
  const before = await picture(page);
  expect(await seconds()).toBe(0);
  expect(await page.locator("code").innerText()).toContain("count: 10 }");

  await page.getByRole("button", { name: "Toss" }).click();
  await eventually(seconds).toBeGreaterThan(0.15);
  await page.getByRole("button", { name: "Pause" }).click();
  expect(await picture(page)).not.toBe(before);
});
