import { contacts, createShape, penetration } from "@unclash/core";
import { expect, test } from "vitest";
import { lettersScene } from "../src/index.js";

test("an overlap whose deepest point is between no two features still gets its depth", () => {
  const { meshes } = lettersScene();
  const pair = [
    createShape(meshes.A),
    {
      position: [0.39514469, -0.445152825, 0.216688833],
      rotation: [0.666009364, -0.656929507, 0.22729002, -0.27058159],
    },
    createShape(meshes[4]),
    {
      position: [0.095797959, -0.578201188, 0.244548059],
      rotation: [-0.177531819, -0.034193041, -0.713903348, -0.676502254],
    },
  ];
  const { depth } = penetration(...pair);
  expect(depth).toBeGreaterThan(0.016);
  expect(-contacts(...pair)[0].distance / depth).toBeCloseTo(1, 0.6);
});
