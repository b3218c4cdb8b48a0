import { isSliver, joinByCells } from "./cells.js";
import type { Patches } from "./patches.js";
import type { Mesh } from "./types.js";
import type { Knot } from "./windings.js";

/** Rounds of `simplify`. What they leave is settled by geometry, so this bounds the time and drops nothing. */
const MAX_ROUNDS = 8;

/**
 * Decides which patches continue each other at the edges that have more than two uses. Afterwards each group is either
 * marked as a surface or has no boundary. Returns the knots that geometry had to settle.
 */
export function resolveJunctions(mesh: Mesh, junctions: number[][], patches: Patches, unit: number): Knot[] {
  let left = junctions;
  for (let round = 0, before = -1; round < MAX_ROUNDS; round++) {
    left = left.map((uses: number[]): number[] => simplify(uses, patches)).filter((uses: number[]) => uses.length > 0);
    const useCount = left.reduce((sum: number, uses: number[]): number => sum + uses.length, 0);
    if (useCount === before) break;
    before = useCount;
  }
  if (left.length === 0 || patches.attempt((): boolean => joinByOrder(left, patches))) return [];
  return joinByCells(mesh, left, patches, unit);
}

/** Makes the choices at one edge that are forced, and returns the uses that are still in doubt. */
function simplify(uses: number[], patches: Patches): number[] {
  const left: number[] = [];
  const sorted = uses
    .filter((use: number): boolean => !patches.isSurface[patches.groupAt(use)])
    .sort((a: number, b: number): number => patches.groupAt(a) - patches.groupAt(b));
  for (const use of sorted) {
    // A group that passes the edge both ways closes on itself there.
    const last = left.at(-1) ?? use;
    if (patches.groupAt(last) === patches.groupAt(use) && patches.directionAt(last) !== patches.directionAt(use)) {
      left.pop();
    } else left.push(use);
  }
  if (left.length === 1) patches.isSurface[patches.groupAt(left[0])] = true;
  if (left.length === 2) patches.joinAcross(left[0], left[1]);
  return left.length > 2 ? left : [];
}

/**
 * Files list one body after another, so pairing the uses of each edge in the caller's order recovers the bodies, however
 * they cross and are wound. Returns whether it did: whether each group is an unbroken run of triangles with a volume.
 */
function joinByOrder(junctions: number[][], patches: Patches): boolean {
  for (const uses of junctions) {
    if (uses.length % 2 === 1) return false;
    uses.sort((a: number, b: number): number => a - b);
    for (let i = 0; i < uses.length; i += 2) patches.joinAcross(uses[i], uses[i + 1]);
  }
  const totals = patches.groupMeasures();
  const isAwaited = new Uint8Array(totals.length);
  for (const uses of junctions) {
    for (let i = 0; i < uses.length; i += 2) {
      const group = patches.groupAt(uses[i]);
      if (patches.isSurface[group] || isSliver(totals[group])) return false;
      if (i > 0 && group === patches.groupAt(uses[i - 1])) return false;
      isAwaited[group] = 1;
    }
  }
  // A group is named by its first patch, so runs that do not interleave come in rising order.
  let current = 0;
  for (const patch of patches.patchOf) {
    const group = patches.groupOf(patch);
    if (!isAwaited[group]) continue;
    if (group < current) return false;
    current = group;
  }
  return true;
}
