import { expect } from "vitest";
import { eventually, figure, openScene, picture, test } from "./harness.js";

test("the tool is pressed into the course by the mouse and by keys, and is free above it", async () => {
  const page = await openScene("haptics");
  const force = async () => Number.parseFloat(await figure(page, "Force"));
  await eventually(() => figure(page, "Clusters")).toBe("2");
  const pressed = await picture(page);

  const view = page.locator(".view");
  const { width, height } = (await view.boundingBox()) ?? expect.fail("there is no view");
  await view.hover({ position: { x: width / 2, y: 0.1 * height } });
  await eventually(force).toBe(0);
  expect([await figure(page, "Clusters"), (await picture(page)) === pressed]).toEqual(["0", false]);
  await view.hover({ position: { x: 0.57 * width, y: 0.7 * height } });
  await eventually(force).toBeGreaterThan(3);

  await view.focus();
  await page.keyboard.press("Enter");
  await eventually(force).toBe(0);
  for (let step = 0; step < 20; step++) await page.keyboard.press("ArrowDown");
  await eventually(force).toBeGreaterThan(3);
  await page.getByLabel("Stiffness").fill("0.1");
  await eventually(async () => Math.abs((await force()) - 1.5)).toBeLessThan(0.5);
});
