// What the controls change in an obstacle.
import type { PoolObstacle, PoolPoint, PoolScene } from "@unclash/dynamics";

export type Change = Partial<Record<keyof PoolObstacle | "radius" | "length", unknown>>;
export type EffectName = "none" | "slow" | "stun";

/** A patrol turns back this far from the wall. */
const WALL_ROOM = 200;

export const sizeOf = (obstacle: PoolObstacle): number =>
  "radius" in obstacle ? 2 * obstacle.radius : obstacle.length;
export const speedOf = ({ velocity = [0, 0] }: PoolObstacle): number => Math.hypot(...velocity);

/** An obstacle that swells keeps its proportions. */
export function resized(obstacle: PoolObstacle, size: number): Change {
  if (!("radius" in obstacle)) return { length: size };
  const { morph } = obstacle;
  if (!morph?.radius) return { radius: size / 2 };
  return { radius: size / 2, morph: { ...morph, radius: Math.round((morph.radius * size) / sizeOf(obstacle)) } };
}

/** To and fro across the pool, along the axis that it had, so that it can start anywhere. */
export function patrolling({ size }: PoolScene, obstacle: PoolObstacle, speed: number): Change {
  if (speed === 0) return { velocity: undefined, turnBack: undefined };
  const k = obstacle.velocity?.[0] ? 0 : 1;
  const reach = Math.max(size[k] / 2 - WALL_ROOM, Math.abs(obstacle.position[k]));
  const signed = obstacle.position[k] > 0 ? -speed : speed;
  return { velocity: k === 0 ? [signed, 0] : [0, signed], turnBack: { axis: "xy"[k], min: -reach, max: reach } };
}

export function moved(scene: PoolScene, obstacle: PoolObstacle, [x, y]: PoolPoint): Change {
  const within = (value: number, k: number): number =>
    Math.round(Math.min(scene.size[k] / 2, Math.max(-scene.size[k] / 2, value)));
  const position = [within(x, 0), within(y, 1)] as const;
  const speed = speedOf(obstacle);
  return speed === 0 ? { position } : { position, ...patrolling(scene, { ...obstacle, position }, speed) };
}

export function withEffect(kind: EffectName): Change {
  return { effect: { none: undefined, slow: { kind, periods: 20, factor: 0.4 }, stun: { kind, periods: 15 } }[kind] };
}
