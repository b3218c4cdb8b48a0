// Runs a search in short slices, so that a page stays responsive and the caller can watch it or stop it.
import { checkCallback, refuseOption } from "@unclash/math/internal";
import { checkOptions, OPTION_NAMES, type PenetrationOptions, type Settings } from "./options.js";
import type { DepthSearch, PenetrationBounds } from "./search.js";

export interface AsyncPenetrationOptions extends PenetrationOptions {
  /** Aborting does not reject: the call resolves with the status "budget" and the best bounds so far. */
  readonly signal?: AbortSignal;
  /** Called with the best bounds so far, every few milliseconds while the search runs. */
  readonly onProgress?: (bounds: PenetrationBounds) => void;
}

const SLICE_MS = 8;
/** Between two looks at the clock. */
const SLICE_STEPS = 128;

export function checkAsyncOptions(options: AsyncPenetrationOptions | undefined): Settings {
  const settings = checkOptions(options, [...OPTION_NAMES, "signal", "onProgress"]);
  const { signal, onProgress } = options ?? {};
  if (signal !== undefined && typeof signal?.aborted !== "boolean") refuseOption("signal", "an AbortSignal", signal);
  checkCallback("onProgress", onProgress);
  return settings;
}

/** Lets timers and input events run. A message, unlike a timer, is not delayed in a browser. */
export function nextTurn(): Promise<void> {
  const { setImmediate } = globalThis as { setImmediate?: (callback: () => void) => void };
  return new Promise((resolve: () => void): void => {
    if (setImmediate) setImmediate(resolve);
    else {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = (): void => {
        port1.close();
        resolve();
      };
      port2.postMessage(undefined);
    }
  });
}

/** Advances a search until it has a final status or is aborted. Where the slices fall does not change its answer. */
export async function finishInSlices(
  search: DepthSearch,
  { signal, onProgress }: AsyncPenetrationOptions = {},
): Promise<void> {
  const isRunning = (): boolean => search.status === "running" && !signal?.aborted;
  while (isRunning()) {
    const pause = performance.now() + SLICE_MS;
    do search.advance(SLICE_STEPS);
    while (search.status === "running" && performance.now() < pause);
    if (search.status !== "running") return;
    onProgress?.(structuredClone(search.bounds));
    await nextTurn();
  }
}
