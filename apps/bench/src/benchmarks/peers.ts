import { atLeast, type Benchmark, type Context, headline, type Report, type Table, type Target } from "../benchmark.js";
import { describeMeshes } from "../meshes.js";
import { compareInProcess, compareNative } from "../peers/compare.js";
import type { Comparison } from "../peers/library.js";
import { NATIVE_VERSIONS, provideDriver } from "../peers/native-setup.js";
import { loadRapier } from "../peers/rapier.js";
import { hullScene, meshScene } from "../peers/scenes.js";
import { loadThree } from "../peers/three.js";
import { unclashHulls, unclashMeshes } from "../peers/unclash.js";
import { geometricMean, sum } from "../statistics.js";

type Needs = Partial<Record<Comparison["query"], number>>;

const COAL = `Coal ${NATIVE_VERSIONS.coal}`;
const FCL = `FCL ${NATIVE_VERSIONS.fcl}`;
const MESH_NEEDS: Needs = { build: 2, intersects: 8, pairs: 7, distance: 5 };
const HULL_NEEDS: Needs = { intersects: 1.5, distance: 1.5, penetration: 1.5 };

/** In the order in which the keys first appear. */
function grouped(items: readonly Comparison[], keyOf: (item: Comparison) => string): Comparison[][] {
  return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));
}

function speedUp({ theirs, ours }: Comparison): number {
  return theirs / ours;
}

function table(title: string, comparisons: readonly Comparison[]): Table {
  const rows = grouped(comparisons, ({ query }) => query).flatMap((ofQuery) =>
    grouped(ofQuery, ({ library }) => library).map((group) => {
      const answers = sum(group.map((item) => item.answers));
      const agreeing = answers - sum(group.map((item) => item.disagreements));
      return [
        group[0].query,
        group[0].library,
        geometricMean(group.map(({ theirs }) => theirs)),
        geometricMean(group.map(({ ours }) => ours)),
        geometricMean(group.map(speedUp)),
        Math.min(...group.map(speedUp)),
        answers > 0 ? `${agreeing} of ${answers}` : null,
      ];
    }),
  );
  return { title, columns: ["Call", "Peer", "Peer, µs", "Unclash, µs", "Speed-up", "Worst case", "Same answer"], rows };
}

/** Each case counts with the peer that was fastest on it. */
function speedTargets(label: string, comparisons: readonly Comparison[], needs: Needs): Target[] {
  if (comparisons.length === 0) return [];
  return Object.entries(needs).map(([query, need]) => {
    const cases = grouped(
      comparisons.filter((item) => item.query === query),
      ({ scene, distance }) => `${distance} ${scene}`,
    );
    return atLeast(`${label}: ${query}`, geometricMean(cases.map((group) => Math.min(...group.map(speedUp)))), need);
  });
}

function agreementTargets(comparisons: readonly Comparison[]): Target[] {
  return grouped(comparisons, ({ library }) => library).map((group) => {
    const share = 1 - sum(group.map((item) => item.disagreements)) / sum(group.map((item) => item.answers));
    return atLeast(`Answers on which ${group[0].library} agrees, %`, 100 * share, 99);
  });
}

async function run(context: Context): Promise<Report> {
  const native = provideDriver((step) => context.progress(step, 0));
  const libraries = [await loadThree(), await loadRapier()];
  const bodies = context.meshes();
  const onNative: Comparison[] = [];
  const inProcess: Comparison[] = [];
  for (const [n, body] of bodies.entries()) {
    const announce = (label: string, step: number): void =>
      context.progress(`${body.name}: ${label}`, (0.95 * (n + step / (libraries.length + 1))) / bodies.length);
    announce("finding poses", 0);
    const scene = meshScene(body, context.quick);
    if ("driver" in native) {
      announce("Coal and FCL", 0);
      onNative.push(...compareNative(context, scene, unclashMeshes, native.driver, { [COAL]: "coal", [FCL]: "fcl" }));
    }
    for (const [i, library] of libraries.entries()) {
      announce(library.name, i + 1);
      inProcess.push(...compareInProcess(context, scene, unclashMeshes, library));
    }
  }

  const meshes = [...onNative, ...inProcess];
  const tables = [table("Meshes", meshes)];
  const findings = [describeMeshes(bodies)];
  let hulls: Comparison[] = [];
  if ("driver" in native) {
    context.progress("hulls: Coal", 0.95);
    const sizes = context.quick ? [60] : [16, 60, 250, 1000];
    hulls = sizes.flatMap((vertices) =>
      compareNative(context, hullScene(vertices, context.quick), unclashHulls, native.driver, { [COAL]: "coal-hull" }),
    );
    tables.push(table(`Hulls of ${sizes.join(", ")} vertices, by GJK and EPA`, hulls));
  } else {
    findings.push(`Coal and FCL were NOT measured, and their targets are not checked: ${native.obstacle}.`);
  }
  return {
    tables,
    findings,
    targets: [
      ...speedTargets("Meshes, speed-up over the faster of Coal and FCL", onNative, MESH_NEEDS).map(headline),
      atLeast(
        "Meshes, least speed-up in any query over any peer",
        Math.min(...meshes.filter(({ query }) => query !== "build").map(speedUp)),
        1,
      ),
      ...speedTargets("Hulls, speed-up over Coal", hulls, HULL_NEEDS),
      ...agreementTargets([...meshes, ...hulls]),
    ],
    data: { meshes, hulls },
  };
}

export const peers: Benchmark = {
  name: "peers",
  summary: "Against three-mesh-bvh and Rapier, and against native Coal and FCL where they can be installed",
  takesMeshes: true,
  run,
};
