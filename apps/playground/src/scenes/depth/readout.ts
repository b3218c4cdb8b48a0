import { html } from "@unclash/viewer/dom";
import { formatLength } from "../../shell/format.js";

const STATES = {
  searching: "Proving…",
  proven: "Proven to 1%",
  budget: "Out of budget",
  bounded: "Bounded",
  apart: "Apart",
  touching: "Touching",
} as const;

export type State = keyof typeof STATES;

const DIGITS = 4;

/** Rounded outward, so that the bounds as shown still hold. */
function formatBound(value: number, round: (scaled: number) => number): string {
  if (value === 0) return "0";
  const unit = 10 ** (Math.floor(Math.log10(value)) + 1 - DIGITS);
  return formatLength(round(value / unit) * unit, DIGITS);
}

/** The answer, over the picture: the length in large, and the interval that holds the truth. */
export class Readout {
  readonly #title = html("span", {});
  readonly #state = html("output", { class: "state", "aria-label": "Status", "aria-live": "off" });
  readonly #length = html("output", { class: "length", "aria-label": "Length" });
  readonly #interval = html("output", { class: "interval", "aria-label": "Interval", "aria-live": "off" });
  readonly #bar = html("div", { class: "bar" });
  readonly element: HTMLElement = html(
    "div",
    { class: "readout" },
    html("div", {}, this.#title, this.#state),
    this.#length,
    this.#bar,
    this.#interval,
  );

  showBounds(state: State, title: string, lower: number, upper: number): void {
    const most = formatBound(upper, Math.ceil);
    this.#show(state, title, most, `${formatBound(lower, Math.floor)} ≤ shortest ≤ ${most}`);
    this.#bar.style.setProperty("--share", `${(100 * lower) / upper}%`);
  }

  showFree(distance: number): void {
    this.#show(distance > 0 ? "apart" : "touching", "Distance", formatLength(distance), "Nothing overlaps");
  }

  #show(state: State, title: string, length: string, interval: string): void {
    this.element.dataset.state = state;
    // A screen reader hears the length once it is final.
    this.#length.ariaLive = state === "searching" ? "off" : "polite";
    this.#title.textContent = title;
    this.#state.textContent = STATES[state];
    this.#length.textContent = length;
    this.#interval.textContent = interval;
  }
}
