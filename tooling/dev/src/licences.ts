import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { StepError } from "./run.js";
import { ROOT, readManifest } from "./workspace.js";

export const NOTICES = "THIRD-PARTY-NOTICES.md";

const HEADING = "# Third-party notices\n\nThis package holds a copy of the following code.\n";
const OWNER = /^.*node_modules\/(@[^/]+\/)?[^/]+|^(packages|apps)\/[^/]+/;

/**
 * The notices for a bundle of these files, given from the root: the licence of each npm package among them, and the
 * notices of each package of ours that has itself copied code in.
 */
export function gatherNotices(files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => OWNER.exec(file)?.[0] ?? []));
  const sections = [...folders].sort().flatMap((folder) => {
    const path = join(ROOT, folder);
    if (folder.includes("node_modules")) return [licenceOf(path)];
    if (!existsSync(join(path, NOTICES))) return [];
    const notices = readFileSync(join(path, NOTICES), "utf8");
    return [notices.slice(notices.search(/^## /m))];
  });
  return [HEADING, ...sections].join("\n");
}

function licenceOf(folder: string): string {
  const { name } = readManifest(folder);
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new StepError(`${name} is bundled, but has no licence file to ship with it.`);
  return `## ${name}\n\n\`\`\`text\n${readFileSync(join(folder, file), "utf8").trim()}\n\`\`\`\n`;
}
