import { buildTree, extendedLongestAxis, longestAxis, neuralGas, surfaceArea } from "@unclash/bvh-build";
import { boxMesh } from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { expect, test } from "vitest";
import { createTraversal, TRAVERSALS } from "../src/index.js";
import { ask, HOME, randomScene, SOLIDS, scaled, seeds } from "./support.js";

const BUILDERS = [surfaceArea, longestAxis, extendedLongestAxis, neuralGas()];
const triangle = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 1, 0],
];
const [single, pile] = [1, 40].map((count) => kit.soupOf(Array(count).fill(triangle)));
const deep = kit.exponentialSoup(100, 1.5);

const scenes = [
  { a: single, poseA: HOME, b: single, poseB: HOME },
  { a: single, poseA: kit.translation([1, 0, 0]), b: pile, poseB: HOME },
  { a: pile, poseA: HOME, b: pile, poseB: HOME },
  { a: deep, poseA: HOME, b: deep, poseB: HOME },
  { a: scaled(SOLIDS[0], 1e-60), poseA: HOME, b: SOLIDS[0], poseB: HOME },
];
for (const { random } of seeds(8)) {
  const turned = randomScene(random);
  turned.poseA.scale = random.pick([1, 0.3, 2.54]);
  const inRing = { ...kit.randomPose(random, 0.8), scale: 0.05 };
  const inBlob = { ...kit.randomPose(random, 0.6), scale: 0.05 };
  scenes.push(
    turned,
    kit.randomGridScene(random),
    { a: SOLIDS[3], poseA: HOME, b: SOLIDS[1], poseB: inRing },
    { a: SOLIDS[1], poseA: inBlob, b: SOLIDS[0], poseB: HOME },
  );
}
const expected = scenes.map(ask).map(({ hit, pairs }) => ({ hit, pairs }));

test("the scenes hold misses, crossings and containment", () => {
  const kinds = expected.map(({ hit, pairs }) => Number(hit) + Math.sign(pairs.length));
  for (const kind of [0, 1, 2]) expect(kinds.filter((other) => other === kind).length).toBeGreaterThan(3);
});

test.each([...TRAVERSALS])("$method at degree $degree and k $k gives the standard answers", (options) => {
  const { intersects, intersectingPairs } = createTraversal(options);
  for (const [index, { a, poseA, b, poseB }] of scenes.entries()) {
    for (const builder of BUILDERS) {
      const [treeA, treeB] = [a, b].map((mesh) => buildTree(mesh, { degree: options.degree, k: options.k, builder }));
      const bodies = [treeA, poseA, treeB, poseB];
      const found = { hit: intersects(...bodies), pairs: kit.sortedPairs(intersectingPairs(...bodies)) };
      expect(JSON.stringify(found), `scene ${index}`).toBe(JSON.stringify(expected[index]));
      treeA.dispose();
      treeB.dispose();
    }
  }
});

test("other combinations and mismatched trees are refused with the cause", () => {
  expect(() => createTraversal()).toThrow(/must be an object/);
  expect(() => createTraversal({ method: "simd", degree: 4, k: 26 })).toThrow(/"scalar" or .*not "simd"/);
  expect(() => createTraversal({ method: "one-vs-many", degree: 2, k: 26 })).toThrow(/must be 4 or 16, not 2/);
  expect(() => createTraversal({ method: "scalar", degree: 2, k: 8 })).toThrow(/6 or 14 or 18 or 26, not 8/);
  const fitting = buildTree(boxMesh([1, 1, 1]), { degree: 2, k: 14 });
  for (const query of Object.values(createTraversal({ method: "scalar", degree: 2, k: 14 }))) {
    for (const layout of [
      { degree: 4, k: 14 },
      { degree: 2, k: 6 },
    ]) {
      const other = buildTree(boxMesh([1, 1, 1]), layout);
      expect(() => query(fitting, HOME, other, HOME)).toThrow(/needs trees of degree 2 with k = 14/);
      other.dispose();
      expect(() => query(other, HOME, fitting, HOME)).toThrow(expect.objectContaining({ code: "disposed" }));
    }
  }
});
