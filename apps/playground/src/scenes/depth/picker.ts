import { html } from "@unclash/viewer/dom";
import { fileButton, group, note, select, swatch } from "../../shell/controls.js";
import { formatCount } from "../../shell/format.js";
import type { SceneContext } from "../../shell/scene.js";
import { COLORS } from "../../shell/stage.js";
import type { Session } from "./session.js";
import { USUAL_RADIUS } from "./types.js";

type Source = string | File;

const MODELS: Record<string, string> = {
  knot: "Knot",
  ring: "Ring",
  spoon: "Spoon",
  cup: "Cup",
  pebble: "Pebble",
  spool: "Spool",
  block: "Block",
};
const SLOTS = [
  { label: "Moving", color: COLORS.a },
  { label: "Fixed", color: COLORS.b },
];

/** Chooses the two models. A choice that fails leaves both as they were. */
export class Picker {
  readonly element: HTMLElement;
  readonly #context: SceneContext;
  readonly #session: Session;
  readonly #summary = note();
  readonly #lists: HTMLSelectElement[] = [];
  /** Each file that has loaded stays in both lists, under its index here. */
  readonly #files: File[] = [];
  #sources: Source[] = ["knot", "ring"];
  #queue: Promise<void> = Promise.resolve();

  constructor(context: SceneContext, session: Session) {
    this.#context = context;
    this.#session = session;
    const slots = SLOTS.map(({ label, color }, slot) => {
      const choose = (source: Source): Promise<void> => this.choose(slot === 0 ? [source] : [undefined, source]);
      const list = select(label, MODELS, this.#sources[slot] as string, (value) =>
        choose(this.#files[Number(value)] ?? value),
      );
      list.element.querySelector("label")?.prepend(swatch(color));
      this.#lists.push(list.input);
      const open = Object.assign(fileButton("Open…", choose), {
        ariaLabel: `Open a file as the ${label.toLowerCase()} body`,
      });
      return html("div", { class: "slot" }, list.element, open);
    });
    this.element = group("Models", ...slots, this.#summary);
    context.onFiles(async (files) => {
      // A second file joins the first, rather than replacing it.
      const joins = files.length === 1 && this.#sources[0] instanceof File && !(this.#sources[1] instanceof File);
      const loading = this.choose(joins ? [undefined, files[0]] : files.slice(0, 2));
      if (files.length > 2) context.say("Depth takes two files, so these are the first two.");
      await loading;
    });
  }

  /** Undefined keeps a slot's model. */
  choose(changes: readonly (Source | undefined)[]): Promise<void> {
    this.#context.clearMessage();
    this.#queue = this.#queue.then(async () => {
      const summary = this.#summary.textContent;
      this.#summary.textContent = "Loading…";
      try {
        await this.#load(this.#sources.map((source, slot) => changes[slot] ?? source));
      } catch (error) {
        const names = changes.flatMap((change) => (change instanceof File ? [change.name] : []));
        const { message } = error as Error;
        this.#context.complain(
          names.length === 0 || names.some((name) => message.includes(name))
            ? message
            : `${names.join(", ")}: ${message}`,
        );
        this.#summary.textContent = summary;
      }
      for (const [slot, source] of this.#sources.entries()) {
        this.#lists[slot].value = source instanceof File ? `${this.#files.indexOf(source)}` : source;
      }
    });
    return this.#queue;
  }

  async #load(sources: Source[]): Promise<void> {
    const { worker, models: old } = this.#session;
    const read = await Promise.all(
      sources.map((source, slot) => {
        if (!(source instanceof File)) return undefined;
        return source === this.#sources[slot] ? old[slot] : worker.call("read", source, 0);
      }),
    );
    // Files keep their units, and a generated model takes its partner's size.
    const radius = (read[0] ?? read[1])?.radius || USUAL_RADIUS;
    const models = await Promise.all(sources.map((source, slot) => read[slot] ?? worker.call("read", source, radius)));
    const { start, isOpen } = await worker.call("setBodies", models[0], models[1]);
    this.#sources = sources;
    for (const source of sources) {
      if (!(source instanceof File) || this.#files.includes(source)) continue;
      for (const list of this.#lists) list.append(html("option", { value: `${this.#files.length}` }, source.name));
      this.#files.push(source);
    }
    const counts = models.map(({ mesh }) => formatCount(mesh.indices.length / 3)).join(" and ");
    this.#summary.textContent = `${counts} triangles. ${isOpen ? "An open mesh counts as a surface, with no inside." : "Or drop your own."}`;
    await this.#session.start(models, start);
  }
}
