// A report as text. Its tables are aligned Markdown, which reads well in a terminal too.
import { printable } from "../../cli/src/format.js";
import { type Cell, isJudged, type Report, type Table, type Target } from "./benchmark.js";

/** Whole numbers in full, and others to three digits. */
export function figure(value: number): string {
  if (Number.isInteger(value)) return value.toLocaleString("en-US");
  if (Math.abs(value) < 1e-4) return value.toExponential(1);
  return value.toLocaleString("en-US", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
}

function cellText(cell: Cell): string {
  if (cell === null || Number.isNaN(cell)) return "-";
  return typeof cell === "number" ? figure(cell) : printable(cell).replaceAll("|", "\\|");
}

function renderTable({ title, columns, rows }: Table): string {
  const [header, ...body] = [columns, ...rows].map((row) => row.map(cellText));
  const widths = header.map((name, i) => Math.max(3, name.length, ...body.map((row) => row[i].length)));
  const isNumeric = header.map((_, i) => rows.some((row) => typeof row[i] === "number"));
  const rule = widths.map((width, i) => "-".repeat(width - 1) + (isNumeric[i] ? ":" : "-"));
  const line = (cells: string[]): string =>
    `| ${cells.map((text, i) => (isNumeric[i] ? text.padStart(widths[i]) : text.padEnd(widths[i]))).join(" | ")} |`;
  return `${printable(title)}:\n\n${[header, rule, ...body].map(line).join("\n")}`;
}

function targetTable(targets: readonly Target[], quick: boolean): Table {
  const verdict = (met: boolean): string => (met ? "met" : "MISSED");
  return {
    title: "Targets",
    columns: ["Target", "Measured", "Needed", "Result"],
    rows: targets.map((target) => [
      target.name,
      target.measured,
      `${target.bound} ${target.limit}`,
      isJudged(target, quick) ? verdict(target.met) : "not judged",
    ]),
  };
}

export function renderReport({ tables, findings, targets }: Report, quick: boolean): string {
  const verdicts = targets.length > 0 ? [renderTable(targetTable(targets, quick))] : [];
  return [...tables.map(renderTable), ...findings.map(printable), ...verdicts].join("\n\n");
}

/** What the manual shows of a report: no details, and of the targets that are met only the headlines and a count. */
export function renderDigest({ tables, findings, targets }: Report): string {
  const shown = targets.filter(({ met, isHeadline }) => !met || isHeadline);
  const digest = renderReport({ tables: tables.filter(({ isDetail }) => !isDetail), findings, targets: shown }, false);
  if (targets.length === 0) return digest;
  return `${digest}\n\nTargets met: ${targets.filter(({ met }) => met).length} of ${targets.length}.`;
}
