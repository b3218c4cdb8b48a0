import { html } from "@unclash/viewer/dom";
import "../styles/headline.css";

export type Tone = "good" | "bad" | "warn" | "plain";

export interface Headline {
  readonly element: HTMLElement;
  set(value: string, detail: string, tone?: Tone): void;
  /** Dims the last answer, or if there are words, shows those under it, until the next `set`. */
  wait(detail?: string): void;
}

/** A scene's answer in large type, for an overlay. */
export function headline(label: string): Headline {
  const output = html("output", { "aria-label": label, "aria-live": "off" }, "–");
  const small = html("p", {});
  const element = html("div", { class: "headline" }, output, small);
  return {
    element,
    set(value, detail, tone = "plain") {
      output.textContent = value;
      small.textContent = detail;
      element.dataset.tone = tone;
      element.ariaBusy = null;
    },
    wait(detail) {
      if (detail) small.textContent = detail;
      element.ariaBusy = "true";
    },
  };
}
