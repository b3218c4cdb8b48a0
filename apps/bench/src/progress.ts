import { printable } from "../../cli/src/format.js";

export interface Stream {
  write(text: string): unknown;
  readonly isTTY?: boolean;
  readonly columns?: number;
}

const BAR_WIDTH = 20;
const ERASE_LINE = "\r\x1b[K";

/** Redraws one line of a terminal, and writes nothing to a pipe or a file. */
export function showProgress(stream: Stream, label: string, fraction: number): void {
  if (!stream.isTTY) return;
  const done = Math.min(1, Math.max(0, fraction));
  const bar = "#".repeat(Math.round(BAR_WIDTH * done)).padEnd(BAR_WIDTH, ".");
  const line = `[${bar}] ${(100 * done).toFixed(0).padStart(3)}% ${printable(label)}`;
  stream.write(ERASE_LINE + line.slice(0, (stream.columns || 80) - 1));
}

export function clearProgress(stream: Stream): void {
  if (stream.isTTY) stream.write(ERASE_LINE);
}
