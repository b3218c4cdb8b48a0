// A plan is a tree's shape without its geometry: for each node in depth-first order, one u32 for each slot.
// A slot holds 0 when empty, 2n for node n, and 2t + 1 for the caller's triangle t.
import { ITEM_BYTES, itemTriangle, partitionAt, widestAxis } from "./items";
import { MAX_DEPTH } from "./tree";

/**
 * Reorders the items from `first` up to `end`, which are more than `degree`, into 2 to `degree` runs that are not
 * empty. Writes the address at which each run ends to `ends`, and returns the number of runs.
 */
export type Splitter = (first: usize, end: usize, degree: i32, ends: usize) => i32;

const MAX_DEGREE = 16;

/** From this depth on, runs are equal. Halving the most triangles allowed takes 24 more levels. */
const EVEN_FROM_DEPTH = MAX_DEPTH - 26;

const endsByDepth = memory.data(4 * MAX_DEGREE * MAX_DEPTH, 4);
let plan: usize = 0;
let nodeCount: u32 = 0;

/** No more runs than it takes to end in full nodes. @inline */
export function runsFor(count: u32, degree: i32): u32 {
  return min<u32>(degree, (count + degree - 1) / degree);
}

/** Equal runs along the one axis of widest spread. */
export function splitEvenly(first: usize, end: usize, degree: i32, ends: usize): i32 {
  const axis = widestAxis(first, end);
  const count = u32(end - first) / ITEM_BYTES;
  const runs = runsFor(count, degree);
  let start = first;
  for (let run: u32 = 0; run < runs; run++) {
    const stop = first + ITEM_BYTES * ((count * (run + 1)) / runs);
    if (stop < end) partitionAt(start, stop, end, axis);
    store<usize>(ends + 4 * run, stop);
    start = stop;
  }
  return runs;
}

function planNode(first: usize, end: usize, degree: i32, depth: i32, split: Splitter): u32 {
  const node = nodeCount++;
  const slots = plan + 4 * degree * node;
  const ends = endsByDepth + 4 * MAX_DEGREE * depth;
  let runs = i32((end - first) / ITEM_BYTES);
  if (runs <= degree) for (let run = 0; run < runs; run++) store<usize>(ends + 4 * run, first + ITEM_BYTES * (run + 1));
  else runs = depth < EVEN_FROM_DEPTH ? split(first, end, degree, ends) : splitEvenly(first, end, degree, ends);

  let start = first;
  for (let run = 0; run < runs; run++) {
    const stop = load<usize>(ends + 4 * run);
    const single = stop - start === ITEM_BYTES;
    store<u32>(
      slots + 4 * run,
      single ? 2 * itemTriangle(start) + 1 : 2 * planNode(start, stop, degree, depth + 1, split),
    );
    start = stop;
  }
  for (let run = runs; run < degree; run++) store<u32>(slots + 4 * run, 0);
  return node;
}

/** Writes a plan for `count` items to `out`, which needs room for `count` nodes. Returns the number of nodes. */
export function planTree(out: usize, items: usize, count: u32, degree: i32, split: Splitter): u32 {
  plan = out;
  nodeCount = 0;
  planNode(items, items + ITEM_BYTES * count, degree, 0, split);
  return nodeCount;
}
