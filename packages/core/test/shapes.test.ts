import { readFileSync } from "node:fs";
import { SAVED_KINDS, sealEnvelope } from "@unclash/bvh-build/internal";
import { heap } from "@unclash/wasm";
import { describe, expect, test } from "vitest";
import * as core from "../src/index.js";
import { at, BODIES, general, HOME, OUTLINE, stretch } from "./support.js";

const { createBox, createCapsule, createCone, createCylinder, createShape, createSphere } = core;
const { distance, intersects, loadShape, saveShape, transformShape } = core;
const refused = (code, text = "") => expect.objectContaining({ code, message: expect.stringMatching(text) });
const factsOf = ({ kind, convex, triangleCount, vertexCount, bounds, shells }) => ({
  kind,
  convex,
  triangleCount,
  vertexCount,
  bounds,
  shells,
});

describe("a shape", () => {
  test.each(BODIES)("of a $name has the measures of its tessellation", ({ name, shape, inner }) => {
    expect([shape.kind, shape.convex]).toEqual([name.split(" ").at(-1), name !== "mesh"]);
    expect(shape.shells.map((shell) => shell.kind)).toEqual(["solid"]);
    expect(shape.shells[0].volume / inner.shells[0].volume).toBeCloseTo(1, 1.5);
    expect(shape.shells[0].area / inner.shells[0].area).toBeCloseTo(1, 1.5);
    for (const end of ["min", "max"])
      expect(shape.bounds[end]).toEqual(inner.bounds[end].map((x) => expect.closeTo(x, 9)));
    if (shape.triangleCount === 0) expect(() => shape.toMesh()).toThrow(refused("invalid-shape", "curved"));
  });

  test("notices convexity, and makes a hull only when a query can use it", () => {
    const dented = core.sphereMesh(1, 24);
    for (let k = 300; k < 303; k++) dented.positions[k] *= 0.95;
    expect(createShape(dented).convex).toBe(false);
    const [small, large] = [24, 160].map((segments) => core.sphereMesh(1, segments)).map(createShape);
    const sizes = [small.byteLength, large.byteLength];
    intersects(small, HOME, BODIES.at(-1).shape, HOME);
    intersects(large, HOME, small, HOME);
    expect([small.byteLength, large.byteLength, large.convex]).toEqual([...sizes, true]);
    intersects(small, HOME, small, HOME);
    expect(small.byteLength).toBeGreaterThan(sizes[0]);
  });

  test("gives all its memory back, and then refuses queries", () => {
    const use = () => {
      const shapes = [createShape(core.boxMesh([1, 1, 1])), createBox([1, 1, 1]), createCone(1, 1)];
      for (const shape of shapes) expect(intersects(shape, HOME, shapes[0], HOME) && shape.shells.length).toBe(1);
      for (const shape of shapes) shape.dispose();
      return shapes;
    };
    use();
    const before = core.memoryUsage();
    for (const shape of use()) {
      shape.dispose();
      expect([shape.disposed, shape.byteLength]).toEqual([true, 0]);
      expect(() => distance(shape, HOME, shape, HOME)).toThrow(refused("disposed"));
    }
    expect(core.memoryUsage()).toEqual(before);
  });

  test("is told from other things", () => {
    const ball = createSphere(1);
    for (const other of [undefined, null, 3, core.boxMesh([1, 1, 1])]) {
      expect(() => intersects(ball, HOME, other, HOME)).toThrow(refused("invalid-shape", "expected a shape"));
    }
    expect(() => intersects(new Proxy(ball, {}), HOME, ball, HOME)).toThrow(refused("invalid-shape", "another copy"));
    for (const options of [null, { convex: 0 }, { concave: true }]) {
      expect(() => createShape(core.boxMesh([1, 1, 1]), options)).toThrow(
        refused("invalid-argument", options ? "convex" : "an object"),
      );
    }
  });
});

describe("saving", () => {
  test.each(BODIES)("keeps a $name", ({ shape }) => {
    const copy = loadShape(saveShape(shape));
    expect(factsOf(copy)).toEqual(factsOf(shape));
    expect(distance(copy, at(3, 1, 2), copy, HOME).distance).toBeCloseTo(
      distance(shape, at(3, 1, 2), shape, HOME).distance,
      12,
    );
  });

  const samples = JSON.parse(readFileSync(new URL("saved-shapes.json", import.meta.url), "utf8"));
  const originals = [
    createShape(core.boxMesh([1, 2, 3])),
    createSphere(1.5),
    createBox([1, 2, 3]),
    createCapsule(1, 2),
    createCylinder(1, 2),
    createCone(1, 2),
    core.createPrism(OUTLINE, 2),
    core.createHull([0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3]),
  ];
  test.each(originals)("reads a $kind in format 1", (shape) => {
    expect(factsOf(loadShape(Buffer.from(samples[shape.kind], "base64")))).toEqual(factsOf(shape));
  });

  test("refuses forged primitives", () => {
    const forge = (kind, numbers, count = numbers.length) =>
      sealEnvelope(SAVED_KINDS.primitive, 8 + 8 * numbers.length, (body) => {
        heap.u32.set([kind, count], body / 4);
        heap.f64.set(numbers, body / 8 + 1);
      });
    expect(loadShape(forge(0, [2])).bounds.max).toEqual([2, 2, 2]);
    expect(() => loadShape(forge(7, [1]))).toThrow(refused("unsupported-format"));
    const forgeries = [
      [0, [NaN]],
      [0, [1, 2]],
      [0, [1], 2 ** 31],
      [1, [1, 2]],
      [3, [-1, 1]],
      [5, [0, 0, 1, 1]],
      [5, [1]],
      [6, []],
      [6, [0, 0, Infinity]],
    ];
    for (const forgery of forgeries)
      expect(() => loadShape(forge(...forgery)), `${forgery}`).toThrow(refused("invalid-file"));
  });

  test("takes the option of createShape", () => {
    expect(loadShape(saveShape(originals[0]), { convex: false }).convex).toBe(false);
  });
});

describe("a transformed copy", () => {
  const SHEAR = [-1, 0, 0, 0, 0.5, 2, 0, 0, 0, 0.25, 1, 0, 1, 2, 3, 1];

  test.each(BODIES.filter(({ shape }) => shape.triangleCount > 0))(
    "of a $name is its transformed mesh",
    ({ shape }) => {
      const copy = transformShape(shape, SHEAR);
      const twin = general(core.transformMesh(shape.toMesh(), SHEAR));
      expect([copy.kind, copy.convex]).toEqual([shape.kind === "mesh" ? "mesh" : "hull", shape.convex]);
      for (const point of [
        [0, 0, 0],
        [1, 2, 3],
        [5, 1, 4],
      ]) {
        expect(core.signedDistance(copy, HOME, point)).toBeCloseTo(core.signedDistance(twin, HOME, point), 10);
      }
      expect(transformShape(twin, SHEAR).convex).toBe(false);
    },
  );

  test("keeps its kind where it can, and refuses a curved body otherwise", () => {
    const kept = [
      [createSphere(1), stretch(-2, 2, 2), createSphere(2)],
      [createCapsule(1, 2), stretch(2, 2, -2), createCapsule(2, 4)],
      [createCylinder(1, 2), stretch(2, -2, 5), createCylinder(2, 10)],
      [createCone(1, 2), stretch(2, 2, 5), createCone(2, 10)],
      [createBox([1, 2, 3]), [0, 2, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], createBox([2, 2, 3])],
    ];
    for (const [shape, matrix, expected] of kept)
      expect(factsOf(transformShape(shape, matrix))).toEqual(factsOf(expected));
    const lost = [
      [createSphere(1), stretch(1, 1, 2)],
      [createSphere(1), stretch(0)],
      [createSphere(1), stretch(1).with(12, 1)],
      [createCapsule(1, 2), stretch(1, 1, 2)],
      [createCylinder(1, 2), stretch(1, 2, 1)],
      [createCone(1, 2), stretch(1, 1, -1)],
    ];
    for (const [shape, matrix] of lost)
      expect(() => transformShape(shape, matrix)).toThrow(refused("invalid-argument", "stretch a mesh"));
    expect(() => transformShape(createSphere(1), [1, 2])).toThrow(refused("invalid-argument", "matrix"));
  });
});
