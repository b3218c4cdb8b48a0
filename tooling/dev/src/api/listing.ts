import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StepError } from "../run.js";
import { ROOT } from "../workspace.js";

/** The promised names, under the module that has them or under "command". */
export type Listing = Record<string, string[]>;

export const LISTING_FILE: string = join(ROOT, "public-api.txt");

const PREFACE =
  "# Every name that users may rely on. A test fails when one disappears. `npm run api` writes this file.\n";

export function readListing(file: string): Listing {
  const sections = readFileSync(file, "utf8")
    .trimEnd()
    .split(/\r?\n\r?\n/);
  const rows = sections.slice(1).map((section) => section.split(/\r?\n/));
  return Object.fromEntries(rows.map(([heading, ...names]) => [heading.slice(1, -1), names]));
}

export function lostNames(promised: Listing, current: Listing): string[] {
  return Object.entries(promised).flatMap(([module, names]) => {
    const kept = new Set(current[module]);
    return names.filter((name) => !kept.has(name)).map((name) => `${module}: ${name}`);
  });
}

export function updateListing(file: string, current: Listing, mayDrop: boolean): void {
  const lost = existsSync(file) ? lostNames(readListing(file), current) : [];
  if (lost.length > 0 && !mayDrop) {
    throw new StepError(
      `${lost.join("\n")}\n\nThese names are gone, which breaks their users. Bring them back, or run ` +
        "`npm run api -- --allow-removal` and describe the break in a changeset.",
    );
  }
  // An export's members follow it.
  const key = (name: string): string => name.replace(/^(value|type) (.*)/, "$2 !$1");
  const inOrder = (names: string[]): string[] => [...new Set(names)].sort((a, b) => (key(a) < key(b) ? -1 : 1));
  const sections = Object.keys(current)
    .sort()
    .map((module) => `${[`[${module}]`, ...inOrder(current[module])].join("\n")}\n`);
  writeFileSync(file, [PREFACE, ...sections].join("\n"));
}
