import {
  boxMesh,
  createBox,
  createCapsule,
  createCone,
  createCylinder,
  createShape,
  createSphere,
  cylinderMesh,
  latheMesh,
  mergeMeshes,
  sphereMesh,
  transformMesh,
} from "@unclash/core";
import { poseToMatrix } from "@unclash/math";
import { expect, test } from "vitest";
import { lettersScene, massProperties } from "../src/index.js";

const diagonal = (x, y, z) => [x, 0, 0, 0, y, 0, 0, 0, z];
const flat = ({ mass, centre, inertia }) => [mass, ...centre, ...inertia];
const insideOut = (mesh) => ({ ...mesh, indices: mesh.indices.slice().reverse() });

function expectMass(found, expected, tolerance = 1e-12) {
  const wanted = flat(expected);
  for (const [k, value] of flat(found).entries()) {
    expect(Math.abs(value - wanted[k]), `number ${k}`).toBeLessThan(tolerance * expected.mass);
  }
}

test("a box has its closed form, as a primitive and as a mesh of either winding", () => {
  const expected = { mass: 12, centre: [0, 0, 0], inertia: diagonal(13, 10, 5) };
  const mesh = boxMesh([1, 2, 3], 2);
  for (const shape of [createBox([1, 2, 3]), createShape(mesh), createShape(insideOut(mesh))]) {
    expectMass(massProperties(shape, 2), expected);
  }
});

test("the tensor turns with the mesh, and does not suffer far from the origin", () => {
  const matrix = poseToMatrix({
    position: [1e5, 0, 7],
    rotation: [0, 0, Math.sin(Math.PI / 8), Math.cos(Math.PI / 8)],
  });
  const found = massProperties(createShape(transformMesh(boxMesh([1, 2, 3]), matrix)), 2);
  expectMass(found, { mass: 12, centre: [1e5, 0, 7], inertia: [11.5, 1.5, 0, 1.5, 11.5, 0, 0, 0, 5] }, 1e-9);
});

test("a cavity is taken away, and an open surface is a sheet", () => {
  const hollow = createShape(mergeMeshes([boxMesh([2, 2, 2]), insideOut(boxMesh([1, 1, 1]))]));
  expectMass(massProperties(hollow), { mass: 7, centre: [0, 0, 0], inertia: diagonal(31 / 6, 31 / 6, 31 / 6) });
  expectMass(massProperties(createBox([2, 6, 0])), { mass: 12, centre: [0, 0, 0], inertia: diagonal(36, 4, 40) });
});

test("curved primitives agree with fine meshes of them", () => {
  const arc = Array.from({ length: 66 }, (_, k) => {
    const angle = (Math.PI * (k < 33 ? k : k - 1)) / 64;
    return [k % 65 === 0 ? 0 : 0.5 * Math.sin(angle), (k < 33 ? -0.6 : 0.6) - 0.5 * Math.cos(angle)];
  });
  const cone = [
    [0, -1],
    [0.7, -1],
    [0, 1],
  ];
  for (const [primitive, mesh] of [
    [createSphere(0.8), sphereMesh(0.8, 96)],
    [createCylinder(0.5, 2), cylinderMesh(0.5, 2, 128)],
    [createCone(0.7, 2), latheMesh(cone, 128)],
    [createCapsule(0.5, 1.2), latheMesh(arc, 96)],
  ]) {
    expectMass(massProperties(primitive), massProperties(createShape(mesh)), 3e-3);
  }
});

test("every glyph is one solid shell, with the holes that it should have", () => {
  const glyphs = Object.entries(lettersScene({ count: 0 }).meshes).filter(([name]) => name.length === 1);
  expect(glyphs).toHaveLength(36);
  for (const [name, mesh] of glyphs) {
    const shape = createShape(mesh);
    expect(shape.shells, name).toMatchObject([{ kind: "solid", openEdgeCount: 0 }]);
    expect(shape.convex, name).toBe(false);
    const holes = "B8".includes(name) ? 2 : Number("ADOPQR0469".includes(name));
    // Euler's formula.
    expect(shape.vertexCount - shape.triangleCount / 2, name).toBe(2 - 2 * holes);
  }
});
