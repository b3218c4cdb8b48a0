// Removes a sum from a cell. What is left is cut into convex pieces, one beyond each facet that crosses the cell.
import { greater, lesser } from "@unclash/math/assembly/vec3";
import { CELL_BYTES, Cell } from "./cell";
import { proofMargin } from "./search";
import { Slab, Sum } from "./sum";

const piece = changetype<Cell>(memory.data(CELL_BYTES, 16));

/** What share of the cell's width across a slab is within it. */
function shareIn(cell: Cell, slab: Slab): f64 {
  const extent = cell.extent(slab.axis());
  const low = -f64x2.extract_lane(extent, 0);
  const high = f64x2.extract_lane(extent, 1);
  return greater(0, lesser(high, slab.high) - greater(low, slab.low) + 1e-300) / (high - low + 1e-300);
}

/** The slab of a sum that holds the least of the cell. */
export function tightestSlab(cell: Cell, sum: Sum): Slab {
  let tightest = sum.slab(0);
  let least: f64 = Infinity;
  for (let index = 0; index < sum.slabCount; index++) {
    const share = shareIn(cell, sum.slab(index));
    if (share < least) tightest = sum.slab(index);
    least = lesser(least, share);
  }
  return tightest;
}

/** Roughly what share of the cell is in the sum, from 0 to 1. Stops early once it is known to be below `floor`. */
export function coverage(cell: Cell, sum: Sum, floor: f64): f64 {
  // The slabs are far from independent, so only the three that leave out the most are counted.
  let least: f64 = 1;
  let second: f64 = 1;
  let third: f64 = 1;
  for (let index = 0; index < sum.slabCount && least * second * third >= floor; index++) {
    const share = shareIn(cell, sum.slab(index));
    third = lesser(third, greater(second, share));
    second = lesser(second, greater(least, share));
    least = lesser(least, share);
  }
  return least * second * third;
}

/** Calls `keep` with each convex piece of the cell that is outside the sum. Uses up the cell. */
export function removeSum(cell: Cell, sum: Sum, keep: (piece: Cell) => void): void {
  const margin = proofMargin();
  let facetsDone: u64 = 0;
  while (cell.cornerCount > 0) {
    // The facet that leaves out the largest share goes first, which makes for few and plump pieces.
    let chosen = -1;
    let largest: f64 = 0;
    for (let index = 0; index < sum.slabCount; index++) {
      if (((facetsDone >> (2 * index)) & 3) === 3) continue;
      const slab = sum.slab(index);
      const extent = cell.extent(slab.axis());
      const width = f64x2.extract_lane(extent, 0) + f64x2.extract_lane(extent, 1) + 1e-300;
      for (let facet = 2 * index; facet < 2 * index + 2; facet++) {
        const beyond = facet & 1 ? f64x2.extract_lane(extent, 0) + slab.low : f64x2.extract_lane(extent, 1) - slab.high;
        // Half the margin is slack, so that facets which nearly coincide do not each shave off a piece.
        if (beyond <= -margin / 2) facetsDone |= u64(1) << facet;
        else if ((facetsDone & (u64(1) << facet)) === 0 && (beyond + margin) / width > largest) {
          largest = (beyond + margin) / width;
          chosen = facet;
        }
      }
    }
    if (chosen < 0) return;
    facetsDone |= u64(1) << chosen;
    const slab = sum.slab(chosen >> 1);
    const sign: f64 = chosen & 1 ? -1 : 1;
    const offset = (chosen & 1 ? slab.low : slab.high) - sign * margin;
    piece.copy(cell);
    piece.clip(slab.axis(), offset, -sign);
    keep(piece);
    cell.clip(slab.axis(), offset, sign);
  }
}
