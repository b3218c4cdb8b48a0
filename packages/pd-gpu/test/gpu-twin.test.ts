// The shader, over pieces and over triangles alone, against its float64 twin in WASM, on meshes too large for brute force.
import { buildTree } from "@unclash/bvh-build";
import { IDENTITY, type Pose } from "@unclash/math";
import { blobMesh, cupMesh, knotMesh, type Mesh, spoonMesh } from "@unclash/mesh";
import { expect, test } from "vitest";
import { GpuRayShooter } from "../src/gpu/shooter.js";
import { exitsAlong } from "../src/rays.js";
import { expectExits, gpuOrWarning, spreadDirections } from "./gpu-support.js";

const gpu = await gpuOrWarning();
const rotation = [0.05, 0.1, 0.02, 1];
const openBlob = { ...blobMesh(3), indices: blobMesh(3).indices.slice(600) };

test.skipIf(!gpu).each<[string, Mesh, Pose, Mesh, number]>([
  ["a spoon through a cup's wall", spoonMesh(), { position: [30, 2, 20], rotation }, cupMesh(), 100],
  ["two knots", knotMesh(64, 8), { position: [0.4, 0.2, 0.1], rotation }, knotMesh(64, 8), 7],
  ["a ball deep in a finer one", blobMesh(1, 16), { rotation, scale: 0.3 }, blobMesh(2, 64), 3],
  ["an open scan in a knot", openBlob, { position: [2, 0, 0], rotation }, knotMesh(), 7],
])("%s", async (_, meshA, pose, meshB, size) => {
  const shooter = await GpuRayShooter.open({ device: gpu?.device, allowSoftware: true });
  const query = [buildTree(meshA), pose, buildTree(meshB), IDENTITY, spreadDirections(64)] as const;
  const expected = exitsAlong(...query);
  expect(Math.min(...expected)).toBeGreaterThan(0);
  expectExits(await shooter.shoot(...query, Infinity), expected, 1e-4 * size);
  expectExits(await shooter.shoot(...query, Infinity, false), expected, 1e-4 * size);
  shooter.dispose();
});
