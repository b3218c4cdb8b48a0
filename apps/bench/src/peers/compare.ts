// Times a peer and Unclash on the same poses, and checks that their answers agree.
import type { Context, Work } from "../benchmark.js";
import { cpuMicroseconds, overAll } from "../timing.js";
import type { Body, Case, Comparison, Library, Query, Scene } from "./library.js";
import { type NativeLibrary, runNative } from "./native.js";

const TIMING = { passes: 3, passMilliseconds: 10 };
/** A slow peer gets only the poses that it answers in this time, and Unclash is timed on the same ones. */
const PATIENCE_MICROSECONDS = 50_000;

/** The peers work in float32 or to a tolerance, so they may differ on a pair that barely touches, or in a length. */
function agrees(query: Query, theirs: number, ours: number): boolean {
  if (query === "intersects") return theirs === ours;
  return Math.abs(theirs - ours) <= (query === "pairs" ? 0.01 * ours : 1e-5);
}

function callsOf(body: Body, { query, poses }: Case): (() => number)[] {
  const asker = body.queries[query];
  return asker ? poses.map(asker) : [];
}

function workOf(calls: readonly (() => number)[]): Work {
  return overAll(calls, (call) => call());
}

function checkAnswers(
  body: Body,
  item: Case,
  answers: readonly number[],
): Pick<Comparison, "answers" | "disagreements"> {
  const ours = callsOf(body, item);
  const disagreements = answers.filter((answer, i) => !agrees(item.query, answer, ours[i]())).length;
  return { answers: answers.length, disagreements };
}

function buildWork(library: Library, { mesh }: Scene): Work {
  const build = library.builder(mesh);
  return (): void => build().dispose();
}

function buildComparison(library: string, scene: Scene, theirs: number, ours: number): Comparison {
  return { library, scene: scene.name, query: "build", theirs, ours, answers: 0, disagreements: 0 };
}

function answerWithinPatience(calls: readonly (() => number)[]): number[] {
  const answers: number[] = [];
  const end = cpuMicroseconds() + PATIENCE_MICROSECONDS;
  while (answers.length < calls.length && cpuMicroseconds() < end) answers.push(calls[answers.length]());
  return answers;
}

export function compareInProcess(context: Context, scene: Scene, unclash: Library, peer: Library): Comparison[] {
  const [theirBuild, ourBuild] = context.time([buildWork(peer, scene), buildWork(unclash, scene)], TIMING);
  const [theirBody, ourBody] = [peer.builder(scene.mesh)(), unclash.builder(scene.mesh)()];
  const comparisons = scene.cases
    .filter(({ query }) => theirBody.queries[query])
    .map((item): Comparison => {
      const answers = answerWithinPatience(callsOf(theirBody, item));
      const works = [theirBody, ourBody].map((body) => workOf(callsOf(body, item).slice(0, answers.length)));
      const passes = answers.length === 1 ? 1 : TIMING.passes;
      const [theirs, ours] = context.time(works, { ...TIMING, passes }).map((time) => time / answers.length);
      const { query, distance } = item;
      return {
        library: peer.name,
        scene: scene.name,
        query,
        distance,
        theirs,
        ours,
        ...checkAnswers(ourBody, item, answers),
      };
    });
  theirBody.dispose();
  ourBody.dispose();
  return [buildComparison(peer.name, scene, theirBuild, ourBuild), ...comparisons];
}

/** `peers` gives the driver's word for each library, by the library's name in the tables. */
export function compareNative(
  context: Context,
  scene: Scene,
  unclash: Library,
  driver: string,
  peers: Record<string, NativeLibrary>,
): Comparison[] {
  const body = unclash.builder(scene.mesh)();
  const works = [buildWork(unclash, scene), ...scene.cases.map((item) => workOf(callsOf(body, item)))];
  const [ourBuild, ...ourTimes] = context.time(works, TIMING);
  const timing = context.quick ? { passes: 1, passMilliseconds: 0.05 } : TIMING;
  const comparisons = Object.entries(peers).flatMap(([library, word]) => {
    const { build, cases } = runNative(driver, word, scene, timing);
    const queries = scene.cases.map(
      (item, i): Comparison => ({
        library,
        scene: scene.name,
        query: item.query,
        distance: item.distance,
        theirs: cases[i].microseconds,
        ours: ourTimes[i] / item.poses.length,
        ...checkAnswers(body, item, cases[i].answers),
      }),
    );
    return [buildComparison(library, scene, build, ourBuild), ...queries];
  });
  body.dispose();
  return comparisons;
}
