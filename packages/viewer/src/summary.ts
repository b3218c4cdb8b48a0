import type { AssemblyResult, Clash } from "@unclash/core";
import { html } from "./dom.js";
import { sectionOf } from "./outline.js";
import { counted, FLAGS, formatLength, formatVector, sizeOf } from "./wording.js";

const MOST_NOTES = 200;

/** The verdict, and whatever limits it. */
export function describeResult(result: AssemblyResult, title: string | undefined): HTMLElement {
  const { clashes, complete, partCount, skipped, stale, unmatched, shard } = result;
  const overlaps = clashes.filter((clash) => sectionOf(clash) === "overlap").length;
  const kind = clashes.some(({ flags }) => flags.includes("accepted")) ? "new overlap" : "overlap";
  const verdict = overlaps > 0 ? counted(overlaps, kind) : `No ${kind}s${complete ? "" : " so far"}`;
  const flagged = (["open", "undecided"] as const)
    .map((flag) => ({ flag, count: clashes.filter(({ flags }) => flags.includes(flag)).length }))
    .filter(({ count }) => count > 0)
    .map(({ flag, count }) => `${counted(count, "pair")} ${flag === "open" ? "with an open mesh" : "undecided"}`);
  return html(
    "header",
    {},
    html(
      "p",
      { class: "brand" },
      html("b", {}, "Unclash"),
      html("bdi", { title: title ?? "" }, title || "Clash report"),
    ),
    html("h1", { class: overlaps > 0 ? "failed" : complete ? "passed" : "unsure" }, verdict),
    html("p", { class: "muted" }, [`${counted(partCount, "part")} checked`, ...flagged].join(" · ")),
    shard && html("p", { class: "notice" }, `This is shard ${shard.index} of ${shard.count}, not the whole check.`),
    !complete && html("p", { class: "notice" }, "The check is incomplete, so there may be more clashes."),
    fold(
      `${counted(skipped.length, "part")} not checked`,
      skipped.map(({ id, reason }) => `${id}: ${reason}`),
    ),
    fold(
      `${counted(stale.length, "entry", "entries")} of the baseline no longer needed`,
      stale.map(({ idA, idB }) => `${idA} and ${idB}`),
    ),
    fold(`${counted(unmatched.length, "ignore pattern")} without a match`, unmatched),
  );
}

function fold(summary: string, lines: string[]): HTMLElement | undefined {
  if (lines.length === 0) return undefined;
  const shown = lines.slice(0, MOST_NOTES);
  if (lines.length > MOST_NOTES) shown.push(`and ${lines.length - MOST_NOTES} more`);
  return html(
    "details",
    {},
    html("summary", {}, summary),
    html("ul", {}, ...shown.map((line) => html("li", {}, line))),
  );
}

/** The figures of one clash, and the key to the picture's colours. */
export function describeSelection(clash: Clash): HTMLElement[] {
  const { kind, depth, lower, translation, point, tolerance, status } = clash;
  const part = (side: string, name: string, id: string): HTMLElement =>
    html(
      "p",
      { class: `part ${side}` },
      html("bdi", { title: name }, name),
      id !== name && html("bdi", { class: "muted", title: id }, id),
    );
  const figure = (label: string, value: string, note: string, key = ""): HTMLElement =>
    html(
      "div",
      {},
      html("dt", { class: key }, label),
      html("dd", {}, html("b", {}, value), html("span", { class: "muted" }, note)),
    );

  const isGap = kind === "near" || clash.distance > 0;
  const place = formatVector(point, Math.max(sizeOf(clash), tolerance) * 10);
  const proof = status === "proven" ? "" : lower > 0 ? ` (at least ${formatLength(lower)})` : " or less";
  return [
    html("div", { class: "parts" }, part("a", clash.a, clash.idA), part("b", clash.b, clash.idB)),
    html(
      "dl",
      {},
      figure(isGap ? "Gap" : "Interference", formatLength(sizeOf(clash)), `at ${place}`, "place"),
      depth > 0 &&
        figure("Freeing move", formatLength(depth) + proof, `by ${formatVector(translation, depth)}`, "move"),
      figure("Tolerance", formatLength(tolerance), "in the file's units"),
    ),
    ...(clash.error ? [html("p", { class: "flag" }, `It could not be measured: ${clash.error}`)] : []),
    ...clash.flags
      .filter((flag) => flag in FLAGS)
      .map((flag) => FLAGS[flag])
      .map(({ label, meaning, isWarning }) =>
        html("p", { class: "flag" }, html("span", { class: isWarning ? "tag warning" : "tag" }, label), " ", meaning),
      ),
  ];
}
