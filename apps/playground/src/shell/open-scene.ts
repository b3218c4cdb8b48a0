import { html } from "@unclash/viewer/dom";
import { createCodeBlock } from "./code.js";
import { createMessages } from "./messages.js";
import type { SceneContext, SceneEntry } from "./scene.js";

type FileHandler = Parameters<SceneContext["onFiles"]>[0];

/** Lays a scene out in `main` and starts it. `data-state` goes from "loading" to "ready" or "failed". */
export async function openScene(main: HTMLElement, entry: SceneEntry, signal: AbortSignal): Promise<void> {
  const view = html("div", { class: "view", tabindex: "0", role: "application", "aria-label": `${entry.title} scene` });
  const panel = html("aside", { class: "panel", "aria-label": "Controls" });
  const messages = createMessages();
  const code = createCodeBlock(entry.code);
  const keys = entry.keys.flatMap(([key, effect]) => [html("dt", {}, html("kbd", {}, key)), html("dd", {}, effect)]);
  main.dataset.state = "loading";
  main.append(
    html("div", { class: "intro" }, html("h1", {}, entry.title), html("p", {}, entry.summary)),
    html("div", { class: "frame" }, view, messages.element),
    panel,
    html("div", { class: "manual" }, code.element, html("dl", { class: "keys" }, ...keys)),
  );

  let takeFiles: FileHandler = () => messages.say("This scene takes no files. Try Depth or Assembly.");
  listenForDrops(main, signal, (files) => takeFiles(files));
  addEventListener("error", (event) => messages.complain(event.error ?? event.message), { signal });
  addEventListener("unhandledrejection", (event) => messages.complain(event.reason), { signal });
  focusOnPress(view);

  const context: SceneContext = {
    view,
    panel,
    signal,
    say: messages.say,
    complain: messages.complain,
    clearMessage: messages.clear,
    showCode: code.show,
    onKey(handler) {
      view.addEventListener("keydown", (event) => {
        const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
        if (!isTaken && handler(event)) event.preventDefault();
      });
    },
    onFiles(handler) {
      takeFiles = handler;
    },
  };
  try {
    const { mount } = await entry.load();
    if (signal.aborted) return;
    await mount(context);
    main.dataset.state = "ready";
  } catch (error) {
    main.dataset.state = "failed";
    messages.complain(error);
  }
}

/** A browser rings whatever a script focuses, so the ring is held back until a key is used. */
function focusOnPress(view: HTMLElement): void {
  const press = (): void => {
    if (!view.hasAttribute("tabindex")) return;
    view.classList.add("pointed");
    view.focus({ preventScroll: true });
  };
  view.addEventListener("pointerdown", press, { capture: true });
  for (const type of ["keydown", "blur"]) view.addEventListener(type, () => view.classList.remove("pointed"));
}

/** Every drop is caught, since the browser would otherwise leave the page to open the file. */
function listenForDrops(main: HTMLElement, signal: AbortSignal, take: FileHandler): void {
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    main.classList.toggle("dropping", event.type === "dragover");
    const files = [...event.dataTransfer.files];
    if (event.type === "drop" && files.length > 0) take(files);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, { signal });
}
