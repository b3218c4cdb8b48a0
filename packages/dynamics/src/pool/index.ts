export { ballFightScene, jellyfishScene, poloScene } from "./games.js";
export { createPoolMatch, loadPoolMatch, type PoolMatch, type PoolMatchOptions } from "./match.js";
export { type PoolOverlap, poolObstacleAt, poolOverlap } from "./queries.js";
export { loadPoolScene } from "./read-scene.js";
export type { SavedPoolMatch } from "./saved.js";
export {
  POOL_PERIOD,
  type PoolArea,
  type PoolFigure,
  type PoolObstacle,
  type PoolPoint,
  type PoolScene,
  type PoolSceneInput,
  type PoolTeam,
} from "./scene.js";
export { simplePoolStrategy } from "./simple-strategy.js";
export type { PoolFishState, PoolObstacleState, PoolOutline, PoolState } from "./state.js";
export type { PoolCommand, PoolStrategies, PoolStrategy, PoolView } from "./strategy.js";
