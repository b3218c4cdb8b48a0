import { countPoolFaults, createRandom, outlinesOverlap } from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import {
  createPoolMatch,
  loadPoolMatch,
  type PoolFigure,
  type PoolMatch,
  type PoolObstacle,
  type PoolSceneInput,
  type PoolState,
  type PoolStrategy,
  poloScene,
  poolObstacleAt,
  poolOverlap,
} from "../src/pool/index.js";

const swim =
  (speed: number, turn = 0): PoolStrategy =>
  ({ own }) =>
    own.map(() => ({ speed, turn }));
const wild: PoolStrategy = ({ own, random }) =>
  own.map(() => ({ speed: (random() - 0.2) * 1e300, turn: (random() - 0.5) * 1e300 }));

const start = (scene: Omit<PoolSceneInput, "version">, seed = 0) => createPoolMatch({ version: 1, ...scene }, { seed });
const oneFish = (x: number, y: number, angle = 0) => [{ fish: [{ position: [x, y] as const, angle }] }, {}];
const ASIDE = { position: [0, -900] } as const;

/** Plays under the referee, and gives the state after each period. */
function run(match: PoolMatch, periods: number, strategy = swim(0)): PoolState[] {
  return Array.from({ length: periods }, () => {
    match.step([strategy, strategy]);
    const state = match.state();
    expect(countPoolFaults(match.scene.size, state), `period ${state.period}`).toEqual({ escapes: 0, overlaps: 0 });
    return state;
  });
}
const end = (...args: Parameters<typeof run>) => run(...args).at(-1) as PoolState;
const near = (values: number[], digits = 6) => values.map((value) => expect.closeTo(value, digits));

describe("scripts", () => {
  const bar = { shape: "rectangle", position: [100, 200], angle: 0.25, length: 200, width: 40 } as const;

  test("turning back by count: after n cycles and k periods, it is k periods out or as many from home", () => {
    const obstacle = { ...bar, velocity: [70, 33], angularVelocity: 0.9, turnBack: { periods: 17 } } as const;
    const states = run(start({ ball: ASIDE, obstacles: [obstacle] }), 40 * 34);
    for (const n of [0, 1, 7, 39]) {
      for (let k = 1; k <= 34; k++) {
        const seconds = 0.1 * Math.min(k, 34 - k);
        const { position, angle } = states[34 * n + k - 1].obstacles[0];
        expect([...position, angle]).toEqual(near([100 + 70 * seconds, 200 + 33 * seconds, 0.25 + 0.9 * seconds], 9));
      }
    }
    expect(poolObstacleAt(obstacle, 34 * 250_000).position).toEqual([100, 200]);
  });

  test.each([130, -130])("turning back at a coordinate reflects within the period, at %d mm/s", (speed) => {
    const turnBack = { axis: "y", min: -250, max: 500 } as const;
    const obstacle = { ...bar, velocity: [0, speed], turnBack } as const;
    let [y, step] = [200, speed / 10];
    for (const state of run(start({ ball: ASIDE, obstacles: [obstacle] }), 600)) {
      y += step;
      if (y > 500 || y < -250) [y, step] = [(y > 500 ? 1000 : -500) - y, -step];
      expect(state.obstacles[0].position).toEqual(near([100, y]));
    }
    expect(poolObstacleAt(obstacle, (1000 * 1500) / 13).position).toEqual(near([100, 200]));
  });

  test("corners are where sine and cosine put them, at any angle", () => {
    for (let angle = -999; angle < 1000; angle += 7.3) {
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const [outline] = poolObstacleAt({ ...bar, angle }, 0).outlines;
      const corner = near([100 + 100 * cos + 20 * sin, 200 + 100 * sin - 20 * cos], 9);
      expect(outline).toMatchObject({ corners: { 0: corner } });
    }
  });

  test("a circle swells and shrinks, and pushes the ball as it does", () => {
    const jelly = { shape: "circle", position: [-100, 0], radius: 20, morph: { radius: 220, periods: 10 } } as const;
    const states = run(start({ obstacles: [jelly] }), 20);
    expect([4, 9, 14, 19].map((i) => states[i].obstacles[0].outlines[0])).toMatchObject(
      near([120, 220, 120, 20]).map((radius) => ({ radius })),
    );
    expect(states[9].ball.position[0]).toBeGreaterThan(177);
  });

  test("a random track keeps to its area, and follows from the seeds", () => {
    const randomTrack = { min: [-500, 100], max: [900, 700], periods: 7 } as const;
    const rover = { shape: "circle", position: [0, 300], radius: 30, randomTrack } as const;
    const track = (seed: number) => run(start({ ball: ASIDE, obstacles: [rover, rover] }, seed), 300);
    const states = track(5);
    const xs = states.map(({ obstacles }) => obstacles[0].position[0]);
    expect([Math.min(...xs), Math.max(...xs)]).toEqual([expect.closeTo(-450, -2), expect.closeTo(850, -2)]);
    expect(track(5)).toEqual(states);
    expect(track(6)[50].obstacles).not.toEqual(states[50].obstacles);
    expect(states[50].obstacles[1]).not.toEqual(states[50].obstacles[0]);
    expect(poolObstacleAt(rover, 51, { seed: 5 })).toEqual(states[50].obstacles[0]);
  });
});

describe("effects", () => {
  const sting = (effect: PoolObstacle["effect"]) =>
    start({
      ball: ASIDE,
      teams: oneFish(-200, 0),
      obstacles: [{ shape: "box", position: [0, 0], length: 100, width: 400, effect }],
    });

  test("a stunned fish lies still for so many periods, and then has time to get away", () => {
    const match = sting({ kind: "stun", periods: 12, recovery: 5 });
    const states = run(match, 30, swim(350)).map(({ fish }) => fish[0]);
    const first = states.findIndex(({ stunnedFor }) => stunnedFor === 12);
    for (const fish of states.slice(first, first + 13)) expect(fish.position).toEqual(states[first].position);
    expect(states[first + 12]).toMatchObject({ speed: 0, stunnedFor: 0, immuneFor: 5 });
    expect(states[first + 16]).toMatchObject({ speed: 320, stunnedFor: 0 });
    expect(states[first + 17].stunnedFor).toBe(12);
  });

  test("a slowed fish swims at a fraction, until that wears off", () => {
    const match = sting({ kind: "slow", periods: 10, factor: 0.2 });
    expect(end(match, 8, swim(350)).fish[0]).toMatchObject({ speed: 70, slowedFor: 10 });
    const speeds = run(match, 13, swim(-1000)).map(({ fish }) => fish[0].speed);
    expect(speeds).toEqual([-10, ...Array(9).fill(-35), -115, -175, -175]);
  });
});

describe("collision", () => {
  test("every pair of circle, line, box and rectangle agrees with the referee, and parts by the least move", () => {
    const random = createRandom(1);
    const figure = (shape: string) => {
      const [length, width, angle] = [random.between(20, 300), random.between(20, 300), random.between(-4, 4)];
      const sizes = { circle: { radius: length / 2 }, line: { length, angle }, box: { length, width } }[shape];
      const position = [random.between(-120, 120), random.between(-120, 120)];
      return { shape, position, ...(sizes ?? { length, width, angle }) } as unknown as PoolFigure;
    };
    const meet = (a: PoolFigure, b: PoolFigure, [x, y]: readonly number[], by: number) => {
      const moved = { ...a, position: [a.position[0] + by * x, a.position[1] + by * y] } as const;
      return outlinesOverlap(poolObstacleAt(moved, 0).outlines[0], poolObstacleAt(b, 0).outlines[0]);
    };
    const shapes = ["circle", "line", "box", "rectangle"];
    const hits = new Set<string>();
    for (let i = 0; i < 640; i++) {
      const [a, b] = [figure(shapes[i % 4]), figure(shapes[(i >> 2) % 4])];
      const overlap = poolOverlap(a, b);
      expect(overlap !== null).toBe(meet(a, b, [0, 0], 0));
      if (!overlap) continue;
      hits.add(a.shape + b.shape);
      expect(meet(a, b, overlap.normal, overlap.depth)).toBe(false);
      for (let k = 0; k < 12; k++) expect(meet(a, b, [Math.cos(k), Math.sin(k)], 0.98 * overlap.depth)).toBe(true);
    }
    expect(hits.size).toBe(16);
  });

  test("the ball leaves a moving face at (1 + e) times its speed, and a wall at e times its own", () => {
    const bat = {
      shape: "line",
      position: [0, -100],
      length: 400,
      velocity: [0, 500],
      turnBack: { periods: 2 },
    } as const;
    const states = run(start({ ball: { drag: 0, restitution: 0.5 }, obstacles: [bat] }), 20);
    expect(states[3].ball.velocity).toEqual(near([0, 750]));
    expect(states[19].ball.velocity).toEqual(near([0, -375]));
  });

  test("a fish that drives the ball into a wall is stopped, for the wall has the last word", () => {
    const match = start({ ball: { position: [0, 700] }, teams: oneFish(0, 400, Math.PI / 2) });
    const { ball, fish } = end(match, 60, swim(350));
    expect([ball.position[1], fish[0].position[1]]).toEqual([expect.closeTo(942, 0), expect.closeTo(764, -0.5)]);
  });

  test.each([-120, 0, 90])("polo's V gathers a ball %d mm off its line, and delivers it", (offset) => {
    const ball = { position: [-600, 700 + offset] } as const;
    const match = createPoolMatch({ ...poloScene(), scatter: 0, ball, teams: [{}, {}] });
    expect(end(match, 120).ball.position).toEqual(near([910, 700], -1.5));
    expect(end(match, 60).ball.position[0]).toBeGreaterThan(900);
  });
});

describe("a pinned body", () => {
  const press = { position: [0, 600], velocity: [0, 200], turnBack: { axis: "y", min: 0, max: 980 } } as const;
  const flat = { ...press, shape: "box", length: 400, width: 40 } as const;
  const post = (x: number) => ({ shape: "box", position: [x, 900], length: 20, width: 200 }) as const;

  test.each<[string, PoolObstacle]>([
    ["a flat face", flat],
    ["a circle, dead centre", { ...press, position: [40, 600], shape: "circle", radius: 100 }],
    ["a fine wedge", { ...flat, shape: "rectangle", angle: -0.02 }],
  ])("slides out along the wall from under %s, which runs on", (_, obstacle) => {
    const { ball, obstacles } = end(start({ ball: { position: [40, 942] }, obstacles: [obstacle] }), 19);
    expect(obstacles[0].clock).toBeGreaterThan(18);
    expect(Math.abs(ball.position[0] - 40)).toBeGreaterThan(140);
    expect(ball.position[1]).toBeGreaterThan(900);
  });

  test.each([
    [[], 1],
    [[post(220)], -1],
  ])("takes the nearest way that is open", (posts, side) => {
    const { fish } = end(start({ ball: ASIDE, teams: oneFish(40, 960), obstacles: [flat, ...posts] }), 25);
    expect(side * fish[0].position[0]).toBeGreaterThanOrEqual(320);
  });

  test("slides along a static obstacle as along a wall", () => {
    const ledge = { shape: "line", position: [0, 850], length: 2000 } as const;
    const { ball, obstacles } = end(start({ ball: { position: [40, 790] }, obstacles: [flat, ledge] }), 19);
    expect(obstacles[0].clock).toBeGreaterThan(18);
    expect(ball.position[0]).toBeGreaterThan(250);
  });

  test("with no way out, makes the obstacle wait, and only that one, until there is a way", () => {
    const other = { ...flat, position: [-900, 600] } as const;
    const match = start({ ball: { position: [40, 942] }, obstacles: [flat, other, post(-220), post(220)] });
    const { obstacles } = end(match, 40);
    expect(obstacles[0].position[1]).toBeGreaterThan(864 - 29);
    expect(end(match, 40).obstacles.slice(0, 2)).toMatchObject([obstacles[0], { clock: 80 }]);
    match.setObstacle(3, null);
    expect(end(match, 10).obstacles[0].clock).toBeGreaterThan(obstacles[0].clock + 9);
  });

  test("can swim away while the obstacle waits", () => {
    const lid = { ...flat, length: 3000 };
    const match = start({ ball: ASIDE, teams: oneFish(-500, 960), obstacles: [lid] });
    const { clock } = end(match, 30).obstacles[0];
    const { fish, obstacles } = end(match, 20, swim(350));
    expect(fish[0].position[0]).toBeGreaterThan(100);
    expect(obstacles[0].clock).toBeLessThan(clock + 1);
  });
});

describe("whatever the speed", () => {
  const teams = [-1, 1].map((side) => ({
    fish: [200, -500].map((y) => ({ position: [side * 600, y] as const, angle: y })),
  }));
  const sides = ({ fish, ball, obstacles: [{ position, angle }] }: PoolState) =>
    [...fish, ball].map(({ position: [x, y] }) =>
      Math.sign((y - position[1]) * Math.cos(angle) - (x - position[0]) * Math.sin(angle)),
    );
  const line = { shape: "line", position: [0, 0], length: 4000, angle: Math.PI / 2 } as const;
  const scene = {
    teams: teams.map((team, i) => ({ ...team, goal: { min: [i, -943], max: [i + 1e-9, -941] } as const })),
  };

  test.each<[string, PoolObstacle]>([
    ["stands", line],
    ["sweeps at 1 m/s", { ...line, velocity: [1000, 0], turnBack: { axis: "x", min: -1500, max: 1500 } }],
    ["sweeps at 150 m/s", { ...line, velocity: [150_000, 0], turnBack: { axis: "x", min: -1100, max: 1100 } }],
    ["spins at 60 rad/s", { ...line, angularVelocity: 60 }],
    ["swells at 20 m/s", { ...line, shape: "rectangle", width: 0.01, morph: { width: 2000, periods: 1 } }],
  ])("nothing crosses a line across the pool that %s", (_, obstacle) => {
    const fish = { maxSpeed: 20_000, maxTurn: 30, acceleration: 1e6 };
    const match = start({ ...scene, fish, ball: { position: [200, 0], maxSpeed: 50_000 }, obstacles: [obstacle] });
    const expected = sides(match.state());
    for (const state of run(match, 15, wild)) expect(sides(state)).toEqual(expected);
    expect(match.state().obstacles[0].clock).toBeGreaterThan(1);
  });

  test.each(Array.from({ length: 12 }, (_, seed) => seed))("random scene %d stays clear, and resumes", (seed) => {
    const { between, integer, pick } = createRandom(seed);
    const match = start({ teams, size: [1600, 1300], scatter: 100, restartAfter: 15 }, seed);
    while (match.scene.obstacles.length < 5) {
      const [length, width, opening] = [between(50, 500), between(1, 80), between(0, 6)];
      const periods = integer(1, 20);
      const obstacle = {
        position: [between(-700, 700), between(-600, 600)],
        ...pick([
          { shape: "circle", radius: width, angularVelocity: 3, morph: { radius: length / 2, periods } },
          { shape: "line", length, angularVelocity: between(-20, 20) },
          { shape: "box", length, width, morph: { width: length, periods } },
          { shape: "rectangle", length, width, angle: opening },
          { shape: "vee", length, width, opening, angle: opening, morph: { opening: 0, periods } },
        ]),
        ...pick([
          {},
          { randomTrack: { min: [-800, -650], max: [800, 650], periods } },
          { velocity: [pick([300, -5000]), 0], turnBack: { axis: "x", min: -800, max: 800 } },
        ]),
        effect: pick([undefined, { kind: "stun", periods }, { kind: "slow", periods, factor: 0.5 }]),
      };
      try {
        match.setObstacle(match.scene.obstacles.length, obstacle as PoolObstacle);
      } catch (error) {
        expect(String(error)).toMatch(/overlap obstacles|no room/);
      }
    }
    run(match, integer(1, 40), wild);
    const resumed = loadPoolMatch(JSON.stringify(match));
    expect(resumed.state()).toEqual(match.state());
    expect(end(resumed, 30, wild)).toEqual(end(match, 30, wild));
  });
});
