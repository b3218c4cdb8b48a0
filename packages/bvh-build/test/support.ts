import { DOP_SIZES } from "@unclash/bv/internal";
import { blobMesh, boxMesh, cupMesh, mergeMeshes, sphereMesh } from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { heap } from "@unclash/wasm";
import { expect } from "vitest";
import { DEGREES, Tree } from "../src/internal.js";

const random = kit.createRandom(1);
const soup = (count, triangle) => kit.soupOf(Array.from({ length: count }, (_, index) => triangle(index)));
const around = (centre, size) => [0, 1, 2].map(() => random.point(size).map((x, k) => x + centre[k]));
const placed = (mesh, scale, x = 0) => kit.placeMesh(mesh, { ...kit.translation([x, -x, x]), scale });
export const refusal = (code) => expect.objectContaining({ name: "UnclashError", code });

export const meshes = {
  ...Object.fromEntries([1, 2, 3, 4, 5, 6, 16, 17].map((n) => [`${n} triangles`, soup(n, () => around([0, 0, 0], 1))])),
  "a cup": cupMesh(24),
  "a minute blob": placed(blobMesh(1, 12), 1e-100),
  "a vast blob": placed(blobMesh(1, 12), 1e100),
  "a far sphere": placed(sphereMesh(1, 12), 1, 1e9),
  "identical triangles": soup(1000, () => [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 1],
  ]),
  "concentric triangles": soup(500, (n) => [
    [-n - 1, -n - 1, 0],
    [n + 1, -n - 1, 0],
    [0, n + 1, 0],
  ]),
  "tight clusters": soup(1500, (n) => around([n % 3, (n % 2) * 100, 0], 1e-9)),
  "points on a line": soup(1000, (n) => [0, 1, 2].map(() => [n, 0, 0])),
  "exponential spacing": kit.exponentialSoup(300, 2),
  "slow exponential spacing": kit.exponentialSoup(1000, 1.08),
  "exponential spacing on three axes": kit.exponentialSoup(300, 1.5, 3),
  "exponential spacing of points": soup(1200, (n) => [0, 1, 2].map(() => [(n % 2 ? 1 : -1) * 2 ** -(n >> 1), 0, 0])),
};

export const layouts = DEGREES.flatMap((degree) => DOP_SIZES.map((k) => ({ degree, k })));

/** A box with a cavity, and a sheet of two triangles beside it. */
export function hollowBoxAndSheet() {
  const cavity = boxMesh([1, 1, 1]);
  cavity.indices.reverse();
  const sheet = { positions: [3, 0, 0, 4, 0, 0, 4, 1, 0, 3, 1, 0.5], indices: [0, 1, 2, 0, 2, 3] };
  return mergeMeshes([boxMesh([2, 3, 4]), cavity, sheet]);
}

/** A view of the tree's block, until the next allocation. */
export function blockOf(tree) {
  const address = Tree.addressOfAnyLayout(tree);
  return Buffer.from(heap.u8.buffer, address, tree.byteLength);
}
