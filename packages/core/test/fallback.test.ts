// No known input makes GJK give up, so these tests make the convex queries say that it did.
import { bodyPairQueries } from "@unclash/simd-traverse/internal";
import { afterEach, expect, test, vi } from "vitest";
import * as core from "../src/index.js";
import { at, HOME } from "./support.js";

function giveUp(query) {
  vi.spyOn(bodyPairQueries, query).mockImplementation(() => {
    throw new core.UnclashError("not-converged", "did not converge");
  });
}
afterEach(() => vi.restoreAllMocks());

const box = core.createBox([2, 2, 2]);

test("trees answer where both shapes have triangles", () => {
  for (const query of ["intersects", "distance", "distanceBatch"]) giveUp(query);
  const cube = core.createShape(core.boxMesh([2, 2, 2]));
  expect(core.distance(box, at(5), cube, HOME).distance).toBe(3);
  expect([...core.distanceBatch(cube, [4, 0, 0, 0, 0, 0, 1], box, HOME)]).toEqual([2]);
  expect([1, 3].map((x) => core.intersects(box, at(x), cube, HOME))).toEqual([true, false]);
  expect([...core.intersectingPairs(box, at(1, 1, 1), box, HOME)]).toEqual([0, 0]);
});

test("a curved body gets the error", () => {
  giveUp("distance");
  expect(() => core.distance(box, at(5), core.createSphere(1), HOME)).toThrow("did not converge");
});
