import type { TimingOptions, Work } from "./benchmark.js";

/** Results land here, so that the work is never dead code. */
export const sink: { last: unknown } = { last: undefined };

/** Of the whole process, so it includes the collector's and the compiler's threads. */
export function cpuMicroseconds(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** Reading the clock is a system call, so it is read after rounds of growing length, not after each call. */
function timePass(work: Work, microseconds: number): number {
  const start = cpuMicroseconds();
  let calls = 0;
  let elapsed = 0;
  do {
    const round = 1 + (calls >> 2);
    for (let i = 0; i < round; i++) sink.last = work();
    calls += round;
    elapsed = cpuMicroseconds() - start;
  } while (elapsed < microseconds);
  return elapsed / calls;
}

/**
 * CPU microseconds for one call of each piece of work: the best of several passes, after one to warm up. The pieces
 * take turns, so that a slow spell of the machine does not fall on one of them alone.
 */
export function timeSideBySide(
  works: readonly Work[],
  { passes = 5, passMilliseconds = 20 }: TimingOptions = {},
): number[] {
  const timeEach = (): number[] => works.map((work) => timePass(work, 1000 * passMilliseconds));
  timeEach();
  const times = Array.from({ length: passes }, timeEach);
  return works.map((_, i) => Math.min(...times.map((pass) => pass[i])));
}

/** The work of one call for each item. Divide its time by their number. */
export function overAll<Item>(items: readonly Item[], call: (item: Item) => unknown): Work {
  return (): unknown => {
    let last: unknown;
    for (let i = 0; i < items.length; i++) last = call(items[i]);
    return last;
  };
}
