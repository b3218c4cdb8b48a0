// Bundles the report's script, three.js included, into a module that holds it as text.
import { mkdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { outputFiles } = await build({
  entryPoints: [`${import.meta.dirname}/src/page.ts`],
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  conditions: ["unclash-source"],
  write: false,
});
const script = outputFiles[0].text;
if (/<\/script|<!--/i.test(script)) throw new Error("The report's script would end its own element.");

mkdirSync(`${import.meta.dirname}/src/generated`, { recursive: true });
writeFileSync(
  `${import.meta.dirname}/src/generated/page-script.ts`,
  `export const PAGE_SCRIPT: string = ${JSON.stringify(script)};\n`,
);
