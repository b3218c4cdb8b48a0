// The shader's own exits, ray by ray, with no confirmation by the CPU in between.
import { buildTree } from "@unclash/bvh-build";
import { IDENTITY, type Pose, poseToMatrix } from "@unclash/math";
import { blobMesh, boxMesh, type Mesh, mergeMeshes, sphereMesh, torusMesh, transformMesh } from "@unclash/mesh";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { GpuRayShooter } from "../src/gpu/shooter.js";
import { bruteForceExits, type OracleBody } from "./gpu-oracle.js";
import { expectExits, gpuOrWarning, spreadDirections } from "./gpu-support.js";

const gpu = await gpuOrWarning();
const options = { device: gpu?.device, allowSoftware: true };
const shooter = (gpu && (await GpuRayShooter.open(options))) as GpuRayShooter;
afterAll(() => shooter?.dispose());

const TURN = [0.3, -0.5, 0.2, 0.8];
const AXES = Float32Array.of(1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1);
const cube = (side: number, cells = 1) => boxMesh([side, side, side], cells);
const moved = (mesh: Mesh, position: number[]) => transformMesh(mesh, poseToMatrix({ position }));
const insideOut = (mesh: Mesh) => ({ ...mesh, indices: mesh.indices.slice().reverse() });
const ring = torusMesh(1, 0.3, 8, 4);
const hollowCube = mergeMeshes([cube(4), insideOut(cube(2))]);
const sheet = {
  positions: Float64Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0.4, -1, 1, 0),
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
};

function shoot(a: Mesh, poseA: Pose, b: Mesh, poseB: Pose, directions: Float32Array, limit = Infinity, by = shooter) {
  return by.shoot(buildTree(a), poseA, buildTree(b), poseB, directions, limit);
}

/** Both ways round, since the shader treats the larger body differently. */
async function expectBruteForce(a: OracleBody, b: OracleBody, directions = spreadDirections(24)) {
  const expected = bruteForceExits(a, b, directions);
  const reversed = directions.map((x) => -x);
  expectExits(await shoot(a.mesh, a.pose, b.mesh, b.pose, directions), expected);
  expectExits(await shoot(b.mesh, b.pose, a.mesh, a.pose, reversed), expected);
  return expected;
}

describe.skipIf(!gpu)("against brute force", () => {
  const at = (mesh: Mesh, position = [0, 0, 0], open = false) => ({ mesh, pose: { position, rotation: TURN }, open });
  const still = (mesh: Mesh, open = false) => ({ mesh, pose: IDENTITY, open });
  const beads = mergeMeshes([-1.5, 0, 1.5].map((x) => moved(cube(0.5), [x, 0, 0])));

  test.each<[string, OracleBody, OracleBody]>([
    ["linked rings", at(ring, [0.6, 0.1, 0.05]), still(ring)],
    ["a cube wholly inside a ball", at(cube(0.4), [0.2, 0.1, 0]), still(sphereMesh(2, 8))],
    ["a cube in the wall of a hollow one", at(cube(0.3), [1.5, 0.1, 0]), still(hollowCube)],
    ["a cube that pokes out of a cavity", at(cube(0.8), [0.7, 0, 0]), still(hollowCube)],
    ["a solid that swallows a cavity", at(cube(3.6), [0.1, 0, 0]), still(hollowCube)],
    ["one of several shells inside", at(beads, [0.05, 0, 0]), still(cube(1.3))],
    ["a long body's shell inside a smaller body", still(beads), at(cube(1.2), [1.5, 0, 0])],
    ["shells that overlap each other", at(cube(0.2)), still(mergeMeshes([cube(2), moved(cube(2), [1.1, 0.3, 0.2])]))],
    ["a surface inside a solid", at(sheet, [0.1, 0, 0], true), still(cube(4))],
    ["a surface through a ring", at(sheet, [0.3, 0, 0], true), still(ring)],
    ["two surfaces", at(sheet, [0.1, 0, 0.1], true), still(sheet, true)],
  ])("%s", async (_, a, b) => {
    expect(Math.min(...(await expectBruteForce(a, b)))).toBeGreaterThan(0.01);
  });

  test("free bodies exit at once: in a cavity, in an open box, and far apart", async () => {
    const openBox = { ...cube(4), indices: cube(4).indices.slice(6) };
    const zeros = new Array(6).fill(0);
    expectExits(await shoot(cube(0.5), IDENTITY, hollowCube, IDENTITY, AXES), zeros, 0);
    expectExits(await shoot(cube(0.5), IDENTITY, openBox, IDENTITY, AXES), zeros, 0);
    expectExits(await shoot(cube(1), { position: [1e100, 0, 0] }, cube(1), IDENTITY, AXES), zeros, 0);
  });

  test("random bumpy balls and rings at random poses and scales", async () => {
    const fraction = fc.noBias(fc.integer({ min: -9999, max: 9999 })).map((n) => (n + 0.37) / 1e4);
    const body = fc.record({
      mesh: fc.oneof(
        fc.constant(ring),
        fc.nat(99).map((seed) => blobMesh(seed, 6)),
      ),
      pose: fc.record({
        position: fc.tuple(fraction, fraction, fraction).map((p) => p.map((x) => 0.5 * x)),
        rotation: fc.tuple(fraction, fraction, fraction, fraction),
        scale: fraction.map((x) => 2 ** x),
      }),
    });
    const property = fc.asyncProperty(
      body,
      body,
      async (a, b) => void (await expectBruteForce(a, b, spreadDirections(6))),
    );
    await fc.assert(property, { seed: 1, numRuns: 10, endOnFailure: true });
  });
});

describe.skipIf(!gpu)("flush faces", () => {
  test.each([1, 4])("identical cubes of %i cells a side", async (cells) => {
    const directions = Float32Array.of(...AXES, 0.6, 0.8, 0, ...spreadDirections(16));
    const expected = Array.from({ length: directions.length / 3 }, (_, ray) => {
      return 1 / Math.max(...directions.subarray(3 * ray, 3 * ray + 3).map(Math.abs));
    });
    expectExits(await shoot(cube(1, cells), IDENTITY, cube(1, cells), IDENTITY, directions), expected);
  });

  test("a cube slides along a floor and out of a wall", async () => {
    const room = mergeMeshes([moved(boxMesh([8, 8, 1]), [0, 0, -1]), moved(boxMesh([1, 8, 4]), [-0.75, 0, 1.4])]);
    const exits = await shoot(cube(1), IDENTITY, room, IDENTITY, AXES);
    expectExits(exits, [0.25, 1.75, 4.5, 4.5, 3.9, 2]);
  });

  test("a cube inside another, flush with its side, under a common turn", async () => {
    const pose = { rotation: TURN };
    const matrix = poseToMatrix(pose);
    const turnedAxes = Float32Array.from([0, 4, 8].flatMap((at) => matrix.slice(at, at + 3)));
    expectExits(await shoot(moved(cube(1), [1, 0, 0]), pose, cube(3), pose, turnedAxes), [1, 2, 2]);
  });

  test("a ball whose equator slides in a slab's top face", async () => {
    const slab = moved(boxMesh([6, 6, 3]), [0, 0, -1.5]);
    expectExits(await shoot(sphereMesh(1, 4), IDENTITY, slab, IDENTITY, AXES), [4, 4, 4, 4, 1, 4]);
  });
});

describe.skipIf(!gpu)("range", () => {
  const directions = spreadDirections(16);
  const pose = { position: [0.625, 0.125, 0.0625], rotation: TURN };
  const expected = bruteForceExits({ mesh: ring, pose }, { mesh: ring, pose: IDENTITY }, directions);

  test.each([1e-100, 1e-7, 1e100])("meshes of size %d", async (size) => {
    const sized = { ...ring, positions: ring.positions.map((x) => x * size) };
    const exits = await shoot(
      sized,
      { ...pose, position: pose.position.map((x) => x * size) },
      sized,
      IDENTITY,
      directions,
    );
    expectExits(
      exits.map((exit) => exit / size),
      expected,
    );
  });

  test("poses and vertices far from the origin", async () => {
    const far = [1e7, -2e7, 3e7];
    const farPose = { ...pose, position: pose.position.map((x, k) => x + far[k]) };
    expectExits(await shoot(ring, farPose, ring, { position: far }, directions), expected);
    expectExits(await shoot(ring, poseToMatrix(farPose), moved(ring, far), IDENTITY, directions), expected);
  });

  test.each([1e-3, 1e-6, 1e-19])("a speck of size %d in a cube", async (scale) => {
    const exits = await shoot(cube(1), { position: [0.25, 0, 0], scale }, cube(2), IDENTITY, AXES);
    expectExits(
      exits,
      [0.75, 1.25, 1, 1, 1, 1].map((exit) => exit + scale / 2),
      1e-5,
    );
  });

  test("rays longer than the limit are Infinity", async () => {
    const sorted = expected.toSorted((p, q) => p - q);
    const limit = (sorted[7] + sorted[8]) / 2;
    const exits = await shoot(ring, pose, ring, IDENTITY, directions, limit);
    expectExits(
      exits,
      expected.map((exit) => (exit > limit ? Infinity : exit)),
    );
  });
});

describe.skipIf(!gpu)("bounded work", () => {
  const directions = spreadDirections(10);
  const pose = { position: [1.5, 0.1, 0], rotation: TURN };
  async function shootWithin(limits: object) {
    const limited = await GpuRayShooter.open(options, limits);
    return shoot(cube(0.3), pose, hollowCube, IDENTITY, directions, Infinity, limited).finally(() => limited.dispose());
  }

  test("pausing after every step and cutting rays into batches changes nothing", async () => {
    const expected = await shoot(cube(0.3), pose, hollowCube, IDENTITY, directions);
    expectExits(await shootWithin({ stepsPerDispatch: 1, raysPerBatch: 4 }), expected, 1e-6);
  });

  test.each([{ stepsPerRay: 5 }, { stackSize: 1 }])("a ray that runs out of %o gives NaN", async (limits) => {
    expect(Array.from(await shootWithin(limits))).toEqual(new Array(10).fill(Number.NaN));
  });
});
