import type { Backend, Penetration, Vec3 } from "@unclash/core";
import { add } from "@unclash/math";
import { Quaternion, Vector3 } from "three";
import type { SceneContext } from "../../shell/scene.js";
import type { Stage } from "../../shell/stage.js";
import { coalesce, connect, type Remote } from "../../shell/worker.js";
import { codeFor } from "./code.js";
import { Globe } from "./globe.js";
import { Picture } from "./picture.js";
import { Readout, type State } from "./readout.js";
import { Turner } from "./turner.js";
import { type Bounds, type DepthApi, type Model, type Place, type Settings, START } from "./types.js";

export interface Listeners {
  /** The pose or the models have changed, so the times are out of date. */
  onChange(): void;
  onTime(job: Backend | "turning", milliseconds: number): void;
  /** Whether there is a move to push out by. */
  onOverlap(overlaps: boolean): void;
  onGpuFailure(): void;
}

/** A proof starts only once a drag has rested this long. */
const REST_MILLISECONDS = 60;
const PUSH_SECONDS = 0.4;

/**
 * Keeps the picture in step with the moving body. Each place first gets a glance; once it rests, it gets a proof, then
 * its rays, and then a motion that may turn. The view is `aria-busy` until all that is done.
 */
export class Session {
  readonly settings: Settings = { backend: "wasm", turning: false, sliding: false };
  readonly picture: Picture;
  readonly readout: Readout = new Readout();
  readonly globe: Globe;
  readonly worker: Remote<DepthApi>;
  models: readonly Model[] = [];
  /** Where the user wants the body. It is there too, unless it is sliding. */
  wish: Place = START;
  readonly #context: SceneContext;
  readonly #stage: Stage;
  readonly #listeners: Listeners;
  readonly #turner: Turner;
  #start: Place = START;
  #place: Place = START;
  #freed: Place | undefined;
  /** Counts the questions, so that a late answer to an old one is dropped. */
  #question = 0;
  #proving: number | undefined;

  constructor(context: SceneContext, stage: Stage, listeners: Listeners) {
    this.#context = context;
    this.#stage = stage;
    this.#listeners = listeners;
    this.#turner = new Turner(context.signal);
    this.picture = new Picture(stage);
    this.globe = new Globe(stage.camera);
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.worker = connect<DepthApi, Bounds>(worker, context.signal, (bounds) => {
      if (this.#proving === this.#question) this.#showTranslation("searching", bounds);
    });
    stage.controls.addEventListener("change", () => this.globe.draw());
  }

  /** The worker must have these bodies already. */
  start(models: readonly Model[], place: Place): Promise<void> {
    [this.models, this.#start] = [models, place];
    this.picture.setModels(models);
    return this.reset();
  }

  async reset(): Promise<void> {
    if (this.models.length === 0) return;
    this.picture.frame(this.models, this.#start);
    await this.#jumpTo(this.#start);
  }

  moveTo(place: Place): void {
    if (!this.settings.sliding) return void this.#jumpTo(place);
    this.wish = place;
    this.#listeners.onChange();
    this.refresh();
  }

  /** Asks again about the same place, after a change of the settings. */
  refresh(): Promise<void> {
    this.#question++;
    this.#turner.cancel();
    this.#context.view.ariaBusy = "true";
    return this.#glance();
  }

  pushOut(): void {
    const [from, to] = [this.#place, this.#freed];
    if (!to) return;
    let share = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 0;
    let last = this.wish;
    this.#context.view.ariaBusy = "true";
    this.#stage.animate((seconds) => {
      if (this.wish !== last) return false;
      share += seconds / PUSH_SECONDS;
      last = share >= 1 ? to : between(from, to, share * (2 - share));
      this.#jumpTo(last);
      return share < 1;
    });
  }

  #jumpTo(place: Place): Promise<void> {
    this.#place = this.wish = place;
    this.picture.place(place);
    this.#listeners.onChange();
    return this.refresh();
  }

  readonly #glance = coalesce(async () => {
    if (this.models.length === 0) return;
    if (this.settings.sliding) await this.#slide();
    const [question, place, models] = [this.#question, this.#place, this.models];
    const { answer, overlap, gap } = await this.worker.call("glance", place);
    if (models !== this.models) return;
    this.#context.showCode(codeFor(place, this.settings));
    this.picture.showOverlap(overlap);
    this.picture.showRays(undefined);
    this.globe.outdate(answer.depth > 0);
    this.#listeners.onOverlap(answer.depth > 0);
    if (answer.depth > 0) this.#showTranslation("searching", answer, place);
    else {
      this.#freed = undefined;
      this.picture.showGap(gap && [gap.pointA, gap.pointB]);
      this.readout.showFree(gap?.distance ?? 0);
    }
    setTimeout(() => this.#settle(question, answer), REST_MILLISECONDS);
  });

  async #slide(): Promise<void> {
    const [from, wish] = [this.#place, this.wish];
    const position: Vec3 = await this.worker.call("slide", { ...wish, position: from.position }, wish.position);
    if (from !== this.#place) return;
    this.#place = { ...wish, position };
    if (wish === this.wish) this.wish = this.#place;
    this.picture.place(this.#place);
  }

  async #settle(question: number, glanced: Penetration): Promise<void> {
    const isCurrent = (): boolean => question === this.#question;
    if (!isCurrent()) return;
    try {
      if (glanced.depth > 0) await this.#prove(isCurrent);
    } finally {
      if (isCurrent()) this.#context.view.ariaBusy = "false";
    }
  }

  async #prove(isCurrent: () => boolean): Promise<void> {
    const { backend, turning } = this.settings;
    const place = this.#place;
    this.#proving = this.#question;
    const proof = await this.worker.call("prove", place, backend).catch((error: Error) => {
      if (backend === "wasm") throw error;
      this.#context.complain(`WebGPU failed, so this runs on WASM. ${error.message}`);
      this.#listeners.onGpuFailure();
    });
    if (!proof || !isCurrent()) return;
    const { answer, milliseconds } = proof;
    this.#showTranslation(turning ? "searching" : answer.status === "proven" ? "proven" : "budget", answer);
    this.#listeners.onTime(answer.backend, milliseconds);
    if (answer.backend !== backend) this.#context.say("Two convex bodies need no search, so they run on WASM.");

    const shooting = this.worker.call("shootRays", place).then((rays) => {
      if (!rays || !isCurrent()) return;
      this.globe.show(rays, answer.translation);
      this.picture.showRays(rays);
    });
    await Promise.all([shooting, turning && this.#turn(place)]);
  }

  async #turn(place: Place): Promise<void> {
    const { answer, milliseconds } = await this.#turner.solve(this.models, place);
    this.#freed = { position: answer.pose.position, rotation: answer.pose.rotation };
    this.picture.showScrew(answer.motion, this.#freed);
    this.readout.showBounds(answer.status, "Depth with rotation", answer.lower, answer.upper);
    this.#listeners.onTime("turning", milliseconds);
  }

  #showTranslation(state: State, { lower, depth, translation }: Bounds, place: Place = this.#place): void {
    this.#freed = { ...place, position: add(place.position, translation) };
    this.picture.showTranslation(translation, this.#freed);
    // A translation bounds a motion that may turn only from above.
    if (this.settings.turning) this.readout.showBounds(state, "Depth with rotation", 0, depth);
    else this.readout.showBounds(state, "Penetration depth", lower, depth);
  }
}

function between(from: Place, to: Place, share: number): Place {
  const [start, end] = [from, to].map(({ rotation }) => new Quaternion(...rotation).normalize());
  return {
    position: new Vector3(...from.position).lerp(new Vector3(...to.position), share).toArray(),
    rotation: start.slerp(end, share).toArray(),
  };
}
