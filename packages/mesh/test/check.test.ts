import { expect, test } from "vitest";
import { boxMesh, type MeshInput, prepareMesh } from "../src/index.js";
import { MAX_TRIANGLES } from "../src/internal.js";
import { soup } from "./support.js";

const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const refusal = (code: string, cause: RegExp) =>
  expect.objectContaining({ name: "UnclashError", code, message: expect.stringMatching(cause) });

test.each<[unknown, RegExp]>([
  [undefined, /must be an object.*undefined/],
  ["cup.stl", /must be an object.*cup\.stl/],
  [positions, /must be an object.*list of 9/],
  [Promise.resolve({ positions }), /await/],
  [{}, /positions must be/],
  [{ positions: new ArrayBuffer(36) }, /positions must be/],
  [{ positions, indices: "012" }, /indices must be/],
  [{ positions: [] }, /empty/],
  [{ positions, indices: [] }, /empty/],
  [{ positions: positions.slice(3) }, /6 numbers.*9/],
  [{ positions: positions.slice(1), indices: [0, 1, 1] }, /8 numbers.*3/],
  [{ positions, indices: [0, 1] }, /2 indices/],
  [{ positions: positions.with(4, Number.NaN) }, /y coordinate of vertex 1.*NaN/],
  [{ positions: positions.with(8, -Infinity) }, /z coordinate of vertex 2.*-Infinity/],
  [{ positions: positions.map(String) }, /vertex 0.*"0"/],
  [{ positions: new BigInt64Array(9) }, /BigInt/],
  [{ positions, indices: [0, 1, 2, 0, 1, 3] }, /triangle 1.*3.*out of range/],
  [{ positions, indices: [0, -1, 2] }, /triangle 0.*-1.*out of range/],
  [{ positions, indices: [0, 1.5, 2] }, /triangle 0.*1\.5.*whole/],
  [{ positions, indices: [1, 1, 1] }, /no extent/],
  [{ positions: positions.map((value) => value * 1e300) }, /scale it down/],
  [{ positions: positions.map((value) => value * 1e-300) }, /scale it up/],
])("bad input %# is refused with its cause", (input, cause) => {
  expect(() => prepareMesh(input as MeshInput)).toThrow(refusal("invalid-mesh", cause));
});

test("a mesh that is too large is refused before it is read", () => {
  const length = 3 * MAX_TRIANGLES + 3;
  expect(() => prepareMesh({ positions, indices: { length } })).toThrow(refusal("too-large", /10000001 triangles/));
  expect(() => prepareMesh({ positions: { length: 3 * length } })).toThrow(refusal("too-large", /triangles/));
});

test("any kind of array gives the same result, and none is changed or kept", () => {
  const input = soup(boxMesh([2, 4, 6]));
  const before = structuredClone(input);
  const mesh = prepareMesh(input);
  expect(input).toEqual(before);
  input.positions.fill(0);
  input.indices.fill(0);
  expect(prepareMesh({ positions: [...before.positions], indices: null })).toEqual(mesh);
  expect(
    prepareMesh({ positions: Int8Array.from(before.positions), indices: Float32Array.from(before.indices) }),
  ).toEqual(mesh);
});
