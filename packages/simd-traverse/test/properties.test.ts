import { subdivideMesh } from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { expect, test } from "vitest";
import { ask, mapCoordinates, randomScene, scaled, seeds } from "./support.js";

/** `change` returns a scene that must give the same answers, with distances `factor` times as long. */
function expectUnchanged(change, { factor = 1, tolerance = 1e-13, renumber = (pairs) => pairs } = {}) {
  for (const { random, label } of seeds(25)) {
    const scene = randomScene(random);
    const [before, after] = [ask(scene), ask(change(scene, random))];
    expect([after.hit, renumber(after.pairs)], label).toEqual([before.hit, before.pairs]);
    expect(Math.abs(after.distance / factor - before.distance), label).toBeLessThan(tolerance);
  }
}

const withPoses = (scene, change) => ({ ...scene, poseA: change(scene.poseA), poseB: change(scene.poseB) });

test("swapping the bodies", () => {
  const renumber = (pairs) => kit.sortedPairs(pairs.flat().reverse());
  expectUnchanged(({ a, poseA, b, poseB }) => ({ a: b, poseA: poseB, b: a, poseB: poseA }), { renumber });
});

test.each([1, 1e6])("moving both by about %d", (reach) => {
  const move = (scene, random, frame = kit.randomPose(random, reach)) =>
    withPoses(scene, (pose) => kit.composePoses(frame, pose));
  expectUnchanged(move, { tolerance: 1e-13 + 1e-15 * reach });
});

test("matrices for parts", () => {
  expectUnchanged((scene) => withPoses(scene, kit.matrixOf));
  expectUnchanged((scene) => withPoses(scene, (pose) => Float32Array.from(kit.matrixOf(pose))), { tolerance: 1e-6 });
});

test.each([1e-100, 1e-40, 1e-7, 1e7, 1e40, 1e100])("rescaling everything by %d", (factor) => {
  const rescale = (scene) => ({
    ...withPoses(scene, (pose) => ({ ...pose, position: pose.position.map((x) => x * factor) })),
    a: scaled(scene.a, factor),
    b: scaled(scene.b, factor),
  });
  expectUnchanged(rescale, { factor });
});

test.each([1e-19, 0.3, 1e19])("a pose's scale of %d undoing a mesh's", (scale) => {
  expectUnchanged((scene) => ({ ...scene, a: scaled(scene.a, 1 / scale), poseA: { ...scene.poseA, scale } }));
});

test("coordinates millions of units from the mesh's origin", () => {
  const offset = [4e6, -7e6, 2e6];
  const far = (mesh) => mapCoordinates(mesh, (x, axis) => x + offset[axis]);
  const back = (pose) => kit.composePoses(pose, kit.invertPose(kit.translation(offset)));
  expectUnchanged((scene) => ({ ...withPoses(scene, back), a: far(scene.a), b: far(scene.b) }), { tolerance: 5e-8 });
});

test("soup for indices, wound inside out", () => {
  expectUnchanged((scene) => ({
    ...scene,
    a: kit.soupOf(kit.trianglesOf(scene.a).map((triangle) => triangle.reverse())),
  }));
});

test("retessellating", () => {
  const parents = (pairs) => [...new Map(pairs.map(([i, j]) => [`${i >> 2} ${j}`, [i >> 2, j]])).values()];
  const renumber = (pairs) => kit.sortedPairs(parents(pairs).flat());
  expectUnchanged((scene) => ({ ...scene, a: subdivideMesh(scene.a) }), { renumber });
});

test("closing all but 1e-10 of the gap leaves that, and a little more makes contact", () => {
  for (const { random, label } of seeds(60)) {
    const scene = randomScene(random);
    const { distance, pointA, pointB } = ask(scene);
    if (distance === 0) continue;
    const leaving = (gap) => {
      const move = pointB.map((x, axis) => (x - pointA[axis]) * (1 - gap / distance));
      return ask({ ...scene, poseA: kit.movePose(scene.poseA, move) });
    };
    expect(leaving(1e-10).distance, label).toBeCloseTo(1e-10, 13);
    expect(leaving(-1e-10).hit, label).toBe(true);
  }
});
