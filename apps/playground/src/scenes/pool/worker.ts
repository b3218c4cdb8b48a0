import {
  ballFightScene,
  createPoolMatch,
  jellyfishScene,
  type PoolMatch,
  type PoolObstacle,
  type PoolScene,
  type PoolState,
  poloScene,
  simplePoolStrategy,
} from "@unclash/dynamics";
import { serve } from "../../shell/worker.js";
import { type Game, SEED } from "./code.js";

export interface Snapshot {
  readonly scene: PoolScene;
  readonly state: PoolState;
}

export type Api = {
  start(game: Game): Snapshot;
  step(): PoolState;
  reset(): Snapshot;
  setObstacle(index: number, obstacle: PoolObstacle): Snapshot;
};

const GAMES = { ballFightScene, poloScene, jellyfishScene };

let match: PoolMatch;
const snapshot = (): Snapshot => ({ scene: match.scene, state: match.state() });

serve({
  start(game) {
    match = createPoolMatch(GAMES[game](), { seed: SEED });
    return snapshot();
  },
  step() {
    match.step([simplePoolStrategy, simplePoolStrategy]);
    return match.state();
  },
  reset() {
    match.reset();
    return snapshot();
  },
  setObstacle(index, obstacle) {
    match.setObstacle(index, obstacle);
    return snapshot();
  },
} satisfies Api);
