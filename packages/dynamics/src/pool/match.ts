import { refuseArgument, refuseUnknownOptions } from "@unclash/math/internal";
import { Field, MAX_SEED, openDocument } from "./fields.js";
import { runPeriod } from "./period.js";
import { kickOff, makeWay } from "./placing.js";
import { loadPoolScene } from "./read-scene.js";
import { readWorld, restoreWorld, type SavedPoolMatch, saveWorld } from "./saved.js";
import type { PoolObstacle, PoolScene, PoolSceneInput } from "./scene.js";
import { describeWorld, type PoolState } from "./state.js";
import { askStrategies, type PoolStrategies } from "./strategy.js";
import { createWorld, type World } from "./world.js";

export interface PoolMatchOptions {
  /** Decides the kick-offs, the random tracks and `view.random`. A whole number below 2³², 0 by default. */
  readonly seed?: number;
}

/** A call that throws leaves the match as the last whole period left it. */
export interface PoolMatch {
  readonly scene: PoolScene;
  readonly period: number;
  readonly isOver: boolean;
  /** A fresh copy, with the outline of everything. */
  state(): PoolState;
  /** Plays one period, unless the match is over. */
  step(strategies: PoolStrategies): void;
  /** Plays to the end, and gives the final state. */
  play(strategies: PoolStrategies): PoolState;
  /** Goes back to the first kick-off of the present scene, with the same seed. */
  reset(): void;
  clone(): PoolMatch;
  /**
   * Replaces an obstacle of the scene, adds one after the last, or with null removes one. The new one starts its script
   * now, and any body that it covers moves to a free place nearby.
   */
  setObstacle(index: number, obstacle: PoolObstacle | null): void;
  /** Sends one obstacle back to the start of its script. */
  resetObstacle(index: number): void;
  /** For `JSON.stringify(match)`, which `loadPoolMatch` reads. */
  toJSON(): SavedPoolMatch;
}

function startWorld(scene: PoolScene, seed: number): World {
  const world = createWorld(scene, seed);
  kickOff(world);
  return world;
}

function withItem<Item>(items: readonly Item[], index: number, item: Item | null): Item[] {
  return [...items.slice(0, index), ...(item === null ? [] : [item]), ...items.slice(index + 1)];
}

class Match implements PoolMatch {
  #world: World;
  #isAsking: boolean = false;

  constructor(world: World) {
    this.#world = world;
  }

  get scene(): PoolScene {
    return this.#world.scene;
  }

  get period(): number {
    return this.#world.period;
  }

  get isOver(): boolean {
    return this.period >= this.scene.periods;
  }

  #refuseFromStrategy(): void {
    if (this.#isAsking) refuseArgument("a strategy cannot change the match that it plays");
  }

  state(): PoolState {
    return describeWorld(this.#world);
  }

  step(strategies: PoolStrategies): void {
    this.#refuseFromStrategy();
    if (this.isOver) return;
    this.#isAsking = true;
    try {
      runPeriod(this.#world, askStrategies(this.#world, strategies));
    } finally {
      this.#isAsking = false;
    }
  }

  play(strategies: PoolStrategies): PoolState {
    while (!this.isOver) this.step(strategies);
    return this.state();
  }

  reset(): void {
    this.#refuseFromStrategy();
    this.#world = startWorld(this.scene, this.#world.seed);
  }

  clone(): PoolMatch {
    return new Match(restoreWorld(this.toJSON()));
  }

  setObstacle(index: number, obstacle: PoolObstacle | null): void {
    this.#refuseFromStrategy();
    const saved = this.toJSON();
    new Field(index, "index").integer(0, saved.obstacles.length - (obstacle === null ? 1 : 0));
    const scene = loadPoolScene({ ...saved.scene, obstacles: withItem(saved.scene.obstacles, index, obstacle) });
    const obstacles = withItem(saved.obstacles, index, obstacle && { clock: 0 });
    const world = restoreWorld({ ...saved, scene, obstacles });
    if (!makeWay(world))
      new Field(obstacle, `obstacles[${index}]`).complain("leaves no room for a body that it covers");
    this.#world = world;
  }

  resetObstacle(index: number): void {
    const { obstacles } = this.scene;
    this.setObstacle(index, obstacles[new Field(index, "index").integer(0, obstacles.length - 1)]);
  }

  toJSON(): SavedPoolMatch {
    return saveWorld(this.#world);
  }
}

/** A match at its first kick-off. The scene is JSON text or data. */
export function createPoolMatch(scene: string | PoolSceneInput, options: PoolMatchOptions = {}): PoolMatch {
  refuseUnknownOptions("createPoolMatch", options, ["seed"]);
  return new Match(startWorld(loadPoolScene(scene), new Field(options.seed, "seed").or(0).integer(0, MAX_SEED)));
}

/** Takes up a saved match, given as JSON text or as data. With the same strategies, it ends as the original does. */
export function loadPoolMatch(saved: string | SavedPoolMatch): PoolMatch {
  return new Match(readWorld(openDocument(saved, "the saved match")));
}
