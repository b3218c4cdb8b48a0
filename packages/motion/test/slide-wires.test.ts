import { createBox, IDENTITY } from "@unclash/core";
import { expect, test } from "vitest";
import { moveAndSlide } from "../src/index.js";

test("a sheet leaves a segment that it touches, though a segment has no triangles", () => {
  const obstacles = [{ shape: createBox([2, 0, 0]), pose: IDENTITY }];
  const { status, pose } = moveAndSlide(createBox([1, 1, 0]), IDENTITY, [0, 0, 1], obstacles);
  expect(status).toBe("moved");
  expect(pose.position[2]).toBeCloseTo(1, 3);
});
