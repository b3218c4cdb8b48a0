import { nextTurn } from "@unclash/pd-gpu/internal";

const SLICE_MS = 12;

/** Tells a long loop when to let timers, messages and input events run. */
export interface Pacer {
  isDue(): boolean;
  pause(): Promise<void>;
}

export function createPacer(): Pacer {
  let due = performance.now() + SLICE_MS;
  return {
    isDue: (): boolean => performance.now() >= due,
    async pause(): Promise<void> {
      await nextTurn();
      due = performance.now() + SLICE_MS;
    },
  };
}
