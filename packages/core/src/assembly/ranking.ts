import { compareTexts } from "./instances.js";
import type { Clash, ClashKind } from "./types.js";

export const KINDS: readonly ClashKind[] = ["overlap", "touch", "near"];

/** Interference is only found to 80%, so true repeats may differ by nearly this factor. */
const REPEAT_SPREAD = 1.3;

function compareClashes(first: Clash, second: Clash): number {
  return (
    KINDS.indexOf(first.kind) - KINDS.indexOf(second.kind) ||
    second.interference - first.interference ||
    first.distance - second.distance ||
    compareTexts(first.idA, second.idA) ||
    compareTexts(first.idB, second.idB)
  );
}

function isRepeat(clash: Clash, worst: Clash): boolean {
  if (clash.kind === "near") return clash.distance <= REPEAT_SPREAD * worst.distance;
  return clash.kind === "touch" || REPEAT_SPREAD * clash.interference >= worst.interference;
}

/** Sorts the clashes in place, worst first, and numbers their groups. */
export function rank(clashes: Clash[]): Clash[] {
  const leaders = new Map<string, Clash>();
  let groupCount = 0;
  for (const clash of clashes.sort(compareClashes)) {
    const { kind, designA, designB, flags } = clash;
    const standing = (["accepted", "worse", "undecided"] as const).filter((flag): boolean => flags.includes(flag));
    const key = [kind, Math.min(designA, designB), Math.max(designA, designB), ...standing].join();
    const leader = leaders.get(key);
    if (leader && isRepeat(clash, leader)) {
      clash.group = leader.group;
    } else {
      clash.group = groupCount++;
      leaders.set(key, clash);
    }
  }
  return clashes;
}
