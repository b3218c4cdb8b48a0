// Reads what `check` and `merge` are given: models, baselines and shards' results.
import { readFile } from "node:fs/promises";
import { resolve, sep } from "node:path";
import { UnclashError } from "@unclash/core";
import { loadParts, type Part } from "@unclash/io";

/** Each file's name, with as many of its folders as tell it from the others. So ids survive a move of the project. */
function labelFiles(paths: readonly string[]): string[] {
  const labels: string[] = [];
  let unsettled = [...paths.keys()];
  for (let depth = 1; unsettled.length > 0; depth++) {
    const uses = new Map<string, number>();
    for (const at of unsettled) {
      labels[at] = paths[at].split(sep).slice(-depth).join("/");
      uses.set(labels[at], (uses.get(labels[at]) ?? 0) + 1);
    }
    unsettled = unsettled.filter((at) => uses.get(labels[at]) !== 1);
  }
  return labels;
}

/** The parts of all the files, with the file in their ids and at the top of their paths. A repeated file counts once. */
export async function loadAssembly(files: readonly string[]): Promise<{ parts: Part[]; labels: Map<string, string> }> {
  const typed = new Map(files.map((file) => [resolve(file), file]));
  const names = labelFiles([...typed.keys()]);
  const labels = new Map([...typed.keys()].map((path, at) => [path, names[at]]));
  const parts: Part[] = [];
  for (const [at, file] of [...typed.values()].entries()) {
    for (const part of await loadParts(file)) {
      parts.push({ ...part, id: `${names[at]}:${part.id}`, path: [names[at], ...part.path] });
    }
  }
  return { parts, labels };
}

/** The caller checks what it holds. */
export async function readJson<Value>(path: string): Promise<Value> {
  const bytes = await readFile(path).catch(({ code, message }: NodeJS.ErrnoException) => {
    const cause = code === "ENOENT" ? "there is no such file" : code === "EISDIR" ? "it is a folder" : message;
    throw new UnclashError("unreadable-file", `${path}: ${cause}`);
  });
  try {
    // Windows PowerShell's ">" writes UTF-16. The decoder drops a byte order mark.
    return JSON.parse(new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes));
  } catch (error) {
    const cause = bytes.length === 0 ? "it is empty" : `it is not JSON, or is cut short: ${(error as Error).message}`;
    throw new UnclashError("invalid-file", `${path}: ${cause}`);
  }
}
