import { boxMesh, checkAssembly } from "@unclash/core";
import { writeGlb } from "@unclash/io";
import { expect } from "vitest";
import { sampleAssembly } from "../src/scenes/assembly/sample.js";
import { dropFiles, eventually, figure, openScene, test } from "./harness.js";

test("the sample's clashes are Node's, the keys step through them, and a dropped GLB takes its place", async () => {
  const page = await openScene("assembly");
  const overlaps = (await checkAssembly(sampleAssembly())).clashes.filter(({ kind }) => kind === "overlap");
  expect(overlaps.map(({ a, b }) => `${a} / ${b}`).sort()).toEqual([
    "Bolt, front left / Housing, left",
    "Bush, left / Housing, left",
    "Bush, right / Housing, right",
    "Coupling / Guard",
    "Pulley / Sole plate",
  ]);
  expect(await figure(page, "Overlaps")).toBe("5");
  const details = page.locator(".details");
  expect(await details.innerText()).toContain(overlaps[0].a);
  await page.getByRole("tree").focus();
  await page.keyboard.press("ArrowDown");
  await eventually(() => details.innerText()).toContain(overlaps[1].a);

  await dropFiles(page, { "cut.glb": "glTF" });
  await eventually(() => page.getByRole("alert").innerText()).toContain("cut.glb");
  expect(await details.innerText()).toContain(overlaps[1].a);

  const mesh = boxMesh([2, 2, 2]);
  const at = (x: number) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
  const crates = [0, 1.75, 4.5].map((x, i) => ({ name: `<i>crate ${i}</i>`, mesh, matrix: at(x) }));
  await dropFiles(page, { "crates.glb": await writeGlb(crates) });
  await eventually(() => figure(page, "Parts")).toBe("3");
  expect(await details.innerText()).toMatch(/<i>crate 0<\/i>.*<i>crate 1<\/i>.*0\.25/s);
  expect(await page.getByRole("alert").count()).toBe(0);

  await page.getByLabel("Clearance").fill("1");
  await page.keyboard.press("Enter");
  await eventually(() => page.getByRole("treeitem").allInnerTexts()).toContainEqual(expect.stringContaining("crate 2"));
});
