import { join } from "node:path";
import { atLeast, atMost, type Benchmark, type Cell, type Context, condition, type Report } from "../benchmark.js";
import { ROOT } from "../paths.js";
import { type Fault, kindOf, listCases } from "../soak/cases.js";
import type { Memory, Message } from "../soak/serve.js";
import { supervise, type Watch } from "../soak/supervise.js";
import type { FaultKind, Tally } from "../soak/trial.js";

const QUICK_SHARE = 0.003;
const MOST_FAULTS_SHOWN = 40;
const MEGABYTE = 2 ** 20;

const FAULT_TITLES: Readonly<Record<FaultKind, string>> = {
  "wrong answer": "Wrong answers",
  NaN: "Answers with a NaN or an infinity",
  error: "Unexpected errors",
  hang: "Cases that hang",
  leak: "Cases that leak WebAssembly memory",
};

/**
 * Work lists and compiled code grow to fit the hardest case so far, and the memory's size is that case's peak. These
 * limits, in MB, are room for that.
 */
const MEASURES: readonly (readonly [key: keyof Memory, title: string, mostGrowth: number])[] = [
  ["used", "WebAssembly memory in use", 4],
  ["reserved", "Size of the WebAssembly memory", 64],
  ["heap", "JavaScript heap", 8],
];

interface Results {
  readonly tallies: Map<string, Tally & { faults: number }>;
  readonly faults: Fault[];
  readonly memory: Memory[];
}

async function gather(context: Context, seed: number, watch: Watch): Promise<Results> {
  const cases = listCases(context.quick ? QUICK_SHARE : 1, context.case);
  const results: Results = { tallies: new Map(), faults: [], memory: [] };
  let done = 0;
  await supervise({ seed, cases }, watch, (caseName: string, { outcome, memory }: Message): void => {
    const { name } = kindOf(caseName);
    const tally = results.tallies.get(name) ?? { queries: 0, oracles: 0, gaveUp: 0, faults: 0 };
    for (const key of ["queries", "oracles", "gaveUp"] as const) tally[key] += outcome[key];
    tally.faults += outcome.faults.length;
    results.tallies.set(name, tally);
    results.faults.push(...outcome.faults);
    if (memory) results.memory.push(memory);
    if (++done % 50 === 0) context.progress(`${results.faults.length} faults`, done / cases.length);
  });
  return results;
}

/** The first fault of each case, each with the command that replays it. */
function describeFaults(faults: readonly Fault[], seed: number): string[] {
  const firsts = faults.filter((fault: Fault, i: number): boolean => fault.caseName !== faults[i - 1]?.caseName);
  const lines = firsts
    .slice(0, MOST_FAULTS_SHOWN)
    .map(
      ({ kind, caseName, message }) =>
        `${kind}: ${message}. Replay: npm run bench -- soak --seed ${seed} --case ${caseName}`,
    );
  const more = firsts.length - lines.length;
  return more > 0 ? [...lines, `${more} more cases have faults; --json lists them all.`] : lines;
}

function report({ tallies, faults, memory }: Results, seed: number, isWhole: boolean): Report {
  const rows = [...tallies].map(([name, tally]): Cell[] => [name, ...Object.values(tally)]);
  const totals = [1, 2, 3, 4].map((i: number) => rows.reduce((sum: number, row: Cell[]) => sum + Number(row[i]), 0));
  const sizes = MEASURES.map(([key]) => [memory[0], memory.at(-1)].map((at) => (at?.[key] ?? 0) / MEGABYTE));
  const countOf = (kind: string): number => faults.filter((fault: Fault): boolean => fault.kind === kind).length;
  return {
    tables: [
      {
        title: `Queries with seed ${seed}`,
        columns: ["Kind", "Queries", "Met an oracle", "Gave up, and said so", "Faults"],
        rows: [...rows, ["All", ...totals]],
      },
      {
        title: "Memory with no shape alive, in MB",
        columns: ["Measure", "After a quarter", "At the end"],
        rows: MEASURES.map(([, title], i: number): Cell[] => [title, ...sizes[i]]),
      },
    ],
    findings: describeFaults(faults, seed),
    targets: [
      ...(isWhole ? [atLeast("Queries", totals[0], 1_000_000)] : []),
      ...Object.entries(FAULT_TITLES).map(([kind, title]) => condition(atMost(title, countOf(kind), 0))),
      ...MEASURES.map(([, title, most], i) =>
        condition(atMost(`${title}: growth, MB`, sizes[i][1] - sizes[i][0], most)),
      ),
    ],
    data: { seed, faults },
  };
}

export function createSoak(watch: Watch): Benchmark {
  return {
    name: "soak",
    summary: "A million seeded queries on awkward shapes: wrong answers, NaNs, hangs and leaks",
    takesCases: true,
    async run(context: Context): Promise<Report> {
      const { seed = 1 } = context;
      return report(await gather(context, seed, watch), seed, context.case === undefined);
    },
  };
}

export const soak: Benchmark = createSoak({
  entry: join(ROOT, "apps/bench/src/soak/worker.ts"),
  patienceMilliseconds: 60_000,
});
