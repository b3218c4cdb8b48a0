import type { AssemblyResult, Clash } from "@unclash/core";
import { html } from "./dom.js";
import { ClashList } from "./list.js";
import type { Model } from "./model.js";
import { type Layer, Stage } from "./stage/stage.js";
import { STYLE } from "./style.js";
import { describeResult, describeSelection } from "./summary.js";

export interface ViewOptions {
  /** What was checked, such as the file's name. */
  readonly title?: string;
}

export interface Viewer {
  /** Sends the arrow keys to the list. */
  focus(): void;
  /** Removes the view from the page, and frees what it holds on the GPU. */
  dispose(): void;
}

const LAYERS: readonly { layer: Layer; label: string; hint: string }[] = [
  { layer: "move", label: "Move", hint: "Show where the freeing move takes the orange part" },
  { layer: "section", label: "Section", hint: "Cut both parts at the clash. What they share is red" },
  { layer: "others", label: "Others", hint: "Show the rest of the assembly" },
];

export function showView(parent: Element, result: AssemblyResult, model: Model, { title }: ViewOptions): Viewer {
  const picture = html("div", { class: "picture" });
  const details = html("section", { class: "details", "aria-live": "polite" });
  const stage = Stage.create(picture, model);
  if (stage) picture.append(makeToolbar(stage));
  else
    picture.append(
      html(
        "p",
        { class: "empty" },
        "The 3D view needs WebGL 2, which this browser lacks or has turned off. The list and the figures work without it.",
      ),
    );

  let selected: Clash | undefined;
  const list = new ClashList(result.clashes, (clash) => {
    if (clash === selected) return;
    selected = clash;
    root.classList.add("has-selection");
    details.replaceChildren(...describeSelection(clash));
    stage?.show(clash);
  });
  const filter = html("input", { type: "search", placeholder: "Filter by part", "aria-label": "Filter by part" });
  filter.addEventListener("input", () => list.setFilter(filter.value));
  filter.hidden = result.clashes.length === 0;

  const root = html(
    "div",
    { class: "root", tabindex: "-1" },
    describeResult(result, title),
    filter,
    list.element,
    picture,
    details,
  );
  root.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // Controls keep the keys that they use.
    const spare = event.target === filter ? /^Arrow(Up|Down)/ : /^(Arrow|Page|Home|End)/;
    const isOurs = event.target === list.element || event.target === root || spare.test(event.key);
    if (isOurs && list.handleKey(event.key)) event.preventDefault();
  });
  const host = html("div", {});
  host.attachShadow({ mode: "open" }).append(html("style", {}, STYLE), root);
  parent.append(host);

  const observer = new ResizeObserver(() => {
    list.draw();
    stage?.invalidate();
  });
  for (const element of [list.element, picture]) observer.observe(element);
  list.selectFirst();
  return {
    focus: () => root.focus({ preventScroll: true }),
    dispose() {
      observer.disconnect();
      stage?.dispose();
      host.remove();
    },
  };
}

function makeToolbar(stage: Stage): HTMLElement {
  const button = (label: string, hint: string, act: () => void): HTMLButtonElement => {
    const element = html("button", { type: "button", title: hint }, label);
    element.addEventListener("click", act);
    return element;
  };
  const toggles = LAYERS.map(({ layer, label, hint }) => {
    const toggle = button(label, hint, () => toggle.setAttribute("aria-pressed", `${stage.toggle(layer)}`));
    toggle.setAttribute("aria-pressed", `${stage.layers[layer]}`);
    return toggle;
  });
  return html(
    "div",
    { class: "toolbar" },
    html("div", { role: "group", "aria-label": "Show" }, ...toggles),
    html(
      "div",
      { role: "group", "aria-label": "Zoom" },
      button("Detail", "Zoom in until the overlap or the gap can be seen", () => stage.frame("close")),
      button("Pair", "Fit the two parts", () => stage.frame("pair")),
      button("All", "Fit the whole assembly", () => stage.frame("all")),
    ),
  );
}
