import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { anchors, links } from "./markdown.js";

/** A line for each relative link of a page that leads to no file, or to no heading. Nothing is fetched. */
export function brokenLinks(page: string): string[] {
  return links(readFileSync(page, "utf8")).flatMap(({ target, line }) => {
    if (/^[a-z]+:/.test(target)) return [];
    const [path, anchor] = target.split("#");
    const file = path ? resolve(dirname(page), path) : page;
    if (!existsSync(file)) return [`line ${line}: there is no ${path}`];
    if (anchor === undefined || anchors(readFileSync(file, "utf8")).has(anchor)) return [];
    return [`line ${line}: there is no heading for ${target}`];
  });
}
