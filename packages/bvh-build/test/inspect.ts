// Reads a tree straight from the memory, by the layout that assembly/tree.ts describes.
import { heap } from "@unclash/wasm";
import { Tree } from "../src/index.js";

// biome-ignore format: one line for each kind of axis
const DIRECTIONS = [
  [1, 0, 0], [0, 1, 0], [0, 0, 1],
  [1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1],
  [1, 1, 0], [1, -1, 0], [1, 0, 1], [1, 0, -1], [0, 1, 1], [0, 1, -1],
].flatMap((axis) => [1, -1].map((sign) => axis.map((x) => (sign * x) / Math.hypot(...axis))));

/** The triangles at the leaves, the depth, and the least and most by which a support exceeds its content. */
export function inspectTree(tree) {
  const base = Tree.addressOf(tree);
  const word = (offset) => heap.u32[(base + offset) / 4];
  const point = (offset) => heap.f64.subarray((base + offset) / 8, (base + offset) / 8 + 3);
  const centre = point(72);
  const found = { triangles: [], depth: 0, leastSpare: Infinity, mostSpare: 0 };

  function visit(slot, depth) {
    const link = word(slot + 16 * DIRECTIONS.length);
    let reaches = DIRECTIONS.map(() => -Infinity);
    if (link === 0) return reaches;
    found.depth = Math.max(found.depth, depth);
    if (link & 1) {
      found.triangles.push(word(link - 1 + 12) % 2 ** 27);
      const corners = [0, 4, 8].map((at) => point(word(32) + 24 * word(link - 1 + at)).map((x, k) => x - centre[k]));
      reaches = DIRECTIONS.map(([x, y, z]) => Math.max(...corners.map((p) => x * p[0] + y * p[1] + z * p[2])));
    } else {
      for (const lane of [0, 4, 8, 12]) reaches = visit(link + lane, depth + 1).map((x, k) => Math.max(x, reaches[k]));
    }
    for (const [k, reach] of reaches.entries()) {
      const spare = heap.f32[(base + slot) / 4 + 4 * k] - reach;
      found.leastSpare = Math.min(found.leastSpare, spare);
      found.mostSpare = Math.max(found.mostSpare, spare);
    }
    return reaches;
  }
  visit(128, 0);
  return found;
}
