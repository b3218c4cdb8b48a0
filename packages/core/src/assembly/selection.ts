// Which parts and pairs a check looks at.
import { describeValue, refuseArgument } from "@unclash/math/internal";
import type { AssemblyOptions } from "./options.js";
import type { AssemblyPart } from "./types.js";

export interface Selection {
  /** The parts that are not ignored, in their order. */
  readonly parts: readonly AssemblyPart[];
  readonly unmatched: string[];
  keeps(a: AssemblyPart, b: AssemblyPart): boolean;
}

/** Whether the whole text fits a pattern in which "*" is any run of characters, and "?" any one. */
function fits(pattern: readonly string[], whole: string): boolean {
  const text = [...whole];
  let star = -1;
  let resume = 0;
  let p = 0;
  for (let t = 0; t < text.length; ) {
    if (pattern[p] === "*") {
      star = p++;
      resume = t;
    } else if (pattern[p] === "?" || pattern[p] === text[t]) {
      p++;
      t++;
    } else if (star < 0) {
      return false;
    } else {
      // Only the last star need take more, so no pattern takes longer than its length times the text's.
      p = star + 1;
      t = ++resume;
    }
  }
  while (pattern[p] === "*") p++;
  return p === pattern.length;
}

function partsMatching(parts: readonly AssemblyPart[], pattern: string): AssemblyPart[] {
  const characters = [...pattern];
  return parts.filter(({ id, name, path = [] }: AssemblyPart): boolean =>
    [name, id, ...path].some((text: string): boolean => fits(characters, text)),
  );
}

export function selectParts(all: readonly AssemblyPart[], { ignore = [], against = [] }: AssemblyOptions): Selection {
  const unmatched = new Set<string>();
  const matching = (pattern: string): AssemblyPart[] => {
    const found = partsMatching(all, pattern);
    if (found.length === 0) unmatched.add(pattern);
    return found;
  };
  const side = new Set(against.flatMap(matching));
  // A misspelt pattern would leave nothing to check, and so pass.
  for (const pattern of unmatched) refuseSides(`no part matches ${describeValue(pattern)}`);

  const left = new Set<AssemblyPart>();
  const rules: Set<AssemblyPart>[][] = [];
  for (const rule of ignore) {
    if (typeof rule === "string") for (const part of matching(rule)) left.add(part);
    else rules.push([new Set(matching(rule[0])), new Set(matching(rule[1]))]);
  }
  if (side.size > 0 && side.size === all.length) refuseSides("every part matches");
  const parts = all.filter((part: AssemblyPart): boolean => !left.has(part));
  const sideCount = parts.filter((part: AssemblyPart): boolean => side.has(part)).length;
  if (side.size > 0 && (sideCount === 0 || sideCount === parts.length)) refuseSides("one whole side is ignored");
  return {
    parts,
    unmatched: [...unmatched].sort(),
    keeps: (a: AssemblyPart, b: AssemblyPart): boolean =>
      (side.size === 0 || side.has(a) !== side.has(b)) &&
      !rules.some(([one, other]): boolean => (one.has(a) && other.has(b)) || (one.has(b) && other.has(a))),
  };
}

function refuseSides(cause: string): never {
  refuseArgument(`there is nothing to check against: ${cause}`);
}
