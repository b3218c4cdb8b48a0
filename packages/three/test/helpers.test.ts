import * as core from "@unclash/core";
import { treeLevel } from "@unclash/core";
import {
  ContactsHelper,
  contacts,
  DistanceHelper,
  distance,
  HierarchyHelper,
  PenetrationHelper,
  penetration,
  worldMesh,
} from "@unclash/three";
import { Box3, Mesh, TorusGeometry, Vector3 } from "three";
import { expect, test } from "vitest";
import { box, group, refusal } from "./support.js";

const drawn = (object) => [...object.geometry.attributes.position.array];
const extent = (object) => new Box3().setFromObject(object, true);

test("every level of a tree holds the mesh, ever more tightly, down to one triangle a volume", () => {
  const mesh = core.transformMesh(
    core.torusMesh(2, 0.5, 8, 4),
    [300, 0, 0, 0, 0, 300, 0, 0, 0, 0, 300, 0, 70, 0, -900, 1],
  );
  const shape = core.createShape(mesh);
  const { levelCount } = treeLevel(shape, 0);
  let [count, size] = [0, Infinity];
  for (let level = 0; level < levelCount; level++) {
    const hulls = treeLevel(shape, level).volumes.map((volume) => core.createHull(core.volumeMesh(volume).positions));
    for (let at = 0; at < mesh.positions.length; at += 3) {
      const vertex = mesh.positions.subarray(at, at + 3);
      expect(hulls.some((hull) => core.signedDistance(hull, core.IDENTITY, vertex) < 1e-6)).toBe(true);
    }
    const mean = hulls.reduce((sum, { shells }) => sum + shells[0].volume, 0) / hulls.length;
    expect([hulls.length > count, mean < size]).toEqual([true, true]);
    [count, size] = [hulls.length, mean];
  }
  expect(count).toBe(shape.triangleCount);
  expect(() => treeLevel(shape, 0.5)).toThrow(refusal("invalid-argument", /level/));
  expect(() => treeLevel(core.createSphere(1), 0)).toThrow(refusal("invalid-shape", /no tree/));
});

test("a hierarchy is drawn on its mesh, and is no part of it", () => {
  const ring = new Mesh(new TorusGeometry(2, 0.5, 6, 12));
  const helper = new HierarchyHelper(ring);
  ring.add(helper);
  expect(
    extent(helper.edges).max.distanceTo(new Box3().setFromBufferAttribute(ring.geometry.attributes.position).max),
  ).toBeLessThan(1e-4);
  expect(distance(ring, box([1, 1, 1])).distance).toBeGreaterThan(0.5);
  helper.update(Infinity);
  expect(helper.volumeCount).toBe(144);

  const cube = new HierarchyHelper(box([1, 2, 3]), 9);
  expect([cube.volumeCount, extent(cube).max.z]).toEqual([12, expect.closeTo(1.5, 4)]);
  expect(() => new HierarchyHelper(group(ring))).toThrow(refusal("invalid-argument", /one Mesh/));
});

test("an approximation is drawn by its own volumes", () => {
  const rough = core.approximate(core.createShape(worldMesh(box([1, 2, 3]))), { maxNodes: 1, kinds: ["aabb"] });
  const helper = new HierarchyHelper(rough);
  expect([helper.levelCount, drawn(helper.edges).length / 6, drawn(helper.faces).length / 9]).toEqual([1, 12, 12]);
  expect(extent(helper).max.distanceTo(new Vector3(0.5, 1, 1.5))).toBeLessThan(1e-4);
});

test("closest points and contacts are drawn where they are", () => {
  const [cube, floor] = [box([1, 1, 1], [0, 2, 0]), box([8, 1, 8])];
  const gap = new DistanceHelper(distance(cube, floor));
  expect(drawn(gap.children[1]).filter((_, at) => at % 3 === 1)).toEqual([1.5, 0.5]);
  gap.update();
  expect(drawn(gap.children[1])).toEqual([]);

  cube.position.y = 0.875;
  const marks = new ContactsHelper(contacts(cube, floor), 2);
  expect(drawn(marks.children[1]).filter((_, at) => at % 3 === 1)).toEqual([0.5, 2.5, 0.5, 2.5, 0.5, 2.5, 0.5, 2.5]);
});

test("the freeing move is an arrow of its length and a ghost at its end", () => {
  const [cube, floor] = [box([1, 1, 1], [1, 0.75, 0]), box([8, 1, 8])];
  const helper = new PenetrationHelper(cube, penetration(cube, floor));
  helper.updateMatrixWorld();
  expect([extent(helper.arrow).min.y, extent(helper.arrow).max.y]).toEqual([
    expect.closeTo(0.75, 6),
    expect.closeTo(1, 6),
  ]);
  expect(extent(helper.ghost).min.distanceTo(new Vector3(0.5, 0.5, -0.5))).toBeLessThan(1e-9);

  let freed = 0;
  helper.ghost.children[0].geometry.addEventListener("dispose", () => freed++);
  cube.position.y = 3;
  helper.update(penetration(cube, floor));
  expect([helper.arrow.visible, helper.ghost.children.length]).toEqual([false, 0]);
  helper.dispose();
  expect(freed).toBe(1);
});
