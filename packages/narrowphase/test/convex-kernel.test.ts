import { join } from "node:path";
import { writePlacement } from "@unclash/math/internal";
import { createRandom, randomPose } from "@unclash/testkit";
import { allocate, heap } from "@unclash/wasm";
import { lazyKernel } from "@unclash/wasm/internal";
import { expect, test } from "vitest";
import { compileKernel } from "../../../tooling/kernels/src/compile.js";
import { kernelToText } from "../../wasm/src/kernel-text.js";
import { createConvexHull } from "../src/index.js";
import { ConvexBody } from "../src/internal.js";
import { expectNear, minus, placed, separatingAxisDepth, times, unit } from "./convex-oracle.js";

/** The walks' slot, which this file leaves unused. */
const SLOT = 7;

test("another kernel can run EPA against a bare triangle, and read a polytope that lies in the difference", async () => {
  const { binary } = await compileKernel(join(import.meta.dirname, "assembly/bare-triangle.ts"), SLOT);
  const kernel = lazyKernel(kernelToText(binary))();
  const [poseAt, cornersAt] = [allocate(104), allocate(72)];
  const random = createRandom(1);
  let overlaps = 0;
  for (let run = 0; run < 150; run++) {
    const cloud = Array.from({ length: 7 }, () => random.point(1));
    const triangle = Array.from({ length: 3 }, () => random.point(1));
    const pose = randomPose(random, 0.5);
    const body = createConvexHull(cloud.flat());
    writePlacement(heap.f64, poseAt / 8, pose);
    heap.f64.set(triangle.flat(), cornersAt / 8);
    const world = placed(cloud, pose);
    const expected = separatingAxisDepth(world, triangle);
    const depthTo = (share) => kernel.depthIntoTriangle(ConvexBody.addressOf(body), poseAt, cornersAt, share);
    expectNear(depthTo(0), expected > 0 ? expected : -1, 1e-13);
    if (expected <= 0) continue;
    overlaps++;
    expect(depthTo(0.5)).toBeLessThanOrEqual(2 * expected);
    const direction = unit(random.point(1));
    const move = times(direction, kernel.polytopeReach(...direction));
    expect(
      separatingAxisDepth(
        world.map((p) => minus(p, move)),
        triangle,
      ),
    ).toBeGreaterThan(-1e-13);
  }
  expect(overlaps).toBeGreaterThan(50);
}, 60_000);
