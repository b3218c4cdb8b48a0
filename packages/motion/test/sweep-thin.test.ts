// Starts in touch where a body has next to no thickness: sharp wedges, and what lies in an open surface.
import { createBox, createHull, createShape, IDENTITY, mergeMeshes, transformPoint } from "@unclash/core";
import { boxesToMesh, composePoses, createRandom, distanceBetween, randomPose } from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import { moveAndSlide, sweep } from "../src/index.js";
import { at, sheetMesh } from "./sweep-support.js";

const random = createRandom(3);
const frames = { upright: IDENTITY, tilted: randomPose(random, 3), remote: randomPose(random, 1e5) };

/** From z = 0 to 1, over x and y of an outline that its first corner sees all of. */
function prismMesh(outline) {
  const n = outline.length / 2;
  const corners = [...Array(n).keys()];
  const indices = corners.flatMap((i) => {
    const j = (i + 1) % n;
    return [i, j, j + n, i, j + n, i + n, ...(i > 0 && j > 0 ? [0, j, i, n, i + n, j + n] : [])];
  });
  const positions = [0, 1].flatMap((z) => corners.flatMap((i) => [outline[2 * i], outline[2 * i + 1], z]));
  return { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) };
}

describe.each(Object.entries(frames))("in the %s frame", (_, frame) => {
  const placed = (x, y, z) => composePoses(frame, at(x, y, z));

  describe.each([1, 0.2, 0.05, 0.01])("a wedge of %s°", (degrees) => {
    const half = Math.tan((degrees * Math.PI) / 360);
    const wedge = createShape(prismMesh([0, 0, 1, -half, 1, half]));
    const groove = prismMesh([0, 0, 1, half, 1, 1, -1, 1, -1, -1, 1, -1, 1, -half]);

    test.each([0.5, 10, 300])("slides along its groove and out of it by %s, but not into it", (far) => {
      const timeTo = (x, y, z) => sweep(wedge, frame, placed(x, y, z), createShape(groove), frame).time;
      expect([timeTo(far, 0, 0), timeTo(0, 0, far), timeTo(far, 0, far)]).toEqual([1, 1, 1]);
      expect([timeTo(-far, 0, 0), timeTo(0, far, 0), timeTo(-0.01 * far, 0, far)]).toEqual([0, 0, 0]);
    });

    test("slides along its groove, and stops before a wall at its end", () => {
      const closed = createShape(mergeMeshes([groove, boxesToMesh([{ min: [-1, -1, 2], max: [2, 1, 3] }])]));
      const { time } = sweep(wedge, frame, placed(0, 0, 4), closed, frame);
      expect(4 * time).toBeLessThanOrEqual(1);
      expect(4 * time).toBeCloseTo(1, 5);
    });

    test("slides over a flat side, and stops before its tip enters a wall", () => {
      const ramp = prismMesh([-3, 3 * half, -3, -1, 2, -1, 2, -2 * half]);
      const walled = createShape(mergeMeshes([ramp, boxesToMesh([{ min: [-2, -0.5, -1], max: [-1, 1, 2] }])]));
      const { time } = sweep(wedge, frame, placed(-2, 2 * half, 0), walled, frame);
      expect(2 * time).toBeLessThanOrEqual(1 + 1e-8);
      expect(2 * time).toBeCloseTo(1, 5);
    });
  });

  test.each([
    ["point", createHull([0, 0, 0])],
    ["wire", createHull([0, 0, 0, 0.1, 0, 0])],
    ["flat box", createBox([0.2, 0.2, 0])],
    ["sheet", createShape(sheetMesh(0.2, 2))],
  ])("a %s that is placed in an open floor walks on its front, and can jump", (_, body) => {
    const obstacles = [{ shape: createShape(sheetMesh(4, 4)), pose: frame }];
    const turned = { ...frame, position: [0, 0, 0] };
    for (const x of [0, 0.3]) {
      for (const z of [-1, 1]) {
        const { pose } = moveAndSlide(body, placed(x, x / 3, 0), transformPoint(turned, [0.5, 0, z]), obstacles);
        expect(distanceBetween(pose.position, placed(x + 0.5, x / 3, Math.max(0, z)).position)).toBeLessThan(1e-3);
      }
    }
  });
});
