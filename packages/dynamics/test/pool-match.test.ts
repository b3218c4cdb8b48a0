import { readFileSync } from "node:fs";
import { countPoolCrossings, countPoolFaults } from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import {
  ballFightScene,
  createPoolMatch,
  jellyfishScene,
  loadPoolMatch,
  loadPoolScene,
  type PoolStrategies,
  type PoolStrategy,
  poloScene,
  simplePoolStrategy,
} from "../src/pool/index.js";

const SIMPLE: PoolStrategies = [simplePoolStrategy, simplePoolStrategy];
const idle: PoolStrategy = ({ own }) => own.map(() => ({ speed: 0, turn: 0 }));
const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

function midMatch(scene = jellyfishScene(), periods = 50) {
  const match = createPoolMatch({ ...scene, periods: 300 }, { seed: 3 });
  while (match.period < periods) match.step(SIMPLE);
  return match;
}

/** A copy of the data with one field, named as errors name it, changed. */
function edited(data: unknown, path: string, value: unknown): string {
  const copy = JSON.parse(JSON.stringify(data));
  const keys = path.match(/\w+/g) as string[];
  keys.slice(0, -1).reduce((owner, key) => owner[key], copy)[keys.at(-1) as string] = value;
  return JSON.stringify(copy);
}

describe("games", () => {
  test.each([
    [ballFightScene, 2],
    [poloScene, 5],
    [jellyfishScene, 2],
  ])("in game %# the simple strategy beats an idle team from either end, within the rules", (makeScene, size) => {
    for (const team of [0, 1]) {
      const match = createPoolMatch({ ...makeScene(), periods: 500 }, { seed: team });
      let before = match.state();
      expect(before.fish.filter((fish) => fish.team === team)).toHaveLength(size);
      let faults = 0;
      while (!match.isOver) {
        match.step(team === 0 ? [simplePoolStrategy, idle] : [idle, simplePoolStrategy]);
        const after = match.state();
        const { escapes, overlaps } = countPoolFaults(match.scene.size, after);
        faults += escapes + overlaps + countPoolCrossings(before, after);
        if (after.score[team] > before.score[team]) expect(after.lastKickOff).toBe(after.period);
        before = after;
      }
      expect(faults).toBe(0);
      expect(before.score[team]).toBeGreaterThan(before.score[1 - team]);
    }
  });

  test("the referee sees an escape, an overlap and a passage", () => {
    const obstacles = [{ shape: "line", position: [100, 0], length: 500, angle: Math.PI / 2 }] as const;
    const state = createPoolMatch({ version: 1, obstacles }).state();
    const at = (x: number) => {
      const position = [x, 0] as const;
      return {
        ...state,
        period: 1,
        ball: { position, outline: { kind: "circle", centre: position, radius: 58 } as const },
      };
    };
    expect(countPoolFaults([3000, 2000], at(1443))).toEqual({ escapes: 1, overlaps: 0 });
    expect(countPoolFaults([3000, 2000], at(43))).toEqual({ escapes: 0, overlaps: 1 });
    expect([40, 160].map((x) => countPoolCrossings(state, at(x)))).toEqual([0, 1]);
  });

  test("a stuck ball brings a kick-off, beside an obstacle that has come to cover its place", () => {
    const visitor = {
      shape: "circle",
      position: [0, 400],
      radius: 50,
      velocity: [0, -50],
      turnBack: { periods: 80 },
    } as const;
    const match = createPoolMatch({ version: 1, periods: 80, restartAfter: 80, obstacles: [visitor] });
    const state = match.play(SIMPLE);
    expect(state).toMatchObject({ lastKickOff: 80, score: [0, 0], obstacles: [{ clock: 80 }] });
    expect(Math.hypot(...state.ball.position)).toBeCloseTo(110, -1);
  });
});

describe("saving, cloning and editing", () => {
  test("a match that is saved and resumed in every period ends identically", () => {
    const scene = { ...jellyfishScene(), periods: 700 };
    let match = createPoolMatch(scene, { seed: 2 });
    const seen = { stuns: 0, slows: 0 };
    while (!match.isOver) {
      match = loadPoolMatch(JSON.stringify(match));
      match.step(SIMPLE);
      for (const { stunnedFor, slowedFor } of match.state().fish) {
        seen.stuns += stunnedFor;
        seen.slows += slowedFor;
      }
    }
    expect(Math.min(seen.stuns, seen.slows, match.state().lastKickOff)).toBeGreaterThan(0);
    expect(match.state()).toEqual(createPoolMatch(scene, { seed: 2 }).play(SIMPLE));
    expect(match.state()).not.toEqual(createPoolMatch(scene, { seed: 3 }).play(SIMPLE));
  });

  test("a clone is independent, a reset starts the same match again, and a finished match stays finished", () => {
    const match = midMatch();
    const clone = match.clone();
    const result = match.play(SIMPLE);
    match.step(SIMPLE);
    expect([match.period, clone.period]).toEqual([300, 50]);
    expect(clone.play(SIMPLE)).toEqual(result);
    match.reset();
    expect(match.toJSON()).toEqual(midMatch(jellyfishScene(), 0).toJSON());
    expect(match.play(SIMPLE)).toEqual(result);
  });

  test("the stored samples of version 1 open and play", () => {
    expect(createPoolMatch(fixture("pool-scene-v1.json")).play(SIMPLE).period).toBe(200);
    const text = fixture("pool-match-v1.json");
    expect(loadPoolMatch(text).toJSON()).toEqual(JSON.parse(text));
    expect(loadPoolMatch(text).play(SIMPLE).period).toBe(200);
  });

  test("an obstacle put on a body moves it aside; a refused edit changes nothing; one can be reset or removed", () => {
    const match = createPoolMatch({ ...ballFightScene(), periods: 40 });
    const turn: PoolStrategy = ({ own }) => own.map(() => ({ speed: 350, turn: 0.3 }));
    const { position } = match.play([turn, idle]).fish[0];
    match.setObstacle(0, { shape: "circle", position, radius: 80 });
    expect(match.state().obstacles.slice(0, 2)).toMatchObject([{ position, clock: 0 }, { clock: 40 }]);
    expect(countPoolFaults(match.scene.size, match.state())).toEqual({ escapes: 0, overlaps: 0 });

    const saved = match.toJSON();
    expect(() => match.setObstacle(2, { shape: "circle", position, radius: -1 })).toThrow("obstacles[2].radius must");
    expect(() => match.setObstacle(7, null)).toThrow("index must be a whole number from 0 to 5");
    expect(() => match.setObstacle(0, undefined as never)).toThrow("obstacles[0] is missing");
    expect(match.toJSON()).toEqual(saved);

    match.resetObstacle(1);
    expect(match.state().obstacles[1]).toMatchObject({ position: [1050, 500], clock: 0 });
    match.setObstacle(0, null);
    match.reset();
    expect(match.state().obstacles).toHaveLength(5);
  });
});

describe("strategies", () => {
  const command = { speed: 1, turn: 0 };
  test.each([
    [() => JSON.parse("{"), /JSON/],
    [() => [command, { speed: Number.NaN, turn: 0 }], /commands\[1\]\.speed must be a finite number, not NaN/],
    [() => [{ speed: 1, turn: 1 / 0 }, command], /commands\[0\]\.turn must be a finite number, not Infinity/],
    [() => [command, { speed: 1 }], /commands\[1\]\.turn is missing/],
    [() => [command, null], /commands\[1\] must be an object/],
    [() => [command], /commands must be a list of 2 items/],
    [() => {}, /commands is missing/],
    [async () => [command, command], /Promise/],
  ])("faulty strategy %# is named, and the match goes on as if it had not been asked", (faulty, cause) => {
    const match = midMatch();
    const step = () => match.step([simplePoolStrategy, faulty as PoolStrategy]);
    expect(step).toThrow(/^the strategy of team 1 \("right"\) failed in period 50: /);
    expect(step).toThrow(cause);
    expect(match.play(SIMPLE)).toEqual(midMatch().play(SIMPLE));
  });

  test("a strategy can change neither the match, nor its scene, nor what the other team sees", () => {
    const match = midMatch();
    const scribble = (data: object) => {
      for (const [key, value] of Object.entries(data)) {
        if (typeof value === "object") scribble(value);
        else Reflect.set(data, key, Number.NaN);
      }
    };
    const vandal: PoolStrategy = (view) => {
      const commands = simplePoolStrategy(view);
      for (const data of [view, match.state(), match.toJSON()]) scribble(data);
      for (const call of [() => match.step(SIMPLE), () => match.reset(), () => match.setObstacle(0, null)]) {
        expect(call).toThrow("a strategy cannot change the match");
      }
      return commands;
    };
    expect(match.play([vandal, simplePoolStrategy])).toEqual(midMatch().play(SIMPLE));
  });

  test("wrong arguments are refused", () => {
    expect(() => midMatch().step(idle as never)).toThrow("strategies must be a list of two functions");
    expect(() => midMatch().step([idle, 3] as never)).toThrow("strategies[1] must be a function");
    expect(() => createPoolMatch(poloScene(), { seed: 0.5 })).toThrow("seed must be a whole number");
    expect(() => createPoolMatch(poloScene(), { sead: 1 } as never)).toThrow('not "sead"');
  });
});

describe("mistakes in files", () => {
  const scene = JSON.parse(fixture("pool-scene-v1.json"));
  test.each<[string, unknown, string?]>([
    ["version", undefined],
    ["version", 2],
    ["size[1]", "2000"],
    ["periods", 1.5],
    ["obstacles", {}],
    ["obstacles[1]", null],
    ["obstacles[1].shape", "star"],
    ["obstacles[2].radius", -5],
    ["obstacles[2].radius", undefined],
    ["obstacles[2].raduis", 5],
    ["obstacles[2].length", 5],
    ["obstacles[2].position[0]", 9000],
    ["obstacles[2].velocity", [1, 0]],
    ["obstacles[2].morph.width", 5],
    ["obstacles[2].randomTrack.max", [-1200, 0]],
    ["obstacles[2].effect.kind", "burn"],
    ["obstacles[2].effect.factor", 0.5],
    ["obstacles[0].turnBack", undefined],
    ["obstacles[0].turnBack", { periods: 900 }],
    ["obstacles[0].turnBack.periods", 0],
    ["obstacles[0].velocity[1]", 1e9],
    ["obstacles[1].turnBack.min", 0],
    ["obstacles[1].velocity", [0, 10], "obstacles[1].turnBack.axis"],
    ["obstacles[1].angularVelocity", 1000],
    ["obstacles[3].angularVelocity", 1],
    ["teams[1].fish[0].position", [-600, 20]],
    ["teams[0].fish[0].position", [0, 990]],
    ["teams[0].goal", { min: [-1500, -300], max: [-1480, 300] }],
    ["ball.position", [1400, 0]],
    ["ball.position", [1050, 500]],
    ["ball.radius", 4000],
  ])("a scene with %s set to %j", (path, value, named = path) => {
    const message = expect.stringMatching(`^${named.replace(/[[\].]/g, "\\$&")} `);
    expect(() => loadPoolScene(edited(scene, path, value))).toThrow(
      expect.objectContaining({ name: "UnclashError", message }),
    );
  });

  test.each<[string, unknown]>([
    ["format", "other"],
    ["version", 2],
    ["scene.obstacles[2].radius", null],
    ["period", 201],
    ["fish", []],
    ["fish[1].stunnedFor", -1],
    ["ball.velocity[0]", 1e9],
    ["ball.position", [1499, 0]],
    ["obstacles[0].clock", 1e6],
  ])("a saved match with %s set to %j", (path, value) => {
    expect(() => loadPoolMatch(edited(JSON.parse(fixture("pool-match-v1.json")), path, value))).toThrow(`${path} `);
  });

  test("text that is not a document", () => {
    expect(() => loadPoolScene("{,")).toThrow("the scene is not JSON");
    expect(() => loadPoolMatch("[]")).toThrow("the saved match must be an object");
  });
});
