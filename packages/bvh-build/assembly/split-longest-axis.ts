// The extended longest-axis split. The plain one, with one axis for all runs, is `splitEvenly`.
import { ITEM_BYTES, partitionAt, widestAxis } from "./items";
import { runsFor } from "./plan";

function halve(first: usize, end: usize, runs: u32, ends: usize): void {
  if (runs === 1) {
    store<usize>(ends, end);
    return;
  }
  const leftRuns = runs / 2;
  const middle = first + ITEM_BYTES * (((u32(end - first) / ITEM_BYTES) * leftRuns) / runs);
  partitionAt(first, middle, end, widestAxis(first, end));
  halve(first, middle, leftRuns, ends);
  halve(middle, end, runs - leftRuns, ends + 4 * leftRuns);
}

/** Equal runs, by halving along the axis of widest spread, which is chosen again for each half. */
export function splitByHalving(first: usize, end: usize, degree: i32, ends: usize): i32 {
  const runs = runsFor(u32(end - first) / ITEM_BYTES, degree);
  halve(first, end, runs, ends);
  return runs;
}
