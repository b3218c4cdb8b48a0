import { approximate, createShape } from "@unclash/core";
import { HierarchyHelper } from "@unclash/three";
import { expect } from "vitest";
import { centred } from "../src/scenes/depth/models.js";
import { MODELS } from "../src/scenes/hierarchies/models.js";
import { dropFiles, eventually, figure, openScene, picture, test } from "./harness.js";

const WEDGE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

test("levels and node budgets show what Node finds, and a file takes the model's place", async () => {
  const page = await openScene("hierarchies");
  const lamp = createShape(centred(MODELS.Lamp()).mesh);
  const volumes = () => eventually(() => figure(page, "Volumes"));
  await volumes().toBe(`${new HierarchyHelper(lamp, 3).volumeCount} volumes`);
  const before = await picture(page);
  await page.locator(".view").focus();
  await page.keyboard.press("ArrowUp");
  await volumes().toBe(`${new HierarchyHelper(lamp, 2).volumeCount} volumes`);
  expect(await picture(page)).not.toBe(before);

  await page.getByLabel("Node budget").fill("1");
  const rough = approximate(lamp, { maxNodes: 3 });
  await volumes().toBe(`${rough.volumes().length} volumes`);
  expect(Number.parseFloat(await figure(page, "Proven error")) / rough.error).toBeCloseTo(1, 1);
  expect(await page.getByRole("region", { name: "Code" }).innerText()).toContain("maxNodes: 3");
  await page.getByRole("slider", { name: "Level" }).fill("0");
  await volumes().toBe("1 volume");

  await page.getByLabel("Wide tree").check();
  await dropFiles(page, { "torn.obj": "v 0 0 0\nf 1 2 3\n" });
  await eventually(() => page.getByRole("alert").innerText()).toContain("torn.obj");
  await volumes().toBe(`${new HierarchyHelper(lamp, 2).volumeCount} volumes`);
  await dropFiles(page, { "wedge.obj": WEDGE });
  await volumes().toBe("4 volumes");
  expect(await page.getByRole("alert").count()).toBe(0);
});
