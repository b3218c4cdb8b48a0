import * as kit from "@unclash/testkit";
import { expect, test } from "vitest";
import { closestPoint, containsPoint, createBox, createSphere, raycast, signedDistance } from "../src/index.js";
import { at, BODIES, HOME, randomPose, seeds } from "./support.js";

test.each(BODIES)("points and rays on a $name lie between its tessellations", ({ shape, inner, outer }) => {
  for (const { random, label } of seeds(200)) {
    const pose = randomPose(random, 0.3);
    const point = randomPose(random, 1).position;
    const direction = randomPose(random, 1).position;
    const signed = signedDistance(shape, pose, point);
    expect(signed, label).toBeLessThanOrEqual(signedDistance(inner, pose, point) + 1e-9);
    expect(signed, label).toBeGreaterThanOrEqual(signedDistance(outer, pose, point) - 1e-9);
    expect(containsPoint(shape, pose, point), label).toBe(signed <= 0);
    const nearest = closestPoint(shape, pose, point);
    expect(nearest.distance, label).toBe(Math.abs(signed));
    expect(kit.distanceBetween(nearest.point, point), label).toBeCloseTo(nearest.distance, 9);
    expect(signedDistance(shape, pose, nearest.point), label).toBeCloseTo(0, 9);

    const [hit, ...bounds] = [shape, inner, outer].map((body) => raycast(body, pose, point, direction));
    if (containsPoint(inner, pose, point) === containsPoint(outer, pose, point)) {
      const lengths = bounds.map((bound) => bound?.distance ?? Infinity);
      expect(hit?.distance ?? Infinity, label).toBeGreaterThanOrEqual(Math.min(...lengths) - 1e-9);
      expect(hit?.distance ?? Infinity, label).toBeLessThanOrEqual(Math.max(...lengths) + 1e-9);
    }
    if (!hit) continue;
    expect(signedDistance(shape, pose, hit.point), label).toBeCloseTo(0, 9);
    expect(kit.distanceBetween(hit.point, point), label).toBeCloseTo(hit.distance, 9);
    if (inner === outer) expect(kit.distanceBetween(hit.normal, bounds[0].normal), label).toBeLessThan(1e-6);
    expect(raycast(shape, pose, point, direction, { maxDistance: 0.99 * hit.distance }), label).toBeNull();
    expect(raycast(shape, pose, point, direction, { maxDistance: hit.distance }), label).toEqual(hit);
  }
});

test("a ray hits on its way in, on its way out, and where it starts on the surface", () => {
  for (const shape of [createSphere(1), createBox([2, 2, 2])]) {
    const cast = (x) => raycast(shape, at(1), [x, 0, 0], [5, 0, 0]);
    const near = (vector) => vector.map((value) => expect.closeTo(value, 12));
    expect(cast(-2)).toEqual({
      distance: expect.closeTo(2, 12),
      point: near([0, 0, 0]),
      normal: near([-1, 0, 0]),
      triangle: 0,
    });
    expect(cast(0.5)).toEqual({
      distance: expect.closeTo(1.5, 12),
      point: near([2, 0, 0]),
      normal: near([1, 0, 0]),
      triangle: 0,
    });
    expect([cast(0).distance, cast(3)]).toEqual([0, null]);
    expect(containsPoint(shape, HOME, [1, 0, 0])).toBe(true);
  }
});
