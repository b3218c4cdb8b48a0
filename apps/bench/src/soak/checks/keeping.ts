// What holds shapes over time: scenes, and saved bytes. Both must answer as the plain queries do.
import { isDeepStrictEqual } from "node:util";
import type { Shape, Shell } from "@unclash/core";
import type { Pose } from "@unclash/math";
import { distanceCeiling } from "@unclash/testkit/body-pairs";
import { sortedPairs } from "@unclash/testkit/brute-force";
import type { Specimen } from "../specimens.js";
import { type Actor, Stage } from "../stage.js";
import { type Case, type Check, insist, insistAtMost, requireFinite, type Trial } from "../trial.js";
import { clearanceNear } from "./proximity.js";

const MOST_BODIES = 6;

/** Each query brings two bodies into the scene, or moves two that are there, and older ones leave. */
export function checkScene({ ask }: Case): Check {
  const scene = ask.createScene();
  const actors = new Map<number, Actor>();
  return (trial: Trial): void => {
    const { random, stage } = trial;
    for (const actor of [stage.a, stage.b]) {
      const same = [...actors].find(([, { shape }]: [number, Actor]) => shape === actor.shape && !random.integer(0, 3));
      if (same) scene.move(same[0], actor.pose);
      actors.set(same?.[0] ?? scene.add(actor.shape, actor.pose), actor);
    }
    for (const id of [...actors.keys()].slice(0, -MOST_BODIES)) {
      scene.remove(id);
      actors.delete(id);
    }
    const margin = clearanceNear(trial, ask.distance(...stage.both).distance);
    const colliding = sortedPairs(scene.collidingPairs()).map(String);
    const candidates = sortedPairs(scene.candidatePairs(margin)).map(String);
    const near = requireFinite("nearPairs", scene.nearPairs(margin)).map(({ a, b, distance }) => [a, b, distance]);
    const expected = { colliding: [] as string[], near: [] as number[][] };
    for (const [i, first] of actors) {
      for (const [j, second] of actors) {
        if (i >= j) continue;
        const { both, slack } = new Stage(first, second, stage.circumstances);
        const { distance, pointA } = ask.distance(...both);
        if (ask.intersects(...both)) expected.colliding.push(`${i},${j}`);
        if (distance <= margin) expected.near.push([i, j, distance]);
        if (distance <= margin) insist(candidates.includes(`${i},${j}`), "no near pair is missed", distance, margin);
        else if (first === stage.a && second === stage.b && trial.consultsOracle()) {
          insistAtMost(margin, distanceCeiling(first.body, second.body, pointA) + slack, "the oracle misses none");
        }
      }
    }
    insist(
      isDeepStrictEqual({ colliding, near }, expected),
      "a scene finds what all pairs give",
      colliding,
      near,
      expected,
    );
  };
}

function factsOf({ kind, convex, triangleCount, vertexCount, bounds, shells }: Shape): unknown[] {
  return [kind, convex, triangleCount, vertexCount, bounds, shells.map((shell: Shell): string => shell.kind)];
}

export function checkSaving({ ask, specimens, own }: Case): Check {
  const [first, second] = specimens.map(({ shape }: Specimen): Shape => {
    const copy = own(ask.loadShape(ask.saveShape(shape), { convex: shape.convex }));
    insist(isDeepStrictEqual(factsOf(copy), factsOf(shape)), "a loaded shape is the same", factsOf(copy));
    return copy;
  });
  return (trial: Trial): void => {
    const { a, b, both, slack } = trial.stage;
    const copies: [Shape, Pose, Shape, Pose] = [first, a.pose, second, b.pose];
    const [found, original] = [ask.distance(...copies), ask.distance(...both)];
    insist(Math.abs(found.distance - original.distance) <= slack, "loaded shapes are as far apart", found, original);
    const [depth, expected] = [copies, both].map((each) => ask.penetration(...each, { budget: 30 }));
    const agree = Math.max(depth.lower, expected.lower) <= Math.min(depth.depth, expected.depth) + slack;
    insist(agree, "loaded shapes are as deep", depth, expected);
    if (!trial.consultsOracle()) return;
    insistAtMost(found.distance, distanceCeiling(a.body, b.body, found.pointA) + slack, "the oracle agrees");
  };
}
