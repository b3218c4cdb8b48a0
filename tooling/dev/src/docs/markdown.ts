export interface CodeBlock {
  /** The first word after the opening fence, or "" if there is none. */
  language: string;
  /** The lines between the fences, without the indentation that the opening fence has. */
  text: string;
  /** The line of the document on which `text` starts, counted from 1. */
  line: number;
}

const OPENING_FENCE = /^( *)(`{3,}|~{3,}) *([^\s`]*)[^`]*$/;

/** The fenced blocks of a Markdown document, in order. Throws if one is never closed. */
export function codeBlocks(markdown: string): CodeBlock[] {
  const lines = markdown.split(/\r?\n/);
  const blocks: CodeBlock[] = [];
  for (let start = 0; start < lines.length; start++) {
    const opening = OPENING_FENCE.exec(lines[start]);
    if (!opening) continue;
    const [, indent, fence, language] = opening;
    const closing = new RegExp(`^ *${fence}${fence[0]}* *$`);
    const end = lines.findIndex((line, index) => index > start && closing.test(line));
    if (end < 0) throw new Error(`The code block that opens on line ${start + 1} is never closed.`);
    const indentation = new RegExp(`^ {0,${indent.length}}`);
    const body = lines.slice(start + 1, end).map((line) => line.replace(indentation, ""));
    blocks.push({ language, text: body.join("\n"), line: start + 2 });
    start = end;
  }
  return blocks;
}
