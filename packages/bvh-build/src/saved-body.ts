// The body of a saved tree, as docs/formats.md describes it.
import type { Counts } from "./header.js";
import { SHELL_NUMBERS } from "./shell-table.js";

/** The body starts with its counts and two zeros. */
const COUNTS_BYTES = 32;

/** The address of each array, and of the end of the last. */
export interface Sections {
  faces: number;
  vertices: number;
  shells: number;
  faceShells: number;
  outline: number;
  end: number;
}

export function sectionsOf(body: number, { nodeCount, triangleCount, vertexCount, shellCount }: Counts): Sections {
  const faces = body + COUNTS_BYTES;
  const vertices = faces + 16 * triangleCount;
  const shells = vertices + 24 * vertexCount;
  const faceShells = shells + 8 * SHELL_NUMBERS * shellCount;
  const outline = faceShells + (shellCount > 1 ? 4 * triangleCount : 0);
  return { faces, vertices, shells, faceShells, outline, end: outline + 4 * nodeCount };
}
