import { UnclashError } from "@unclash/math";
import { describeValue, refuseOption } from "@unclash/math/internal";
import { chance, FOR_STRATEGY } from "./chance.js";
import { Field } from "./fields.js";
import type { PoolScene } from "./scene.js";
import { describeWorld, type PoolFishState, type PoolState } from "./state.js";
import type { World } from "./world.js";

/** For one fish and one period. Values beyond what the fish can do are clamped. */
export interface PoolCommand {
  /** Forwards, in mm/s. A fish backs up at half of its top speed at most. */
  readonly speed: number;
  /** Radians a second, from +x towards +y. */
  readonly turn: number;
}

/** What a team sees. It is the team's own copy; the scene is frozen. */
export interface PoolView extends PoolState {
  readonly scene: PoolScene;
  readonly team: 0 | 1;
  /** The team's fish, in the order of its commands. */
  readonly own: readonly PoolFishState[];
  /** From 0 up to 1. The numbers follow from the match's seed, the period and the team. */
  random(): number;
}

/** Gives one command for each of `view.own`. */
export type PoolStrategy = (view: PoolView) => readonly PoolCommand[];

export type PoolStrategies = readonly [PoolStrategy, PoolStrategy];

function createView(world: World, team: 0 | 1): PoolView {
  const { period, lastKickOff, score, ball, fish, obstacles } = describeWorld(world);
  const own = fish.filter((one: PoolFishState): boolean => one.team === team);
  let draws = 0;
  const random = (): number => chance(world.seed, FOR_STRATEGY, team, period, draws++);
  return { period, lastKickOff, score, ball, fish, obstacles, scene: world.scene, team, own, random };
}

function readFinite(field: Field): number {
  return Number.isFinite(field.value) ? (field.value as number) : field.refuse("a finite number");
}

function readCommand(field: Field): PoolCommand {
  field.only(["speed", "turn"]);
  return { speed: readFinite(field.at("speed")), turn: readFinite(field.at("turn")) };
}

function ask(world: World, team: 0 | 1, strategy: PoolStrategy): PoolCommand[] {
  const { name, fish } = world.scene.teams[team];
  try {
    return new Field(strategy(createView(world, team)), "commands").items(fish.length, fish.length).map(readCommand);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : `it threw ${describeValue(cause)}`;
    const who = `the strategy of team ${team} (${describeValue(name)})`;
    throw new UnclashError("invalid-argument", `${who} failed in period ${world.period}: ${reason}`, { cause });
  }
}

/** Checked copies of both teams' commands. The world is only read. */
export function askStrategies(world: World, strategies: PoolStrategies): PoolCommand[] {
  if (!Array.isArray(strategies) || strategies.length !== 2) {
    refuseOption("strategies", "a list of two functions, one for each team", strategies);
  }
  for (let team = 0; team < 2; team++) {
    if (typeof strategies[team] !== "function") refuseOption(`strategies[${team}]`, "a function", strategies[team]);
  }
  return ask(world, 0, strategies[0]).concat(ask(world, 1, strategies[1]));
}
