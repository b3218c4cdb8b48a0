import type { Benchmark, Context, Report } from "../benchmark.js";
import { generalizedSection } from "../motion/generalized.js";
import { planningSection } from "../motion/planning.js";
import { sweepSection } from "../motion/sweeps.js";

async function run(context: Context): Promise<Report> {
  const sweeps = sweepSection(context);
  const planning = planningSection(context);
  const generalized = await generalizedSection(context);
  const sections = [sweeps, generalized, planning];
  return {
    tables: sections.flatMap(({ tables }) => tables),
    findings: sections.flatMap(({ findings }) => findings),
    targets: sections.flatMap(({ targets }) => targets),
    plots: sections.flatMap(({ plots = [] }) => plots),
    data: generalized.data,
  };
}

export const motion: Benchmark = {
  name: "motion",
  summary: "Sweeps against distance calls, generalized depth, and the planner on its two scenes",
  takesMeshes: true,
  run,
};
