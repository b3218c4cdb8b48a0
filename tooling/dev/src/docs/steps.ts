// Turns the code blocks of a page into things to do. CONTRIBUTING.md gives these rules to the writer.
import { type CodeBlock, codeBlocks } from "./markdown.js";

export interface SaveFile {
  kind: "file";
  line: number;
  name: string;
  text: string;
}

export interface RunProgram {
  kind: "program";
  line: number;
  /** Each line stands where it does in the page, so that an error names the page's line. */
  source: string;
  isTyped: boolean;
  /** Its first line says so. */
  needsBrowser: boolean;
}

export interface RunCommand {
  kind: "command";
  line: number;
  args: string[];
  /** An exit status, or the output of a check or query that ran to its end. */
  expected: number | string;
}

export type Step = SaveFile | RunProgram | RunCommand;

const SCRIPT_LANGUAGES = ["js", "javascript", "ts", "typescript"];
const COMMAND = /^(?:npx )?unclash\b(.*?)(?: +# (.*))?$/;

export function stepsOf(markdown: string): Step[] {
  const steps: Step[] = [];
  for (const block of codeBlocks(markdown)) {
    if (block.title) steps.push({ kind: "file", line: block.line, name: block.title, text: block.text });
    else if (SCRIPT_LANGUAGES.includes(block.language)) addProgram(steps, block);
    else if (block.language === "sh") steps.push(...commandsOf(block));
    else if (block.language === "console") steps.push(transcriptOf(block));
  }
  return steps;
}

/** A block with imports stands alone. One without goes on from the last program for Node. */
function addProgram(steps: Step[], { language, text, line }: CodeBlock): void {
  const isTyped = language.startsWith("t");
  const needsBrowser = text.startsWith("// Needs a browser");
  const last = steps.filter((step): step is RunProgram => step.kind === "program" && !step.needsBrowser).at(-1);
  if (last && !needsBrowser && !/^import /m.test(text)) {
    last.source += "\n".repeat(line - last.source.split("\n").length) + text;
    last.isTyped ||= isTyped;
  } else {
    steps.push({ kind: "program", line, source: "\n".repeat(line - 1) + text, isTyped, needsBrowser });
  }
}

function commandsOf({ text, line }: CodeBlock): RunCommand[] {
  return text.split("\n").flatMap((typed, index): RunCommand[] => {
    const match = COMMAND.exec(typed);
    if (!match) return [];
    const expected = Number(/exits with (\d)/.exec(match[2] ?? "")?.[1] ?? 0);
    return [{ kind: "command", line: line + index, args: words(match[1]), expected }];
  });
}

function transcriptOf({ text, line }: CodeBlock): RunCommand {
  const [typed, ...output] = text.split("\n");
  const match = COMMAND.exec(typed.replace(/^\$ /, ""));
  if (!match) throw new Error(`line ${line}: a console block starts with "$ unclash"`);
  return { kind: "command", line, args: words(match[1]), expected: output.join("\n") };
}

/** Splits as a shell does at spaces and double quotes, and expands nothing. */
function words(text: string): string[] {
  return (text.match(/(?:[^\s"]|"[^"]*")+/g) ?? []).map((word) => word.replaceAll('"', ""));
}
