// The panel's controls. All are native inputs with labels, so the keyboard and screen readers work unaided.
import { html } from "@unclash/viewer/dom";

export interface Control<Value> {
  readonly element: HTMLElement;
  /** Shows a value, without calling the control's listener. */
  set(value: Value): void;
}

export interface SliderRange {
  readonly min: number;
  readonly max: number;
  readonly step?: number;
  readonly value: number;
  readonly format?: (value: number) => string;
}

type Item = HTMLElement | { readonly element: HTMLElement };
export type Corner = "top-left" | "top-right" | "bottom-left" | "bottom-right";

let idCount = 0;
const nextId = (): string => `control-${idCount++}`;
const elementsOf = (items: Item[]): HTMLElement[] => items.map((item) => ("element" in item ? item.element : item));

export function group(title: string, ...items: Item[]): HTMLElement {
  return html("section", { class: "group" }, html("h2", {}, title), ...elementsOf(items));
}

/** Side by side, in equal shares. */
export function row(...items: Item[]): HTMLElement {
  return html("div", { class: "row" }, ...elementsOf(items));
}

/** For the view: floats over the picture, and lets the pointer through. */
export function overlay(corner: Corner, ...items: Item[]): HTMLElement {
  return html("div", { class: `overlay ${corner}` }, ...elementsOf(items));
}

export function note(text: string = ""): HTMLElement {
  return html("p", { class: "note" }, text);
}

export function button(label: string, onClick: () => unknown, kind: "plain" | "primary" = "plain"): HTMLButtonElement {
  const element = html("button", { type: "button", class: kind }, label);
  element.addEventListener("click", () => onClick());
  return element;
}

/** The keyboard's and the phone's way to drop a file. */
export function fileButton(label: string, onFile: (file: File) => unknown): HTMLButtonElement {
  return button(label, () => {
    const input = html("input", { type: "file" });
    input.addEventListener("change", () => input.files?.[0] && onFile(input.files[0]));
    input.click();
  });
}

export function toggle(label: string, checked: boolean, onChange: (checked: boolean) => unknown): Control<boolean> {
  const input = Object.assign(html("input", { type: "checkbox", role: "switch" }), { checked });
  input.addEventListener("change", () => onChange(input.checked));
  return {
    element: html("label", { class: "toggle" }, label, input),
    set: (on) => Object.assign(input, { checked: on }),
  };
}

/** Radio buttons in one bar. `choices` maps each value to its label. */
export function segments<Value extends string>(
  label: string,
  choices: Record<Value, string>,
  chosen: NoInfer<Value>,
  onChange: (value: Value) => unknown,
): Control<Value> & { disable(value: Value): void } {
  const element = html("div", { class: "segments", role: "radiogroup", "aria-label": label });
  const name = nextId();
  const inputs = {} as Record<Value, HTMLInputElement>;
  for (const value of Object.keys(choices) as Value[]) {
    inputs[value] = Object.assign(html("input", { type: "radio", name }), { checked: value === chosen });
    inputs[value].addEventListener("change", () => onChange(value));
    element.append(html("label", {}, inputs[value], choices[value]));
  }
  return {
    element,
    set: (value) => Object.assign(inputs[value], { checked: true }),
    disable: (value) => Object.assign(inputs[value], { disabled: true }),
  };
}

export function select<Value extends string>(
  label: string,
  choices: Record<Value, string>,
  chosen: NoInfer<Value>,
  onChange: (value: Value) => unknown,
): Control<Value> & { readonly input: HTMLSelectElement } {
  const options = Object.entries<string>(choices).map(([value, text]) => html("option", { value }, text));
  const input = Object.assign(html("select", { id: nextId() }, ...options), { value: chosen as string });
  input.addEventListener("change", () => onChange(input.value as Value));
  const element = html("div", { class: "field" }, html("label", { for: input.id }, label), input);
  return { element, input, set: (value) => Object.assign(input, { value }) };
}

export function slider(
  label: string,
  { min, max, step = 1, value, format = String }: SliderRange,
  onInput: (value: number) => unknown,
): Control<number> & { readonly input: HTMLInputElement } {
  const input = html("input", { type: "range", id: nextId(), min: `${min}`, max: `${max}`, step: `${step}` });
  const output = html("output", { "aria-hidden": "true" });
  const set = (shown: number): void => {
    input.valueAsNumber = shown;
    output.textContent = input.ariaValueText = format(shown);
  };
  input.addEventListener("input", () => {
    set(input.valueAsNumber);
    onInput(input.valueAsNumber);
  });
  set(value);
  return {
    element: html("div", { class: "slider" }, html("label", { for: input.id }, label), output, input),
    input,
    set,
  };
}

/** A labelled value. It may change every frame, so screen readers are not told of each change. */
export function figure(label: string): Control<string> {
  const output = html("output", { id: nextId(), "aria-live": "off" }, "–");
  const element = html("div", { class: "figure" }, html("label", { for: output.id }, label), output);
  return { element, set: (text) => output.textContent !== text && output.replaceChildren(text) };
}

/** `background` is a CSS colour or gradient. */
export function swatch(background: string): HTMLElement {
  return html("span", { class: "swatch", style: `background: ${background}` });
}

/** `entries` maps each label to its colour. */
export function legend(entries: Record<string, string>): HTMLElement {
  const items = Object.entries(entries).map(([label, color]) => html("li", {}, swatch(color), label));
  return html("ul", { class: "legend" }, ...items);
}
