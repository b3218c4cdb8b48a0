import { countUpTo } from "./check.js";

/** Disjoint sets of the numbers below a count. The least member of a set names it. */
export class Sets {
  private readonly parents: Uint32Array;

  constructor(count: number) {
    this.parents = countUpTo(count);
  }

  find(member: number): number {
    const { parents } = this;
    let at = member;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  join(a: number, b: number): void {
    const rootA = this.find(a);
    const rootB = this.find(b);
    this.parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  }
}
