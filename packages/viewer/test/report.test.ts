import { knotMesh, transformMesh } from "@unclash/mesh";
import { expect, test } from "vitest";
import { renderReport } from "../src/index.js";
import { toModel } from "../src/model.js";
import { packPayload, unpackPayload } from "../src/payload.js";
import { CUBE, pairs, part, resultOf, SAMPLE } from "./assembly.js";

const KNOT = knotMesh(300, 10);

test("a mesh that many parts share is embedded once", () => {
  const sizeOf = (meshes) => {
    const parts = meshes.map((mesh, i) => part(`knot ${i}`, i, 0, mesh));
    return renderReport(resultOf(parts, []), parts).length;
  };
  const meshBytes = sizeOf([KNOT, { ...KNOT }]) - sizeOf([KNOT]);
  expect(meshBytes).toBeGreaterThan(4 * (KNOT.positions.length + KNOT.indices.length));
  expect(sizeOf(Array(50).fill(KNOT)) - sizeOf([KNOT])).toBeLessThan(meshBytes / 5);
});

test("vertices far from the origin, sheared and mirrored, come through the page's data in place", () => {
  const mesh = transformMesh(KNOT, part("", 1e9, -1e8).matrix);
  const parts = [{ ...part("far", 0, 0, mesh), matrix: [-2, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 3, 0, 7, 8, 9, 1] }];
  const result = resultOf(parts, []);
  const { model } = unpackPayload(packPayload({ result, model: toModel(result, parts), options: {} }));
  const [drawn, wanted] = [transformMesh(model.shapes[0], model.parts[0].matrix), transformMesh(mesh, parts[0].matrix)];
  expect(drawn.indices).toEqual(wanted.indices);
  expect(Math.max(...drawn.positions.map((x, i) => Math.abs(x - wanted.positions[i])))).toBeLessThan(1e-5);
});

test("parts that cannot be drawn are left out", () => {
  const broken = { positions: CUBE.positions.with(4, Number.NaN), indices: CUBE.indices };
  const parts = [part("a", 0, 0, broken), part("b", Infinity), part("c", 0, 0, null), part("d", 0)];
  const result = resultOf(parts, [], { skipped: [{ id: "top/c", name: "c", reason: "no mesh" }] });
  expect(toModel(result, parts).parts.map(({ id }) => id)).toEqual(["top/d"]);
});

test("wrong arguments are named", () => {
  const { result, parts } = pairs(SAMPLE);
  expect(() => renderReport(parts, result)).toThrow(/result must be the result of checkAssembly/);
  expect(() => renderReport(result)).toThrow(/parts must be a list/);
  expect(() => renderReport(result, parts, { name: "a" })).toThrow(/one of title, not "name"/);
});
