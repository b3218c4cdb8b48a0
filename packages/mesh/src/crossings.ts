// Closed bodies that share edges and pass through each other, with neither order nor winding to tell them apart. Turned
// outward, their walls have no boundary, and no line leaves more bodies than it has entered. Of the ways to turn them
// that keep both rules, the one that encloses the most is their union.
import { SignSearch } from "./sign-search.js";
import type { Passage } from "./soundings.js";

/** A group's use of an edge. With `direction` 1 it runs from the edge's lower vertex to its higher one. */
export interface Use {
  group: number;
  direction: number;
}

/** For each group, 1 if its front faces out of its body, or else -1. */
export type Facing = (group: number) => number;

/** Whether walls that face so are those of bodies and their cavities, as far as the lines show. */
export function isPlausible(lines: Passage[][], facing: Facing): boolean {
  return lines.every((line: Passage[]): boolean => {
    // A cavity that is flush with a wall has nothing on either side there. Two such walls in a row are a lost body's.
    let [depth, before, emptyWalls] = [0, 0, 0];
    return line.every(({ group, step, isBeforeGap }: Passage, i: number): boolean => {
      depth += step * facing(group);
      if (!isBeforeGap && i + 1 < line.length) return true;
      emptyWalls = depth === 0 && before === 0 ? emptyWalls + 1 : 0;
      before = depth;
      return depth >= 0 && emptyWalls < 2;
    });
  });
}

/**
 * Turns the groups around some edges so that they enclose the most that it finds within `steps`, starting from a `guess`.
 * Returns undefined if it finds no way to keep the rules.
 */
export function faceOutward(edges: Use[][], lines: Passage[][], guess: Facing, steps: number): Facing | undefined {
  const variables = new Map<number, number>();
  for (const uses of edges) {
    if (uses.length % 2 === 1) return undefined;
    for (const { group } of uses) variables.set(group, variables.get(group) ?? variables.size);
  }
  const addTo = (terms: Map<number, number>, group: number, weight: number): void => {
    const variable = variables.get(group) ?? 0;
    terms.set(variable, (terms.get(variable) ?? 0) + weight);
    if (terms.get(variable) === 0) terms.delete(variable);
  };

  // Behind an odd number of walls, a gap is in some body. Each other gap has a variable that is 1 only if it is too.
  const preferred = [...variables.keys()].map(guess);
  const depths = new Map<string, { terms: Map<number, number>; isEven: boolean }>();
  for (const line of lines) {
    const terms = new Map<number, number>();
    for (const [i, { group, step, isBeforeGap }] of line.entries()) {
      addTo(terms, group, step);
      if (!isBeforeGap || terms.size === 0 || steps < 0) continue;
      depths.set([...terms].join(), { terms: new Map(terms), isEven: i % 2 === 1 });
      steps -= 10 * terms.size;
    }
  }
  for (const { terms, isEven } of depths.values()) if (isEven) terms.set(preferred.push(1) - 1, -1);
  const search = new SignSearch(preferred, variables.size, steps);
  for (const { terms } of depths.values()) search.require(terms, 1);
  for (const uses of edges) {
    for (const sign of [1, -1]) {
      const terms = new Map<number, number>();
      for (const { group, direction } of uses) addTo(terms, group, sign * direction);
      search.require(terms, 0);
    }
  }

  if (!search.solve()) return undefined;
  for (let gap = variables.size; gap < preferred.length; gap++) {
    if (search.best[gap] > 0 || search.solve(gap)) search.require(new Map([[gap, 1]]), 1);
  }
  return (group: number): number => search.best[variables.get(group) ?? 0];
}
