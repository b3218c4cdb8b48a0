// Which cells to refine next. An island is a set of cells that are known to be connected. A route from the start to the
// goal crosses islands for nothing and pays a toll for each doubt between them. Only cells on cheap routes that lead
// from one island to another are worth refining: that either joins the islands or cuts the route.
import { areConnected, type Cell } from "./cell.js";

const NONE = -1;
const UNREACHED = 0x3fffffff;
/** Routes that cost up to this many times the cheapest are refined along with it. */
const DETOUR = 1.5;
const DETOUR_ALLOWANCE = 4;

/** What to make of a doubt that the resolution leaves. "closed" looks for a path, and "open" for a wall. */
export type Stance = "closed" | "open";

/** The cheapest routes from one cell to all others, by the cells' indices. */
export interface Routes {
  readonly cost: Int32Array;
  /** The last island on the route, or for a route without one a number of its own. */
  readonly island: Int32Array;
  readonly previous: Int32Array;
}

export class Survey {
  readonly #cells: readonly Cell[];
  readonly #stance: Stance;
  /** NONE for a cell in doubt. */
  readonly #islands: Int32Array;

  constructor(cells: readonly Cell[], stance: Stance) {
    this.#cells = cells;
    this.#stance = stance;
    this.#islands = new Int32Array(cells.length).fill(NONE);
    for (const cell of cells) if (this.#isSettled(cell) && this.#islands[cell.index] === NONE) this.#flood(cell);
  }

  #isSettled(cell: Cell): boolean {
    return cell.kind === "mixed" ? cell.isSmallest && this.#stance === "open" : cell.kind !== "blocked";
  }

  #areJoined(a: Cell, b: Cell): boolean {
    if (a.kind === "free" || b.kind === "free") return true;
    if (this.#stance === "open" && a.isSmallest && b.isSmallest) return true;
    return a.kind === "starred" && b.kind === "starred" && areConnected(a, b);
  }

  #flood(seed: Cell): void {
    const islands = this.#islands;
    islands[seed.index] = seed.index;
    for (const stack = [seed]; stack.length > 0; ) {
      const cell = stack.pop() as Cell;
      for (const next of cell.neighbours) {
        if (!this.#isSettled(next) || islands[next.index] !== NONE || !this.#areJoined(cell, next)) continue;
        islands[next.index] = seed.index;
        stack.push(next);
      }
    }
  }

  areOnOneIsland(a: Cell, b: Cell): boolean {
    return this.#islands[a.index] !== NONE && this.#islands[a.index] === this.#islands[b.index];
  }

  /** The toll for a step into a neighbour, or NONE if it is barred. */
  #tollOf(from: Cell, to: Cell): number {
    if (to.kind === "blocked") return NONE;
    const island = this.#islands[to.index];
    if (island === NONE) return to.isSmallest ? NONE : to.toll;
    const own = this.#islands[from.index];
    if (own === NONE || own === island) return 0;
    return from.isSmallest && to.isSmallest ? NONE : 1;
  }

  /** Dijkstra's search with a bucket for each cost. It goes no further than a detour beyond the cost of `target`. */
  routesFrom(source: Cell, target: Cell): Routes {
    const count = this.#cells.length;
    const cost = new Int32Array(count).fill(UNREACHED);
    const island = new Int32Array(count);
    const previous = new Int32Array(count).fill(NONE);
    const inDoubt = this.#islands[source.index] === NONE;
    if (inDoubt && source.isSmallest) return { cost, island, previous };
    cost[source.index] = inDoubt ? source.toll : 0;
    island[source.index] = inDoubt ? -2 - source.index : this.#islands[source.index];
    const buckets: Cell[][] = [];
    buckets[cost[source.index]] = [source];
    for (let level = 0; level < buckets.length && level <= withDetour(cost[target.index]); level++) {
      for (const cell of buckets[level] ?? []) {
        if (cost[cell.index] !== level) continue;
        for (const next of cell.neighbours) {
          const toll = this.#tollOf(cell, next);
          if (toll === NONE || level + toll >= cost[next.index]) continue;
          cost[next.index] = level + toll;
          previous[next.index] = cell.index;
          island[next.index] = this.#islands[next.index] === NONE ? island[cell.index] : this.#islands[next.index];
          buckets[level + toll] ??= [];
          buckets[level + toll].push(next);
        }
      }
    }
    return { cost, island, previous };
  }

  /** The cells to refine, or undefined if there is no route. There is at least one, unless both are on one island. */
  doubts(start: Cell, goal: Cell): Cell[] | undefined {
    const out = this.routesFrom(start, goal);
    if (out.cost[goal.index] === UNREACHED) return undefined;
    const back = this.routesFrom(goal, start);
    const limit = withDetour(out.cost[goal.index]);
    return this.#cells.filter((cell: Cell, i: number): boolean => {
      if (cell.kind === "free" || cell.isSmallest) return false;
      if (cell.kind === "mixed") {
        const leadsOn = out.island[i] !== back.island[i] || cell === start || cell === goal;
        return leadsOn && out.cost[i] + back.cost[i] - cell.toll <= limit;
      }
      if (out.cost[i] + back.cost[i] > limit) return false;
      return cell.neighbours.some((next: Cell): boolean => {
        if (next.kind === "blocked" || this.#islands[next.index] === NONE || this.areOnOneIsland(cell, next))
          return false;
        const j = next.index;
        // A small island that both routes enter and leave the same way is a dead end.
        return (out.cost[j] - out.cost[i]) * (back.cost[j] - back.cost[i]) <= 0 && out.cost[j] + back.cost[j] <= limit;
      });
    });
  }

  /** The cells of the cheapest route that are not known to be passable. */
  doubtsOnRoute(start: Cell, goal: Cell): Cell[] {
    const { previous } = this.routesFrom(start, goal);
    const doubts: Cell[] = [];
    for (let i = goal.index, after = goal; i !== NONE; after = this.#cells[i], i = previous[i]) {
      const cell = this.#cells[i];
      const isUnjoined =
        cell !== after && cell.kind === "starred" && after.kind === "starred" && !areConnected(cell, after);
      if (cell.kind === "mixed" || isUnjoined) doubts.push(cell);
    }
    return doubts;
  }
}

function withDetour(cost: number): number {
  return Math.ceil(DETOUR * cost) + DETOUR_ALLOWANCE;
}

/** All that can be reached from a cell without entering a blocked one, and the blocked cells around that. */
export function enclosureOf(start: Cell): { inside: Set<Cell>; wall: Set<Cell> } {
  const inside = new Set([start]);
  const wall = new Set<Cell>();
  for (const cell of inside) for (const next of cell.neighbours) (next.kind === "blocked" ? wall : inside).add(next);
  return { inside, wall };
}
