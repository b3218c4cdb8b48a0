// A case is named by its kind and a number, and depends on nothing but that name and the seed.
import { UnclashError } from "@unclash/math";
import { describeValue } from "@unclash/math/internal";
import { createRandom } from "@unclash/testkit/random";
import { arrange } from "./arrange.js";
import { KINDS, type Kind } from "./kinds.js";
import type { Library } from "./library.js";
import { makePair } from "./specimens.js";
import { type Case, type Disposable, type FaultKind, Objection, type Tally, Trial } from "./trial.js";

export interface Fault {
  readonly kind: FaultKind;
  readonly caseName: string;
  readonly message: string;
}

export interface Outcome extends Tally {
  readonly faults: Fault[];
}

export function kindOf(caseName: string): Kind {
  const found = KINDS.find(({ name }: Kind): boolean => name === /^(\w+)(:\d{1,9})?$/.exec(caseName)?.[1]);
  if (found) return found;
  const names = KINDS.map(({ name }: Kind): string => name).join(", ");
  const cause = `there is no case ${describeValue(caseName)}; give KIND or KIND:NUMBER, with a kind from ${names}`;
  throw new UnclashError("invalid-argument", cause);
}

/** The cases for `share` of a full run, with the kinds evenly mixed. `only` names one kind or one case. */
export function listCases(share: number, only?: string): string[] {
  const kinds = only === undefined ? KINDS : [kindOf(only)];
  if (only?.includes(":")) return [only];
  const spread = kinds.flatMap(({ name, queries, queriesPerCase }: Kind): [number, string][] => {
    const count = Math.ceil((share * queries) / queriesPerCase);
    return Array.from({ length: count }, (_: unknown, i: number) => [i / count, `${name}:${i}`]);
  });
  return spread.sort(([p]: [number, string], [q]: [number, string]): number => p - q).map(([, name]) => name);
}

/** The two ways in which the manual lets a query on good input give up by throwing. */
function isHonestRefusal(error: unknown): boolean {
  if (!(error instanceof UnclashError)) return false;
  return error.code === "not-converged" || error.message.includes("too thin for a volume to fit inside");
}

/** `ask` should be guarded. Everything that the case makes is disposed of before it ends. */
export async function runCase(ask: Library, seed: number, caseName: string): Promise<Outcome> {
  const { queriesPerCase, sample, prepare } = kindOf(caseName);
  const random = createRandom(`${seed} ${caseName}`);
  const outcome: Outcome = { queries: 0, oracles: 0, gaveUp: 0, faults: [] };
  const owned: Disposable[] = [];
  const own = <Thing extends Disposable>(thing: Thing): Thing => owned[owned.push(thing) - 1] as Thing;
  const record = (error: unknown, where: string): void => {
    if (isHonestRefusal(error)) outcome.gaveUp++;
    else if (error instanceof Objection)
      outcome.faults.push({ kind: error.kind, caseName, message: `${error.message} (${where})` });
    else outcome.faults.push({ kind: "error", caseName, message: `${error} (${where})` });
  };
  let where = "making the shapes";
  try {
    const specimens = makePair(random);
    for (const { shape } of specimens) own(shape);
    where = `${specimens[0].name} and ${specimens[1].name}`;
    const shared: Case = { ask, random, specimens, own };
    const check = await prepare(shared);
    for (; outcome.queries < queriesPerCase; outcome.queries++) {
      let trial: Trial | undefined;
      try {
        trial = new Trial(shared, arrange(random, ...specimens), random.between(0, 1) < sample);
        const pending = check(trial);
        if (pending) await pending;
        outcome.gaveUp += Number(trial.gaveUp);
        outcome.oracles += Number(trial.metOracle);
      } catch (error) {
        record(error, `query ${outcome.queries}: ${trial?.stage.describe() ?? where}`);
      }
    }
  } catch (error) {
    record(error, where);
  }
  for (const thing of owned) thing.dispose();
  return outcome;
}
