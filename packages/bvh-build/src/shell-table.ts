// A mesh of loose triangles has as many shells, so a tree keeps them as numbers, and makes objects only when asked.
import type { Shell } from "@unclash/mesh";

/** Five numbers a shell: its place in SHELL_KINDS, then its triangleCount, openEdgeCount, area and volume. */
export type ShellTable = Float64Array;

export const SHELL_NUMBERS = 5;
const SHELL_KINDS: readonly Shell["kind"][] = ["solid", "cavity", "surface"];

export function packShells(shells: readonly Shell[]): ShellTable {
  const table = new Float64Array(SHELL_NUMBERS * shells.length);
  let at = 0;
  for (const shell of shells) {
    table[at++] = SHELL_KINDS.indexOf(shell.kind);
    table[at++] = shell.triangleCount;
    table[at++] = shell.openEdgeCount;
    table[at++] = shell.area;
    table[at++] = shell.volume;
  }
  return table;
}

export function shellAt(table: ShellTable, index: number): Shell {
  const at = SHELL_NUMBERS * index;
  return {
    kind: SHELL_KINDS[table[at]],
    triangleCount: table[at + 1],
    openEdgeCount: table[at + 2],
    area: table[at + 3],
    volume: table[at + 4],
  };
}

export function unpackShells(table: ShellTable): Shell[] {
  return Array.from({ length: table.length / SHELL_NUMBERS }, (_: unknown, at: number): Shell => shellAt(table, at));
}

export function hasCavity(table: ShellTable): boolean {
  for (let at = 0; at < table.length; at += SHELL_NUMBERS) if (SHELL_KINDS[table[at]] === "cavity") return true;
  return false;
}
