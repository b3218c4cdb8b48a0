import type { AssemblyProgress } from "@unclash/core";
import type { Host } from "../command.js";
import { formatCount } from "../format.js";

const WIDTH = 24;
const REDRAW_MS = 200;
const CLEAR_LINE = "\r\x1b[K";

/** Shows a bar on the terminal, if there is one, while `work` runs. Its clock ticks on through a long pair. */
export async function withProgressBar<Result>(
  terminal: Host["terminal"],
  work: (onProgress?: (progress: AssemblyProgress) => void) => Promise<Result>,
): Promise<Result> {
  if (!terminal) return work();
  const start = performance.now();
  let latest: AssemblyProgress | undefined;
  const draw = (): void => {
    const line = `${latest ? describe(latest) : "Looking for pairs"}, ${Math.floor((performance.now() - start) / 1000)} s`;
    // A line that wraps could not be drawn over.
    terminal.write(CLEAR_LINE + line.slice(0, (terminal.columns || 80) - 1));
  };
  const timer = setInterval(draw, REDRAW_MS);
  try {
    return await work((progress) => {
      const isFirst = latest === undefined;
      latest = progress;
      if (isFirst) draw();
    });
  } finally {
    clearInterval(timer);
    terminal.write(CLEAR_LINE);
  }
}

function describe({ done, total, overlapCount }: AssemblyProgress): string {
  const bar = "#".repeat(Math.floor((WIDTH * done) / Math.max(total, 1))).padEnd(WIDTH, "-");
  return `[${bar}] ${done.toLocaleString("en-US")} of ${formatCount(total, "pair")}, ${formatCount(overlapCount, "overlap")}`;
}
