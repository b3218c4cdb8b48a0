import fc from "fast-check";
import { expect, test } from "vitest";
import {
  boxMesh,
  closeHoles,
  cylinderMesh,
  type Mesh,
  mergeMeshes,
  prepareMesh,
  sphereMesh,
  torusMesh,
} from "../src/index.js";
import * as help from "./support.js";

const { cube, flipped, kindsOf, mapped, meshOf, placed, prepared, randomFrom, trianglesOf, turned } = help;

/** Without the triangles whose corners all pass the test. */
const without = (mesh: Mesh, isGone: (point: number[]) => boolean) =>
  help.withTriangles(
    mesh,
    trianglesOf(mesh).filter((corners) => !corners.every((v) => isGone([...mesh.positions.slice(3 * v, 3 * v + 3)]))),
  );

const lidless = (low: number, high: number, cells = 1) => without(cube(low, high, cells), ([, , z]) => z === high);

/** The walls of a prism of height 1 on a polygon. */
function walls(polygon: number[][]) {
  const n = polygon.length;
  return meshOf(
    polygon.flatMap(([x, y]) => [x, y, 0, x, y, 1]),
    polygon.flatMap((_, i) => [0, 2, 3, 0, 3, 1].map((k) => (2 * i + k) % (2 * n))),
  );
}

/** Caps that stick out or fold over have more area than the polygon. */
function expectPrism(polygon: number[][], move = (mesh: Mesh) => mesh) {
  let [area, perimeter] = [0, 0];
  polygon.forEach(([x, y], i) => {
    const [u, v] = polygon[(i + 1) % polygon.length];
    area += (x * v - y * u) / 2;
    perimeter += Math.hypot(u - x, v - y);
  });
  const closed = closeHoles(move(walls(polygon)));
  const { shells } = prepareMesh(closed);
  expect(shells).toMatchObject([{ kind: "solid", triangleCount: 4 * polygon.length - 4 }]);
  expect(shells[0].volume / area).toBeCloseTo(1, 9);
  expect(shells[0].area / (2 * area + perimeter)).toBeCloseTo(1, 9);
}

test.each([1, 4])("a box of %i cells without a lid becomes the box, after the caller's triangles", (cells) => {
  const open = flipped(lidless(0, 2, cells), (t) => t % 3 === 0);
  const closed = closeHoles(open);
  expect(closed.holeCount).toBe(1);
  expect(help.soup(closed).positions.slice(0, 3 * open.indices.length)).toEqual(help.soup(open).positions);
  expect(prepared(closed).shells).toMatchObject([
    { kind: "solid", volume: expect.closeTo(8, 12), area: expect.closeTo(24, 12) },
  ]);
});

test("a box without two neighbouring faces becomes the box", () => {
  const closed = closeHoles(without(lidless(0, 2), ([x]) => x === 2));
  expect(prepared(closed).shells).toMatchObject([{ kind: "solid", volume: expect.closeTo(8, 12) }]);
});

test("a tube gets two caps", () => {
  const whole = cylinderMesh(1, 2);
  const closed = closeHoles([1, -1].reduce((mesh, end) => without(mesh, ([, , z]) => z === end), whole));
  expect(closed.holeCount).toBe(2);
  expect(prepared(closed).shells[0].volume).toBeCloseTo(prepared(whole).shells[0].volume, 12);
});

test("caps tile concave loops", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 2, maxLength: 30 }), (heights) => {
      const skyline = heights.flatMap((height, x) => [
        ...(height === heights[x - 1] ? [] : [[-x, height]]),
        [-x - 1, height],
      ]);
      const polygon = [...skyline, ...heights.map((_, x) => [x - heights.length, 0]), [0, 0]];
      expectPrism(polygon);
      expectPrism(polygon, turned);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("caps tile a long spiral", () => {
  const arm = (offset: number) =>
    Array.from({ length: 5000 }, (_, i) => [Math.cos, Math.sin].map((wave) => (offset + i / 500) * wave(i / 100)));
  expectPrism([...arm(1.5), ...arm(1).reverse()]);
});

test("holes that touch at a vertex are capped one by one", () => {
  const isIn = ([x, y, z]: number[], low: number) => z === 4 && Math.min(x, y) >= low && Math.max(x, y) <= low + 1;
  const closed = closeHoles([1, 2].reduce((mesh, low) => without(mesh, (point) => isIn(point, low)), cube(0, 4, 4)));
  expect(closed.holeCount).toBe(2);
  expect(prepared(closed).shells).toMatchObject([{ kind: "solid", area: expect.closeTo(96, 10) }]);
});

test("a body that lost random triangles, and its winding, is a solid again", () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(sphereMesh(1, 16), torusMesh(2, 1, 16, 12)), (seed, whole) => {
      const random = randomFrom(seed);
      const kept = trianglesOf(whole).filter(() => random() > 0.12);
      const { shells } = prepared(closeHoles(flipped(help.withTriangles(whole, kept), () => random() < 0.5)));
      const volume = shells.reduce((sum, shell) => sum + shell.volume, 0);
      expect(volume / prepareMesh(whole).shells[0].volume).toBeCloseTo(1, 1);
    }),
    { seed: 2, numRuns: 30 },
  );
});

test("cracks of T-junctions are sealed, even between separate faces", () => {
  const faces = [1, 2, 3, 5, 7, 4].map((cells, face) => {
    const mesh = boxMesh([2, 2, 2], cells);
    const isOnFace = (v: number) => mesh.positions[3 * v + (face >> 1)] === (face & 1 ? 1 : -1);
    return help.withTriangles(
      mesh,
      trianglesOf(mesh).filter((corners) => corners.every(isOnFace)),
    );
  });
  for (const mesh of [mergeMeshes(faces), mapped(turned(mergeMeshes(faces)), Math.fround)]) {
    expect(prepared(closeHoles(mesh)).shells).toMatchObject([
      { kind: "solid", volume: expect.closeTo(8, 5), area: expect.closeTo(24, 4) },
    ]);
  }
});

test("closed shells, flat sheets and one-sided bands get no triangles", () => {
  const grid = cube(0, 1, 5);
  const top = trianglesOf(grid).filter((corners) => corners.every((v) => grid.positions[3 * v + 2] === 1));
  const sheet = help.withTriangles(grid, top);
  const band = meshOf(
    Array.from({ length: 24 }, (_, v) => {
      const [angle, side] = [(Math.PI * (v >> 1)) / 6, v & 1 ? 1 : -1];
      const radius = 4 + side * Math.cos(angle / 2);
      return [radius * Math.cos(angle), radius * Math.sin(angle), side * Math.sin(angle / 2)];
    }).flat(),
    Array.from({ length: 12 }, (_, i) => [0, 2, 3, 0, 3, 1].map((k) => (2 * i + k < 24 ? 2 * i + k : 3 - k))).flat(),
  );
  for (const mesh of [cube(0, 1), sheet, mapped(placed(turned(sheet), [9, 9, 9]), Math.fround), band]) {
    const { positions, indices } = prepareMesh(mesh);
    expect(closeHoles(mesh)).toEqual({ positions, indices, holeCount: 0 });
  }
});

test("a cavity with a hole is a cavity", () => {
  const closed = closeHoles(mergeMeshes([lidless(0, 4), flipped(lidless(1, 2))]));
  expect(kindsOf(prepared(closed))).toEqual(["cavity", "solid"]);
});

test.each([1e-90, 1e90])("holes close at a scale of %d", (scale) => {
  expect(kindsOf(prepareMesh(closeHoles(placed(lidless(0, 1, 3), [0, 0, 0], scale))))).toEqual(["solid"]);
});
