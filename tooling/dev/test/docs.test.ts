// Runs the manual's examples against what `npm run build` left in dist/, and follows its links.
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findChromium } from "../../testkit/src/machine.js";
import { runInBrowser } from "../src/docs/browser.js";
import { statesOutput } from "../src/docs/claims.js";
import { runExamples } from "../src/docs/examples.js";
import { brokenLinks } from "../src/docs/links.js";
import { codeBlocks } from "../src/docs/markdown.js";
import { linkPackages, writeModels } from "../src/docs/project.js";
import { stepsOf } from "../src/docs/steps.js";
import { ROOT } from "../src/workspace.js";

const within = (folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);
const readmesOf = (folder) =>
  within(folder)
    .map((path) => `${path}/README.md`)
    .filter((page) => existsSync(join(ROOT, page)));
const manual = [
  "README.md",
  "CONTRIBUTING.md",
  ...within("docs").filter((path) => path.endsWith(".md")),
  ...readmesOf("packages"),
];

const project = mkdtempSync(join(tmpdir(), "unclash-docs-"));
const models = mkdtempSync(join(project, "models-"));
beforeAll(async () => {
  linkPackages(project);
  await writeModels(models);
});
afterAll(() => rmSync(project, { recursive: true }));

function problemsOf(markdown) {
  const folder = mkdtempSync(join(project, "page-"));
  cpSync(models, folder, { recursive: true });
  return runExamples(markdown, folder);
}

test.each(manual)("the examples of %s do what they say", (page) => {
  expect(problemsOf(readFileSync(join(ROOT, page), "utf8"))).toEqual([]);
});

test.each([...manual, ...readmesOf("apps"), ...readmesOf("tooling")])("the links of %s lead somewhere", (page) => {
  expect(brokenLinks(join(ROOT, page))).toEqual([]);
});

const executablePath = findChromium();

describe.skipIf(!executablePath)("in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    const args = ["--disable-background-networking", "--disable-component-update", "--disable-webgl"];
    browser = await chromium.launch({ executablePath, args });
  });
  afterAll(() => browser?.close());

  const examples = manual.flatMap((page) =>
    stepsOf(readFileSync(join(ROOT, page), "utf8")).flatMap((step) => (step.needsBrowser ? [[page, step]] : [])),
  );
  test.each(examples)("the browser example of %s does what it says", async (_, step) => {
    expect(await runInBrowser(step, models, browser)).toEqual([]);
  });

  test.each([
    ["console.log(document.querySelector('input').files.length); // 0", /it says "0", but prints 3/],
    ["document.querySelector('aside').remove();", /the example failed.*TypeError/s],
  ])("the wrong example %s is reported", async (source, problem) => {
    expect(await runInBrowser({ line: 1, source }, models, browser)).toEqual([expect.stringMatching(problem)]);
  });
});

describe("the checks themselves", () => {
  const fenced = (language, ...lines) => `~~~${language}\n${lines.join("\n")}\n~~~\n`;

  test("blocks are found with their language, title and line", () => {
    expect(codeBlocks("Text\n\n  ````md a.md\n  ```js\n  ```\n  ````\n```\nb\n```")).toEqual([
      { language: "md", title: "a.md", text: "```js\n```", line: 4 },
      { language: "", title: "", text: "b", line: 8 },
    ]);
    expect(() => codeBlocks("```js\n")).toThrow(/never closed/);
  });

  test.each([
    ["proven [1, 0.5] (a remark)", "proven [ 1, 0.5 ]", true],
    ['["a"]', "[ 'a' ]", true],
    ["about 0.50", "0.4951", true],
    ["about 0.50", "0.4949", false],
    ["0.5", "0.5000001", false],
    ["1, about 2", "1.1 2.1", false],
    ["about 1", "NaN", false],
    ["true", "true false", false],
  ])("the comment %s for the output %s is %s", (comment, printed, isRight) => {
    expect(statesOutput(comment, printed)).toBe(isRight);
  });

  test("each kind of wrong example is reported, with its line", () => {
    const page = [
      fenced("js", 'import { createSphere } from "unclash";', "const ball = createSphere(1);"),
      fenced("ts", "console.log(ball.kind as string); // box", "if (!ball) console.log(1); // 1"),
      fenced("js", 'import { createSphere } from "unclash";', "createSphere(-1);"),
      fenced("sh", "unclash info missing.stl", "unclash info missing.stl # exits with 2"),
      fenced("console", "$ unclash --version", "a poem"),
    ];
    expect(problemsOf(page.join(""))).toEqual([
      'line 6: it says "box", but prints sphere',
      'line 7: it says "1", but prints nothing',
      expect.stringMatching(/^line 10: .*UnclashError/s),
      expect.stringMatching(/^line 14: the command exits with 2/),
      expect.stringMatching(/^line 18: the command exits with 0/),
    ]);
  });

  test("a link to no file or no heading is reported", () => {
    const page = join(project, "page.md");
    writeFileSync(page, "# A `b()`\n[1](#a-b) [2](page.md#c)\n![3](gone.png) `[4](code)` [5](https://example.com)");
    expect(brokenLinks(page)).toEqual(["line 2: there is no heading for page.md#c", "line 3: there is no gone.png"]);
  });
});
