import type { AssemblyProgress } from "@unclash/core";
import { html } from "@unclash/viewer/dom";
import { mountViewer, type Viewer } from "@unclash/viewer/mount";
import { button, figure, fileButton, group, note, row } from "../../shell/controls.js";
import { formatCount, formatTime } from "../../shell/format.js";
import type { SceneContext } from "../../shell/scene.js";
import { connect, type Remote } from "../../shell/worker.js";
import { scene } from "./index.js";
import type { AssemblyApi } from "./worker.js";

export async function mount(context: SceneContext): Promise<void> {
  const { view, panel, signal } = context;
  // The viewer takes the focus and the keys itself.
  for (const name of ["tabindex", "role", "aria-label"]) view.removeAttribute(name);
  view.closest("main")?.style.setProperty("--phone-height", "720px");

  let viewer: Viewer | undefined;
  let shown: File | undefined;
  let checker: Remote<AssemblyApi> | undefined;
  const clearance = html("input", { type: "number", id: "clearance", min: "0", step: "any", value: "0" });
  const figures = {
    parts: figure("Parts"),
    pairs: figure("Pairs measured"),
    overlaps: figure("Overlaps"),
    time: figure("Time"),
  };
  const progress = html("progress", { "aria-label": "Progress of the check" });
  const busy = group(
    "Checking",
    progress,
    button("Stop and show what is found", () => checker?.call("finishEarly")),
  );

  /** A worker for each check, so that a new file does not wait for the last, and its memory is given back. */
  async function check(file: File | undefined): Promise<void> {
    if (!clearance.reportValidity()) return;
    checker?.stop();
    context.clearMessage();
    progress.removeAttribute("value");
    panel.append(busy);
    let pairCount = 0;
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    checker = connect<AssemblyApi, AssemblyProgress>(worker, signal, ({ done, total }) => {
      pairCount = done;
      progress.value = done / (total || 1);
    });
    try {
      const gap = clearance.valueAsNumber || 0;
      const { parts, result, milliseconds } = await checker.call("check", file, gap);
      const next = mountViewer(view, result, parts, { title: file?.name ?? "Belt drive (sample)" });
      viewer?.dispose();
      if (file && file !== shown) next.focus();
      [viewer, shown] = [next, file];
      figures.parts.set(formatCount(result.partCount));
      figures.pairs.set(formatCount(pairCount));
      figures.overlaps.set(formatCount(result.clashes.filter(({ kind }) => kind === "overlap").length));
      figures.time.set(formatTime(milliseconds));
      context.showCode(scene.code.replace("clearance: 0", `clearance: ${gap}`));
      if (parts.length === 1)
        context.say("This file has one part, so nothing can clash. Export each part as a node of its own.");
    } catch (error) {
      context.complain(error);
    }
    checker.stop();
    busy.remove();
  }

  clearance.addEventListener("change", () => check(shown));
  context.onFiles(([file, ...others]) => {
    check(file);
    if (others.length > 0) context.say(`One file is checked at a time. This is ${file.name}.`);
  });
  signal.addEventListener("abort", () => viewer?.dispose());
  panel.append(
    group(
      "Model",
      row(
        fileButton("Open a file…", check),
        button("Sample", () => check(undefined)),
      ),
      note("GLB, or an OBJ or STL with several objects. Lengths are in the file's units."),
      html("div", { class: "field" }, html("label", { for: clearance.id }, "Clearance"), clearance),
      note("Parts with a gap up to this are listed as near."),
    ),
    group("Result", ...Object.values(figures)),
  );
  await check(undefined);
}
