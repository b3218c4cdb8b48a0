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

test.each([
  [
    "lead out the long way",
    ["7", { rotation: [0.087006, 0.022454, -0.952003, 0.292603] }],
    ["X", { position: [0.199915, -0.016076, 0.172708], rotation: [0.080973, -0.298052, 0.722034, 0.619093] }],
  ],
  [
    "are all shallow",
    ["G", { position: [0.110366, 0.0845, -0.181904], rotation: [0.645597, 0.731094, -0.146216, 0.16531] }],
    ["E", { rotation: [0.245673, 0.944592, 0.182261, 0.119042] }],
  ],
])("an overlap whose features %s gets its depth", (_, ...letters) => {
  const { meshes } = lettersScene({ count: 0 });
  const pair = letters.flatMap(([name, pose]) => [createShape(meshes[name]), pose]);
  expect(-contacts(...pair)[0].distance / penetration(...pair).depth).toBeCloseTo(1, 0.6);
});
