// Letters and digits fall through funnels and down ramps into a bin: with each of our responses, and in Rapier.
import { lettersScene } from "@unclash/dynamics";
import { atLeast, atMost, type Benchmark, condition, type Target } from "../benchmark.js";
import { unclashEngine } from "../letters/engine.js";
import { rapierEngine } from "../letters/rapier.js";
import { type Outcome, RESTING_SPEED, referee } from "../letters/referee.js";

const SECONDS = 10;
/** Undoing an overlap lifts a body a little. As a share of the starting energy. */
const ENERGY_ALLOWANCE = 1e-4;

function targetsOf({ engine, cpuSeconds, escapes, fastest, overlap, energyRise }: Outcome): Target[] {
  return [
    atLeast(`${engine}: times real time`, SECONDS / cpuSeconds, 1),
    condition(atMost(`${engine}: letters outside the bin`, escapes, 0)),
    condition(atMost(`${engine}: top speed at the end, in heights a second`, fastest, RESTING_SPEED)),
    condition(atMost(`${engine}: thickest overlap at rest, in % of a height`, 100 * overlap, 2)),
    condition(atMost(`${engine}: rise of energy, in % of that at the start`, 100 * energyRise, 100 * ENERGY_ALLOWANCE)),
  ];
}

export const letters: Benchmark = {
  name: "letters",
  summary: "200 non-convex letters fall through ramps and funnels, with each response and in Rapier",
  async run({ quick, progress }) {
    const count = quick ? 6 : 200;
    const scene = lettersScene({ count });
    const engines = [unclashEngine(scene, "impulse"), unclashEngine(scene, "penalty"), await rapierEngine(scene)];
    const outcomes = engines.map((engine, index) =>
      referee(scene, engine, SECONDS, (share) => progress(engine.name, (index + share) / engines.length)),
    );
    return {
      tables: [
        {
          title: `${count} letters for ${SECONDS} seconds`,
          columns: [
            "Engine",
            "CPU seconds",
            "Slowest frame, ms",
            "Outside the bin",
            "At rest from, s",
            "Thickest overlap, %",
            "Longest freeing move (not judged), %",
            "Rise of energy, %",
          ],
          rows: outcomes.map((outcome) => [
            outcome.engine,
            outcome.cpuSeconds,
            1000 * outcome.slowestFrameSeconds,
            outcome.escapes,
            outcome.restsFrom,
            100 * outcome.overlap,
            100 * outcome.depth,
            100 * outcome.energyRise,
          ]),
        },
      ],
      findings: [
        "Overlaps and moves are in percent of a letter's height. Sleeping bodies cost next to nothing, so the slowest frame says more about the fall than the total does.",
      ],
      targets: outcomes.slice(0, 2).flatMap(targetsOf),
      data: outcomes,
    };
  },
};
