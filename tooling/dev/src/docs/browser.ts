// Runs the examples that need a browser, in a page that has a `main` element and a file input.
import { join } from "node:path";
import { format } from "node:util";
import { build } from "esbuild";
import type { Browser } from "playwright-core";
import { brokenClaims, markClaims } from "./claims.js";
import type { RunProgram } from "./steps.js";

const PAGE = '<input type="file" multiple><main style="height: 200px"></main>';
/** What the user has chosen in the input. */
const FILES = ["machine.glb", "tile.gltf", "tile.bin"];

/** Gives a line for each thing that went wrong. `folder` holds the models, and resolves the imports. */
export async function runInBrowser({ line, source }: RunProgram, folder: string, browser: Browser): Promise<string[]> {
  const { code, claims } = markClaims(source);
  const page = await browser.newPage();
  try {
    const { outputFiles } = await build({
      stdin: { contents: code, loader: "ts", resolveDir: folder },
      banner: { js: "export const records = []; const recordClaim = (...record) => records.push(record);" },
      bundle: true,
      format: "esm",
      write: false,
      logLevel: "silent",
    });
    await page.setContent(PAGE);
    await page.setInputFiles(
      "input",
      FILES.map((name) => join(folder, name)),
    );
    const script = `new Blob([${JSON.stringify(outputFiles[0].text)}], { type: "text/javascript" })`;
    const records: [line: number, ...values: unknown[]][] = await page.evaluate(
      `import(URL.createObjectURL(${script})).then(({ records }) => records)`,
    );
    return brokenClaims(
      claims,
      records.map(([at, ...values]) => [at, format(...values)]),
    );
  } catch (error) {
    return [`line ${line}: the example failed\n${(error as Error).message}`];
  } finally {
    await page.close();
  }
}
