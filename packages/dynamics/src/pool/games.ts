// The scenes that come with the package.
import { loadPoolScene } from "./read-scene.js";
import type { PoolObstacle, PoolPoint, PoolScene, PoolTeam } from "./scene.js";

/** Each game looks the same from both ends: the right half, side -1, is the left half turned about the centre. */
type Side = 1 | -1;

function bothSides<Item>(make: (side: Side) => Item[]): Item[] {
  return [...make(1), ...make(-1)];
}

function facing(side: Side): number {
  return side === 1 ? 0 : Math.PI;
}

function game(name: string, places: readonly PoolPoint[], obstacles: (side: Side) => PoolObstacle[]): PoolScene {
  const team = (side: Side): Partial<PoolTeam>[] => [
    { fish: places.map(([x, y]: PoolPoint) => ({ position: [side * x, side * y], angle: facing(side) })) },
  ];
  const posts = (side: Side): PoolObstacle[] =>
    [320, -320].map((y: number) => ({
      name: "post",
      shape: "box",
      position: [side * -1425, y],
      length: 150,
      width: 40,
    }));
  return loadPoolScene({
    version: 1,
    name,
    scatter: 60,
    restartAfter: 100,
    teams: bothSides(team),
    obstacles: [...bothSides(obstacles), ...bothSides(posts)],
  });
}

function guard(side: Side): PoolObstacle {
  return {
    name: "guard",
    shape: "rectangle",
    position: [side * -1050, side * -500],
    angle: Math.PI / 2,
    length: 300,
    width: 60,
    velocity: [0, side * 125],
    turnBack: { periods: 80 },
  };
}

const PAIR: readonly PoolPoint[] = [
  [-600, 300],
  [-600, -300],
];

/** Two against two, with a rectangle to evade that patrols before each goal. */
export function ballFightScene(): PoolScene {
  return game("2v2 ball fight", PAIR, (side: Side): PoolObstacle[] => [guard(side)]);
}

/** Five against five. Along each side runs a V that carries the ball towards one team's target. */
export function poloScene(): PoolScene {
  const places: PoolPoint[] = [
    [-400, 0],
    [-600, 300],
    [-600, -300],
    [-900, 150],
    [-1150, -100],
  ];
  return game("5v5 polo", places, (side: Side): PoolObstacle[] => [
    {
      name: "carrier",
      shape: "vee",
      position: [side * -1000, side * 700],
      angle: facing(side),
      length: 240,
      width: 30,
      opening: Math.PI / 2,
      velocity: [side * 150, 0],
      turnBack: side === 1 ? { axis: "x", min: -1000, max: 800 } : { axis: "x", min: -800, max: 1000 },
    },
  ]);
}

/** Two against two among stinging jellyfish that swell and wander, and bars that spin, curl up and slow a fish. */
export function jellyfishScene(): PoolScene {
  return game("2v2 among jellyfish", PAIR, (side: Side): PoolObstacle[] => [
    {
      name: "jellyfish",
      shape: "circle",
      position: [side * -1000, side * 600],
      radius: 50,
      morph: { radius: 110, periods: 25 },
      randomTrack: { min: [-1100, -900], max: [1100, 900], periods: 90 },
      effect: { kind: "stun", periods: 15 },
    },
    {
      name: "weed",
      shape: "vee",
      position: [0, side * 650],
      angle: facing(side),
      length: 170,
      width: 20,
      opening: Math.PI,
      angularVelocity: 0.5,
      morph: { opening: Math.PI / 2, periods: 40 },
      effect: { kind: "slow", periods: 20, factor: 0.4 },
    },
  ]);
}
