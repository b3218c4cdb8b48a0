// Whole matches in the pool. Each is played twice: once against the clock, and once under a referee, during which it is
// saved as text and resumed.
import {
  ballFightScene,
  createPoolMatch,
  jellyfishScene,
  loadPoolMatch,
  POOL_PERIOD,
  type PoolScene,
  type PoolStrategies,
  poloScene,
  simplePoolStrategy,
} from "@unclash/dynamics";
import { countPoolCrossings, countPoolFaults, createRandom } from "@unclash/testkit";
import { atLeast, atMost, type Benchmark, condition } from "../benchmark.js";
import { cpuMicroseconds } from "../timing.js";

const STRATEGIES: PoolStrategies = [simplePoolStrategy, simplePoolStrategy];

interface Outcome {
  readonly game: string;
  readonly seed: number;
  readonly simulatedSeconds: number;
  readonly cpuSeconds: number;
  readonly goals: number;
  readonly escapes: number;
  readonly overlaps: number;
  readonly crossings: number;
  /** 1 if the resumed match ended otherwise, in any bit. */
  readonly differences: number;
}

function playMatch(scene: PoolScene, seed: number): Outcome {
  const start = cpuMicroseconds();
  const timed = createPoolMatch(scene, { seed });
  const { score } = timed.play(STRATEGIES);
  const cpuSeconds = (cpuMicroseconds() - start) / 1e6;

  const savedAt = createRandom(seed).integer(1, scene.periods - 1);
  let match = createPoolMatch(scene, { seed });
  let before = match.state();
  const faults = { ...countPoolFaults(scene.size, before), crossings: 0 };
  while (!match.isOver) {
    if (match.period === savedAt) match = loadPoolMatch(JSON.stringify(match));
    match.step(STRATEGIES);
    const after = match.state();
    const { escapes, overlaps } = countPoolFaults(scene.size, after);
    faults.escapes += escapes;
    faults.overlaps += overlaps;
    faults.crossings += countPoolCrossings(before, after);
    before = after;
  }
  const differences = JSON.stringify(match) === JSON.stringify(timed) ? 0 : 1;
  const simulatedSeconds = scene.periods * POOL_PERIOD;
  return { game: scene.name, seed, simulatedSeconds, cpuSeconds, goals: score[0] + score[1], ...faults, differences };
}

/** Leaves the ball in the lane of one of polo's Vs, with no fish. Is it in the V's corner when that turns back? */
function isDelivered(polo: PoolScene, seed: number): boolean {
  const index = seed % 2;
  const vee = polo.obstacles[index];
  const [speed] = vee.velocity ?? [0];
  const random = createRandom(seed);
  const position = [Math.sign(speed) * random.between(-700, 0), vee.position[1] + random.between(-140, 140)] as const;
  const match = createPoolMatch({ ...polo, scatter: 0, restartAfter: 0, ball: { position }, teams: [{}, {}] });
  // The V covers 1,800 mm, which ends 800 mm inside the far half.
  while (match.period < 1800 / Math.abs(speed * POOL_PERIOD)) match.step(STRATEGIES);
  const [x, y] = match.state().ball.position;
  return Math.hypot(x - Math.sign(speed) * 800, y - vee.position[1]) < 3 * polo.ball.radius;
}

function total(outcomes: readonly Outcome[], field: Exclude<keyof Outcome, "game">): number {
  return outcomes.reduce((sum, outcome) => sum + outcome[field], 0);
}

function timesRealTime(outcomes: readonly Outcome[]): number {
  return Math.round(total(outcomes, "simulatedSeconds") / total(outcomes, "cpuSeconds"));
}

export const pool: Benchmark = {
  name: "pool",
  summary: "Matches of robot fish among moving obstacles: their speed, and their physical conditions",
  run({ quick, progress }) {
    const count = quick ? 3 : 100;
    const polo = poloScene();
    const scenes = [polo, ballFightScene(), jellyfishScene()].map((scene) =>
      quick ? { ...scene, periods: 600 } : scene,
    );
    const seeds = Array.from({ length: count }, (_, seed) => seed);
    const outcomes = seeds.map((seed) => {
      progress(`match ${seed + 1} of ${count}`, seed / count);
      return playMatch(scenes[seed % scenes.length], seed);
    });
    const games = scenes.map(({ name }) => outcomes.filter(({ game }) => game === name));
    const delivered = seeds.filter((seed) => isDelivered(polo, seed)).length;
    return {
      tables: [
        {
          title: `Matches of ${scenes[0].periods * POOL_PERIOD} seconds, both strategies included`,
          columns: ["Game", "Matches", "Goals a match", "ms a match", "Times real time"],
          rows: games.map((played) => [
            played[0].game,
            played.length,
            total(played, "goals") / played.length,
            (1000 * total(played, "cpuSeconds")) / played.length,
            timesRealTime(played),
          ]),
        },
      ],
      findings: [],
      targets: [
        atLeast("Times real time, in the slowest game", Math.min(...games.map(timesRealTime)), 1000),
        condition(atMost("Bodies out of the pool, over all periods", total(outcomes, "escapes"), 0)),
        condition(atMost("Overlaps, over all periods", total(outcomes, "overlaps"), 0)),
        condition(atMost("Passages through an obstacle", total(outcomes, "crossings"), 0)),
        condition(atLeast("Balls that a V delivered", delivered, count)),
        condition(atMost("Resumed matches that ended otherwise", total(outcomes, "differences"), 0)),
      ],
      data: outcomes,
    };
  },
};
