export interface CodeBlock {
  /** The first word after the opening fence, or "" if there is none. */
  language: string;
  /** What follows the language on that line, such as the name of a file. Usually "". */
  title: string;
  /** The lines between the fences, without the indentation that the opening fence has. */
  text: string;
  /** The line of the document on which `text` starts, counted from 1. */
  line: number;
}

const OPENING_FENCE = /^( *)(`{3,}|~{3,}) *([^\s`]*) *([^`]*)$/;

/** The fenced blocks of a Markdown document, in order. Throws if one is never closed. */
export function codeBlocks(markdown: string): CodeBlock[] {
  const lines = markdown.split(/\r?\n/);
  const blocks: CodeBlock[] = [];
  for (let start = 0; start < lines.length; start++) {
    const opening = OPENING_FENCE.exec(lines[start]);
    if (!opening) continue;
    const [, indent, fence, language, title] = opening;
    const closing = new RegExp(`^ *${fence}${fence[0]}* *$`);
    const end = lines.findIndex((line, index) => index > start && closing.test(line));
    if (end < 0) throw new Error(`The code block that opens on line ${start + 1} is never closed.`);
    const indentation = new RegExp(`^ {0,${indent.length}}`);
    const body = lines.slice(start + 1, end).map((line) => line.replace(indentation, ""));
    blocks.push({ language, title, text: body.join("\n"), line: start + 2 });
    start = end;
  }
  return blocks;
}

/** The document's lines, with those of fenced blocks blanked. */
function proseLines(markdown: string): string[] {
  const lines = markdown.split(/\r?\n/);
  for (const { text, line } of codeBlocks(markdown)) lines.fill("", line - 1, line - 1 + text.split("\n").length);
  return lines;
}

export interface Link {
  target: string;
  line: number;
}

/** Where the document's inline links and pictures lead. */
export function links(markdown: string): Link[] {
  return proseLines(markdown).flatMap((text, index) => {
    const matches = text.replace(/`[^`]*`/g, "").matchAll(/\]\(([^)\s]+)\)|\b(?:src|href)="([^"]+)"/g);
    return [...matches].map((match) => ({ target: match[1] ?? match[2], line: index + 1 }));
  });
}

/** The anchors that GitHub and npm give the document's headings. */
export function anchors(markdown: string): Set<string> {
  const found = new Set<string>();
  for (const text of proseLines(markdown)) {
    const heading = /^#+ (.*)/.exec(text)?.[1];
    if (heading === undefined) continue;
    const slug = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
    let anchor = slug;
    for (let repeat = 1; found.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    found.add(anchor);
  }
  return found;
}
