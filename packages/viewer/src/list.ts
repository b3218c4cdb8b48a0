import type { Clash } from "@unclash/core";
import { html, svg } from "./dom.js";
import { outline, type Row, SECTIONS } from "./outline.js";
import { ROW_HEIGHT } from "./style.js";
import { FLAGS, formatLength, sizeOf } from "./wording.js";

/** Rows that are made beyond those in sight, on either side. */
const SPARE_ROWS = 10;

/** The clashes as a tree that folds. Only the rows in sight are in the page, so there may be any number. */
export class ClashList {
  readonly element: HTMLElement = html("div", { class: "list", role: "tree", tabindex: "0", "aria-label": "Clashes" });
  private readonly sheet = html("div", { class: "sheet", role: "none" });
  private readonly clashes: readonly Clash[];
  private readonly onSelect: (clash: Clash) => void;
  private readonly open = new Set<string>(["overlap", "near"]);
  private filter = "";
  private rows: Row[] = [];
  private currentKey = "";

  constructor(clashes: readonly Clash[], onSelect: (clash: Clash) => void) {
    this.clashes = clashes;
    this.onSelect = onSelect;
    this.element.append(this.sheet);
    this.element.addEventListener("scroll", () => this.draw());
    this.refresh();
  }

  selectFirst(): void {
    const first = this.rows.findIndex((row) => row.clash);
    if (first >= 0) this.moveTo(first);
  }

  setFilter(filter: string): void {
    this.filter = filter;
    this.element.scrollTop = 0;
    this.refresh();
  }

  /** False for a key that means nothing here. */
  handleKey(key: string): boolean {
    const { rows } = this;
    const at = rows.findIndex((row) => row.key === this.currentKey);
    const row = rows[at] as Row | undefined;
    const page = Math.max(1, Math.floor(this.element.clientHeight / ROW_HEIGHT) - 1);
    const targets: Record<string, number | undefined> = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      PageDown: at + page,
      PageUp: at - page,
      Home: 0,
      End: rows.length - 1,
    };
    const target = targets[key];
    if (target !== undefined) this.moveTo(Math.max(0, Math.min(rows.length - 1, target)));
    else if (!row) return false;
    else if (key === "ArrowRight") this.fold(row, true);
    else if (key === "ArrowLeft" && row.isOpen) this.fold(row, false);
    else if (key === "ArrowLeft") this.moveTo(rows.findLastIndex(({ level }, i) => i < at && level < row.level));
    else if (key === "Enter" || key === " ") this.fold(row, !row.isOpen);
    else return false;
    return true;
  }

  draw(): void {
    const { rows, element } = this;
    const first = Math.max(0, Math.floor(element.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const shown = rows.slice(first, first + Math.ceil(element.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
    this.sheet.replaceChildren(...shown.map((row, i) => this.makeRow(row, first + i)));
    if (rows.length === 0)
      this.sheet.append(html("p", { class: "empty" }, this.filter ? "No part has that name." : "Nothing to list."));
    element.setAttribute("aria-activedescendant", this.currentKey);
  }

  private refresh(): void {
    this.rows = outline(this.clashes, this.filter, this.open);
    this.sheet.style.height = `${this.rows.length * ROW_HEIGHT}px`;
    this.draw();
  }

  private moveTo(index: number): void {
    const row = this.rows[index];
    if (!row) return;
    this.currentKey = row.key;
    const { element } = this;
    const top = index * ROW_HEIGHT;
    element.scrollTop = Math.min(
      top,
      Math.max(element.scrollTop, top + ROW_HEIGHT - (element.clientHeight || Infinity)),
    );
    this.draw();
    if (row.clash) this.onSelect(row.clash);
  }

  private fold(row: Row, isOpen: boolean): void {
    if (row.isOpen === undefined) return;
    if (isOpen) this.open.add(row.key);
    else this.open.delete(row.key);
    this.refresh();
  }

  private makeRow(row: Row, index: number): HTMLElement {
    const { key, level, section, isOpen, clash } = row;
    const handle = html(
      "span",
      { class: "handle" },
      isOpen !== undefined && svg("svg", { viewBox: "0 0 12 12" }, svg("path", { d: "M4 2l4 4-4 4" })),
    );
    const element = html(
      "div",
      {
        id: key,
        class: `row ${section}`,
        role: "treeitem",
        "aria-level": `${level}`,
        "aria-selected": `${key === this.currentKey}`,
      },
      handle,
      ...(clash ? describeClash(row, clash) : describeSection(row)),
    );
    if (isOpen !== undefined) element.setAttribute("aria-expanded", `${isOpen}`);
    element.style.top = `${index * ROW_HEIGHT}px`;
    element.addEventListener("click", (event) => {
      const wantsFold = !clash || key === this.currentKey || handle.contains(event.target as Node);
      this.moveTo(index);
      if (wantsFold) this.fold(row, !isOpen);
    });
    return element;
  }
}

function describeSection({ section, count, isOpen }: Row): HTMLElement[] {
  const { title, column } = SECTIONS[section];
  return [
    html("span", { class: "heading" }, title, " ", html("span", { class: "count" }, count.toLocaleString("en"))),
    html("span", { class: "column" }, isOpen && column),
  ];
}

function describeClash({ count, flags }: Row, clash: Clash): HTMLElement[] {
  const warnings = flags.map((flag) => FLAGS[flag]).filter((flag) => flag?.isWarning);
  return [
    html(
      "span",
      { class: "names" },
      html("bdi", { title: clash.idA }, clash.a),
      html("bdi", { title: clash.idB }, clash.b),
    ),
    html(
      "span",
      { class: "figures" },
      html(
        "span",
        { class: "size" },
        count > 1 && html("span", { class: "count", title: "Repeats of one pair of parts" }, `×${count}`),
        clash.kind !== "touch" && formatLength(sizeOf(clash)),
      ),
      warnings.length > 0 && html("span", { class: "tag warning" }, warnings.map(({ label }) => label).join(", ")),
    ),
  ];
}
