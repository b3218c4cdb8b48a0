// Putting bodies where they fit: at a kick-off, and when an obstacle is put on top of them.
import { chance, FOR_KICK_OFF } from "./chance.js";
import type { Field } from "./fields.js";
import { type Figure, findOverlap, isInPool } from "./figure.js";
import type { PoolPoint } from "./scene.js";
import { writeStance } from "./script.js";
import { cosine, magnitude, sine } from "./trig.js";
import { type Body, freshCondition, homePlaces, obstacleFigures, putBody, teamInGoal, type World } from "./world.js";

const SPIRAL_POINTS = 2000;
const GOLDEN_ANGLE = 2.399963229728653;

function figureOf({ figure }: Body): Figure {
  return figure;
}

/** Refuses a world in which a body is out of the pool or overlaps something. The fields say what to call each. */
export function checkPlaces(world: World, bodies: readonly Field[], obstacles: readonly Field[]): void {
  const figures = world.bodies.map(figureOf);
  for (const [i, figure] of figures.entries()) {
    if (!isInPool(figure, world.scene.size)) bodies[i].complain("puts the body through a wall of the pool");
    const other = findOverlap(figure, figures.slice(0, i));
    if (other >= 0) bodies[i].complain(`makes the body overlap the one at ${bodies[other].path}`);
    for (const [k, { stance }] of world.obstacles.entries()) {
      if (findOverlap(figure, stance.parts) >= 0) bodies[i].complain(`makes the body overlap ${obstacles[k].path}`);
    }
  }
}

/** Puts the body at the first free point of a spiral from `wanted` that covers the pool. False if there is none. */
function putNear(world: World, body: Body, wanted: PoolPoint, angle: number, taken: readonly Figure[]): boolean {
  const { scene } = world;
  const diagonal = magnitude(scene.size[0], scene.size[1]);
  for (let i = 0; i < SPIRAL_POINTS; i++) {
    const [radius, turn] = [(diagonal * i) / SPIRAL_POINTS, i * GOLDEN_ANGLE];
    putBody(body, [wanted[0] + radius * cosine(turn), wanted[1] + radius * sine(turn)], angle);
    if (body === world.ball && teamInGoal(scene, body.figure) >= 0) continue;
    if (isInPool(body.figure, scene.size) && findOverlap(body.figure, taken) < 0) return true;
  }
  return false;
}

/** Moves each body that an obstacle covers to a free place nearby. False if one finds none. */
export function makeWay(world: World): boolean {
  const obstacles = obstacleFigures(world);
  return world.bodies.every((body: Body): boolean => {
    if (findOverlap(body.figure, obstacles) < 0) return true;
    const others = world.bodies.filter((other: Body): boolean => other !== body).map(figureOf);
    return putNear(world, body, [body.figure.x, body.figure.y], body.angle, [...obstacles, ...others]);
  });
}

/** Brings the bodies home and to rest. The obstacles run on, unless they leave no room. */
export function kickOff(world: World): void {
  const { scene, seed, bodies } = world;
  for (const fish of world.fish) Object.assign(fish, freshCondition());
  world.ballVelocity.fill(0);
  world.lastKickOff = world.period;
  world.stall = { spot: scene.ball.position, since: world.period };
  const homes = homePlaces(scene);
  const taken = obstacleFigures(world);
  const haveRoom = bodies.every((body: Body, i: number): boolean => {
    const { position, angle } = homes[i];
    const scattered = (axis: number): number =>
      position[axis] + scene.scatter * (2 * chance(seed, FOR_KICK_OFF, i, world.period, axis) - 1);
    const hasRoom = putNear(world, body, [scattered(0), scattered(1)], angle, taken);
    taken.push(body.figure);
    return hasRoom;
  });
  if (haveRoom) return;
  // The scene as it is written was checked, so it always fits.
  for (const [i, { position, angle }] of homes.entries()) putBody(bodies[i], position, angle);
  for (const obstacle of world.obstacles) {
    obstacle.clock = 0;
    writeStance(obstacle.stance, obstacle.script, 0, seed);
  }
}
