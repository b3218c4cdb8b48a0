// The saved-match format.
import { checkVersion, type Field, MAX_SEED } from "./fields.js";
import { checkPlaces } from "./placing.js";
import { readScene } from "./read-scene.js";
import type { PoolPoint, PoolScene } from "./scene.js";
import { describeWorld, type PoolFishState, type PoolObstacleState } from "./state.js";
import { type Condition, createWorld, type Fish, putBody, type Stall, type World } from "./world.js";

const FORMAT = "unclash-pool-match";

type SavedFish = Omit<PoolFishState, "team" | "outline">;

/** Everything that decides the rest of a match, but for the strategies. */
export interface SavedPoolMatch {
  readonly format: "unclash-pool-match";
  readonly version: 1;
  readonly scene: PoolScene;
  readonly seed: number;
  readonly period: number;
  readonly lastKickOff: number;
  readonly score: readonly [number, number];
  readonly ball: { readonly position: PoolPoint; readonly velocity: PoolPoint };
  readonly stall: Stall;
  readonly fish: readonly SavedFish[];
  readonly obstacles: readonly { readonly clock: number }[];
}

export function saveWorld(world: World): SavedPoolMatch {
  const { period, lastKickOff, score, ball, fish, obstacles } = describeWorld(world);
  return {
    format: FORMAT,
    version: 1,
    scene: world.scene,
    seed: world.seed,
    period,
    lastKickOff,
    score,
    ball: { position: ball.position, velocity: ball.velocity },
    stall: { spot: [...world.stall.spot], since: world.stall.since },
    fish: fish.map(({ team: _team, outline: _outline, ...saved }: PoolFishState): SavedFish => saved),
    obstacles: obstacles.map(({ clock }: PoolObstacleState): { clock: number } => ({ clock })),
  };
}

/** Trusts its input. */
export function restoreWorld(saved: SavedPoolMatch): World {
  const clocks = saved.obstacles.map(({ clock }: { clock: number }): number => clock);
  const world = createWorld(saved.scene, saved.seed, clocks);
  world.period = saved.period;
  world.lastKickOff = saved.lastKickOff;
  world.stall = saved.stall;
  Object.assign(world.score, saved.score);
  Object.assign(world.ballVelocity, saved.ball.velocity);
  putBody(world.ball, saved.ball.position, 0);
  for (const [i, { position, angle, ...condition }] of saved.fish.entries()) {
    const fish: Fish = Object.assign(world.fish[i], condition satisfies Condition);
    putBody(fish.body, position, angle);
  }
  return world;
}

function readFish(field: Field, { size, fish: build }: PoolScene): SavedFish {
  field.only(["position", "angle", "speed", "stunnedFor", "immuneFor", "slowedFor", "slowFactor"]);
  return {
    position: field.at("position").point(size),
    angle: field.at("angle").angle(),
    speed: field.at("speed").number(-build.maxSpeed, build.maxSpeed),
    stunnedFor: field.at("stunnedFor").periods(0),
    immuneFor: field.at("immuneFor").periods(0),
    slowedFor: field.at("slowedFor").periods(0),
    slowFactor: field.at("slowFactor").number(0, 1),
  };
}

export function readWorld(field: Field): World {
  const format = field.at("format").oneOf([FORMAT]);
  const version = checkVersion(field);
  field.only([
    "format",
    "version",
    "scene",
    "seed",
    "period",
    "lastKickOff",
    "score",
    "ball",
    "stall",
    "fish",
    "obstacles",
  ]);
  const scene = readScene(field.at("scene"));
  const period = field.at("period").integer(0, scene.periods);
  const [first, second] = field.at("score").items(2, 2);
  const ball = field.at("ball").only(["position", "velocity"]);
  const stall = field.at("stall").only(["spot", "since"]);
  const fishCount = scene.teams[0].fish.length + scene.teams[1].fish.length;
  const fish = field.at("fish").items(fishCount, fishCount);
  const obstacles = field.at("obstacles").items(scene.obstacles.length, scene.obstacles.length);
  const world = restoreWorld({
    format,
    version,
    scene,
    seed: field.at("seed").integer(0, MAX_SEED),
    period,
    lastKickOff: field.at("lastKickOff").integer(0, period),
    score: [first.integer(0, period), second.integer(0, period)],
    ball: {
      position: ball.at("position").point(scene.size),
      // Scaling a velocity down to the limit may round to just above it.
      velocity: ball.at("velocity").vector(scene.ball.maxSpeed + 1),
    },
    stall: { spot: stall.at("spot").point(scene.size), since: stall.at("since").integer(0, period) },
    fish: fish.map((one: Field): SavedFish => readFish(one, scene)),
    obstacles: obstacles.map((one: Field) => ({ clock: one.only(["clock"]).at("clock").number(0, period) })),
  });
  const positions = [...fish, ball].map((body: Field): Field => body.at("position"));
  checkPlaces(world, positions, obstacles);
  return world;
}
