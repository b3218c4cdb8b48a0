import { connect, type Remote } from "../../shell/worker.js";
import type { Model, Place, TurnApi } from "./types.js";

/** Asks for generalized depth. The worker is kept between answers, and ended to drop a question. */
export class Turner {
  readonly #signal: AbortSignal;
  #worker: { remote: Remote<TurnApi>; models: readonly Model[]; isBusy: boolean } | undefined;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  /** Never settles if it is cancelled. */
  async solve(models: readonly Model[], place: Place): Promise<ReturnType<TurnApi["solve"]>> {
    if (this.#worker?.isBusy || this.#worker?.models !== models) this.#end();
    const isNew = !this.#worker;
    this.#worker ??= {
      remote: connect(new Worker(new URL("./turn-worker.ts", import.meta.url), { type: "module" }), this.#signal),
      models,
      isBusy: false,
    };
    const worker = this.#worker;
    worker.isBusy = true;
    if (isNew) await worker.remote.call("setBodies", models[0].mesh, models[1].mesh);
    const result = await worker.remote.call("solve", place);
    worker.isBusy = false;
    return result;
  }

  cancel(): void {
    if (this.#worker?.isBusy) this.#end();
  }

  #end(): void {
    this.#worker?.remote.stop();
    this.#worker = undefined;
  }
}
