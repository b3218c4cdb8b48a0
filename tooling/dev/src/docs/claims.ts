// What an example says that it prints, and whether it did.

const CLAIM = /console\.log\((.*\);) +\/\/ (.*)$/;
const NUMBER = /^-?\d+(?:\.(\d+))?(?:e[-+]?\d+)?$/;

/** Words, numbers and brackets. Spacing, quotes and commas are left to the writer. */
function tokens(text: string): string[] {
  return text.match(/[[\]{}():]|[^\s[\]{}():,"']+/g) ?? [];
}

/**
 * Whether the comment after a `console.log` states what it printed. After "about", a number need only round to the one
 * that is stated. A closing remark in round brackets is for the reader.
 */
export function statesOutput(comment: string, printed: string): boolean {
  const words = tokens(comment.replace(/ \([^()]*\)$/, ""));
  const firstRounded = words.includes("about") ? words.indexOf("about") : words.length;
  const stated = words.filter((word) => word !== "about");
  const actual = tokens(printed);
  const agrees = (token: string, index: number): boolean => {
    const number = NUMBER.exec(token);
    if (!number) return token === actual[index];
    const slack = index >= firstRounded ? 0.5 * 10 ** -(number[1]?.length ?? 0) : 0;
    return Math.abs(Number(token) - Number(actual[index])) <= slack;
  };
  return stated.length === actual.length && stated.every(agrees);
}

/** Turns each `console.log` that has a comment into a call of `recordClaim(line, ...values)`, and gives the comments by line. */
export function markClaims(source: string): { code: string; claims: Map<number, string> } {
  const claims = new Map<number, string>();
  const lines = source.split("\n").map((text, index) => {
    const comment = CLAIM.exec(text)?.[2];
    if (comment === undefined) return text;
    claims.set(index + 1, comment);
    return text.replace(CLAIM, `recordClaim(${index + 1}, $1`);
  });
  return { code: lines.join("\n"), claims };
}

/** A line for each comment that does not state what was printed there. */
export function brokenClaims(claims: Map<number, string>, printed: [line: number, text: string][]): string[] {
  return [...claims].flatMap(([line, comment]) => {
    const texts = printed.filter(([at]) => at === line).map(([, text]) => text);
    if (texts.length > 0 && texts.every((text) => statesOutput(comment, text))) return [];
    return [`line ${line}: it says "${comment}", but prints ${texts.join(" and ") || "nothing"}`];
  });
}

/** Whether a transcript shows what a command printed, but for the two lines that depend on the machine. */
export function showsOutput(transcript: string, printed: string): boolean {
  const settled = (text: string): string => text.replace(/^( +(?:time|backend)) .*/gm, "$1").trim();
  return settled(transcript) === settled(printed);
}
