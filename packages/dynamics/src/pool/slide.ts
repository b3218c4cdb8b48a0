// A body pinned between a moving obstacle and a wall gets no push along the wall, so it looks for the way out itself.
import { copyFigure, createFigure, type Figure, findOverlap, isInPool } from "./figure.js";
import { type Body, type Brace, type Obstacle, obstacleFigures, type World } from "./world.js";

/** Millimetres a second. */
const SLIDE_SPEED = 3000;

interface Exit {
  readonly x: number;
  readonly y: number;
  readonly strides: number;
}

/**
 * Walks along the wall until the body, pressed against it, is clear of what is `coming`. The way there must be free of
 * all that is `present`; a stride is too short to step over anything.
 */
function findExit(
  { stride, scene }: World,
  start: Figure,
  wall: Brace,
  side: number,
  present: readonly Figure[],
  coming: readonly Figure[],
): Exit | undefined {
  const [x, y] = [-side * wall.y, side * wall.x];
  const gap = start.x * wall.x + start.y * wall.y - wall.offset;
  const probe = copyFigure(createFigure(), start);
  for (let strides = 1; ; strides++) {
    probe.x = start.x + strides * stride * x;
    probe.y = start.y + strides * stride * y;
    if (!isInPool(probe, scene.size) || findOverlap(probe, present) >= 0) return undefined;
    probe.x -= gap * wall.x;
    probe.y -= gap * wall.y;
    if (findOverlap(probe, coming) < 0) return { x, y, strides };
  }
}

/** Moves a pinned body towards its nearest exit, before the obstacles advance. False if it has none. */
export function slideOut(world: World, body: Body, seconds: number): boolean {
  const coming = body.obstacles.flatMap(({ isAdvancing, next }: Obstacle) => (isAdvancing ? next.parts : []));
  if (coming.length === 0 || body.braces.length === 0) return false;
  const present = obstacleFigures(world);
  for (const other of world.bodies) if (other !== body) present.push(other.figure);

  let best: Exit | undefined;
  // In a corner, the last two braces are its two walls.
  for (const wall of body.braces.slice(-2)) {
    for (const side of [1, -1]) {
      const exit = findExit(world, body.figure, wall, side, present, coming);
      if (exit && (!best || exit.strides < best.strides)) best = exit;
    }
  }
  if (!best) return false;
  const strides = Math.min(best.strides, Math.ceil((SLIDE_SPEED * seconds) / world.stride));
  body.figure.x += strides * world.stride * best.x;
  body.figure.y += strides * world.stride * best.y;
  return true;
}
