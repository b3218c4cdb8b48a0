// Puts a run's results into the manual.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "./benchmark.js";
import { renderPlot } from "./plot.js";
import { renderDigest } from "./render.js";

/** Replaces what lies between the benchmark's markers, or adds a section if the page has none. */
function withResults(page: string, name: string, results: string): string {
  const [opening, closing] = [`<!-- results: ${name} -->`, `<!-- end of results: ${name} -->`];
  const block = `${opening}\n\n${results}\n\n${closing}`;
  const [start, end] = [page.indexOf(opening), page.indexOf(closing)];
  if (start < 0 || end < start) return `${page}\n## ${name}\n\n${block}\n`;
  return page.slice(0, start) + block + page.slice(end + closing.length);
}

export function publish(docs: string, name: string, machine: string, report: Report): void {
  const pagePath = join(docs, "performance.md");
  const page = readFileSync(pagePath, "utf8");
  const plotFolder = join(docs, "plots");
  const plots = (report.plots ?? []).map((plot) => ({
    ...plot,
    file: `${name}-${plot.name}.svg`,
    svg: renderPlot(plot),
  }));

  mkdirSync(plotFolder, { recursive: true });
  for (const file of readdirSync(plotFolder)) {
    if (file.startsWith(`${name}-`) && page.includes(`(plots/${file})`)) rmSync(join(plotFolder, file));
  }
  for (const { file, svg } of plots) writeFileSync(join(plotFolder, file), svg);

  const results = [
    `\`npm run bench -- ${name}\` on ${machine}.`,
    ...plots.map(({ title, file }) => `![${title}](plots/${file})`),
    renderDigest(report),
  ];
  writeFileSync(`${pagePath}.new`, withResults(page, name, results.join("\n\n")));
  renameSync(`${pagePath}.new`, pagePath);
}
