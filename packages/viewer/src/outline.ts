import type { Clash, ClashFlag } from "@unclash/core";

/** A line of the list: a heading, a clash, or the first of a group of repeats standing for them all. */
export interface Row {
  /** The same whatever is folded or filtered. */
  readonly key: string;
  readonly level: 1 | 2 | 3;
  readonly section: Section;
  readonly clash?: Clash;
  /** How many clashes it stands for. */
  readonly count: number;
  /** Of any of them. */
  readonly flags: readonly ClashFlag[];
  /** Undefined if it has nothing to unfold. */
  readonly isOpen?: boolean;
}

export const SECTIONS = {
  overlap: { title: "Overlaps", column: "interference" },
  accepted: { title: "Accepted overlaps", column: "interference" },
  near: { title: "Near", column: "gap" },
  touch: { title: "Touches", column: "" },
} as const;

export type Section = keyof typeof SECTIONS;

export function sectionOf({ kind, flags }: Clash): Section {
  return flags.includes("accepted") ? "accepted" : kind;
}

/** The rows to show, worst first. `open` has the keys of the rows that are unfolded. */
export function outline(clashes: readonly Clash[], filter: string, open: ReadonlySet<string>): Row[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = ({ a, b, idA, idB, flags }: Clash): boolean =>
    words.every((word) => [a, b, idA, idB, ...flags].some((text) => text.toLowerCase().includes(word)));

  const rows: Row[] = [];
  for (const section of Object.keys(SECTIONS) as Section[]) {
    const groups = new Map<number, number[]>();
    let count = 0;
    for (const [index, clash] of clashes.entries()) {
      if (sectionOf(clash) !== section || !matches(clash)) continue;
      if (!groups.get(clash.group)?.push(index)) groups.set(clash.group, [index]);
      count++;
    }
    if (count === 0) continue;
    rows.push({ key: section, level: 1, section, count, flags: [], isOpen: open.has(section) });
    if (!open.has(section)) continue;

    const single = (index: number, level: 2 | 3): Row => {
      const clash = clashes[index];
      return { key: `clash-${index}`, level, section, clash, count: 1, flags: clash.flags };
    };
    for (const [group, members] of groups) {
      if (members.length === 1) {
        rows.push(single(members[0], 2));
        continue;
      }
      const key = `${section}-${group}`;
      const flags = [...new Set(members.flatMap((index) => clashes[index].flags))];
      rows.push({ ...single(members[0], 2), key, count: members.length, flags, isOpen: open.has(key) });
      if (open.has(key)) for (const index of members) rows.push(single(index, 3));
    }
  }
  return rows;
}
