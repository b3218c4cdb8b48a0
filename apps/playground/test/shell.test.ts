import { readdirSync } from "node:fs";
import { expect, test as nodeTest } from "vitest";
import { eventually, expectReady, openScene, PHONE, test } from "./harness.js";

const NAMES = readdirSync(new URL("../src/scenes", import.meta.url));

test("at a phone's width the keyboard reaches every scene, each fits, and none outlives its visit", async () => {
  const page = await openScene("depth", { viewport: PHONE });
  const links = await page.getByRole("navigation").getByRole("link").all();
  const names = await Promise.all(links.map(async (link) => (await link.getAttribute("href"))?.slice(1) as string));
  expect(names[0]).toBe("depth");
  expect(names.toSorted()).toEqual(NAMES.toSorted());
  expect(await page.getByRole("navigation").evaluate((nav) => nav.scrollWidth)).toBe(PHONE.width);

  await links[0].focus();
  for (const name of names) {
    const earlier = name === "depth" ? [] : page.workers();
    await page.keyboard.press("Enter");
    await expectReady(page, name);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(PHONE.width);
    expect(await page.locator("code").innerText()).toContain('from "unclash');
    await eventually(() => page.workers().filter((worker) => earlier.includes(worker))).toEqual([]);
    await page.keyboard.press("Tab");
  }
});

nodeTest.each(NAMES)("the code beside %s imports only what the package exports", async (name) => {
  const { scene } = await import(`../src/scenes/${name}/index.ts`);
  const imports = [...scene.code.matchAll(/import \{(.*?)\} from "unclash\/?(\w*)"/g)];
  expect(imports).not.toEqual([]);
  for (const [, list, entry] of imports) {
    const exported = Object.keys(await import(`../../../packages/${entry || "core"}/src/index.ts`));
    expect(exported).toEqual(expect.arrayContaining(list.match(/\w+/g)));
  }
});
