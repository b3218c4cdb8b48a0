import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { ROOT, readManifest } from "../workspace.js";
import { brokenClaims, markClaims, showsOutput } from "./claims.js";
import { type RunCommand, type RunProgram, stepsOf } from "./steps.js";

const TIME_LIMIT_MS = 100_000;

/** Runs a page's Node examples in order, in a folder that they may write to. Gives a line for each thing that went wrong. */
export function runExamples(markdown: string, folder: string): string[] {
  return stepsOf(markdown).flatMap((step) => {
    if (step.kind === "program") return step.needsBrowser ? [] : runProgram(step, folder);
    if (step.kind === "command") return runCommand(step, folder);
    writeFileSync(join(folder, step.name), step.text);
    return [];
  });
}

function runNode(args: string[], cwd: string): SpawnSyncReturns<string> {
  // No example uses the network, and reading extra certificates can take Node longer than the example.
  const env = { ...process.env, FORCE_COLOR: "0", NODE_EXTRA_CA_CERTS: undefined };
  return spawnSync(process.execPath, args, { cwd, env, encoding: "utf8", timeout: TIME_LIMIT_MS });
}

function runProgram({ line, source, isTyped }: RunProgram, folder: string): string[] {
  const { code: marked, claims } = markClaims(source);
  const [program, log] = [join(folder, "example.mjs"), join(folder, "example.log")];
  let code = `${marked}
    import { appendFileSync as appendClaim } from "node:fs";
    import { format as formatClaim } from "node:util";
    function recordClaim(line, ...values) {
      appendClaim(${JSON.stringify(log)}, JSON.stringify([line, formatClaim(...values)]) + "\\n");
    }`;
  try {
    const tsconfigRaw = { compilerOptions: { verbatimModuleSyntax: true } };
    const compiled = transformSync(code, { loader: isTyped ? "ts" : "js", tsconfigRaw }).code;
    if (isTyped) code = compiled;
  } catch (error) {
    return [`line ${line}: ${(error as Error).message}`];
  }

  writeFileSync(program, code);
  writeFileSync(log, "");
  const { status, stderr, error } = runNode([program], folder);
  const records = readFileSync(log, "utf8").split("\n").slice(0, -1);
  for (const file of [program, log]) rmSync(file);
  if (status !== 0) return [`line ${line}: the example failed\n${error?.message ?? stderr}`];

  return brokenClaims(
    claims,
    records.map((record) => JSON.parse(record)),
  );
}

function runCommand({ line, args, expected }: RunCommand, folder: string): string[] {
  const { status, stdout, stderr } = runNode([join(ROOT, readManifest().bin.unclash), ...args], folder);
  const isRight =
    typeof expected === "number"
      ? status === expected
      : (status === 0 || status === 1) && showsOutput(expected, stdout);
  return isRight ? [] : [`line ${line}: the command exits with ${status}, and prints\n${stdout}${stderr}`];
}
