import * as core from "@unclash/core";
import { distance, intersectingParts, penetration } from "@unclash/three";
import * as THREE from "three";
import { expect, test } from "vitest";
import { bakeBoth, box, group, refusal } from "./support.js";

/** How far an object reaches along x. */
const reach = (object) => 10 - distance(object, wall).distance;
const wall = box([2, 64, 64], [11, 0, 0]);
const used = () => core.memoryUsage().usedBytes;
const CORNERS = new THREE.BoxGeometry(2, 2, 2).attributes.position.array;

const interleaved = (Type, factor, normalized) => {
  const array = Type.from({ length: 24 * 5 }, (_, at) =>
    at % 5 < 2 ? 7 : factor * CORNERS[3 * Math.floor(at / 5) + (at % 5) - 2],
  );
  return new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(array, 5), 3, 2, normalized);
};

const halfFloats = (factor) => {
  const attribute = new THREE.Float16BufferAttribute(72, 3);
  for (let at = 0; at < 24; at++) attribute.setXYZ(at, ...CORNERS.slice(3 * at, 3 * at + 3).map((x) => factor * x));
  return attribute;
};

test.each([
  ["interleaved floats", interleaved(Float32Array, 3, false), 3],
  ["interleaved, normalised shorts", interleaved(Int16Array, 16384, true), 16384 / 32767],
  [
    "whole bytes",
    new THREE.Int8BufferAttribute(
      CORNERS.map((x) => 5 * x),
      3,
    ),
    5,
  ],
  [
    "normalised bytes",
    new THREE.Uint8BufferAttribute(
      CORNERS.map((x) => 51 * (x + 1)),
      3,
      true,
    ),
    0.4,
  ],
  ["half floats", halfFloats(1.5), 1.5],
])("positions may be %s", (_, attribute, expected) => {
  const mesh = box([1, 1, 1]);
  mesh.geometry.setAttribute("position", attribute);
  expect(reach(mesh)).toBeCloseTo(expected, 6);
  for (let vertex = 0; vertex < 24; vertex++) attribute.setX(vertex, 0);
  attribute.needsUpdate = true;
  expect(reach(mesh)).toBe(0);
});

test("a shape follows its attribute, its index and its draw range", () => {
  const mesh = box([2, 2, 2]);
  const { geometry } = mesh;
  expect(reach(mesh)).toBe(1);
  geometry.translate(1, 0, 0);
  expect(reach(mesh)).toBe(2);
  geometry.setAttribute("position", new THREE.BoxGeometry(6, 1, 1).attributes.position);
  expect(reach(mesh)).toBe(3);
  geometry.setDrawRange(6, 7);
  expect(reach(mesh)).toBe(-3);
  geometry.setIndex([4, 6, 5, 4, 6, 5, 0, 2, 1]);
  expect(reach(mesh)).toBe(3);
  geometry.index.set([4, 6, 5], 6).needsUpdate = true;
  expect(reach(mesh)).toBe(-3);
  geometry.setIndex(null).setDrawRange(0, 3);
  geometry.attributes.position.setX(23, Number.NaN).needsUpdate = true;
  expect(reach(mesh)).toBe(3);
  geometry.setDrawRange(0, Infinity);
  expect(() => reach(mesh)).toThrow(refusal("invalid-mesh", /vertex 23 is not finite/));
});

test("meshes share their geometry's shape, and disposing of it frees all that was made from it", () => {
  const geometry = new THREE.TorusKnotGeometry(1, 0.3, 48, 6);
  const knots = group(new THREE.Mesh(geometry), new THREE.Mesh(geometry).translateX(0.5));
  const cube = box([1, 1, 1], [1, 0, 0]);
  const cycle = () => {
    knots.children[1].scale.y = 1;
    distance(knots.children[0], cube);
    const alone = used();
    distance(knots.children[0].clone(), cube);
    expect(used()).toBe(alone);
    knots.children[1].scale.y = -2;
    penetration(cube, knots, { budget: 200 });
    const full = used();
    geometry.dispose();
    return full - used();
  };
  cycle();
  const before = used();
  expect(cycle()).toBeGreaterThan(3 * 576 * 40);
  expect(used()).toBeLessThanOrEqual(before);
});

test("an animated stretch, morph or group keeps a bounded number of shapes", () => {
  const mesh = new THREE.Mesh(morphing());
  const pair = group(mesh, box([1, 1, 1], [0.5, 0, 0]));
  const cube = box([1, 1, 1], [0.75, 0.25, 0]);
  const play = (from, to) => {
    for (let frame = from; frame < to; frame++) {
      pair.scale.y = 1 + frame / 100;
      mesh.morphTargetInfluences[0] = frame / 1000;
      expect(penetration(cube, pair).status).toBe("proven");
    }
    return used();
  };
  const early = play(1, 15);
  expect(play(15, 60)).toBeLessThan(early + 10_000);
});

test("a group that moves as one keeps its union, and one that bends does not", () => {
  const jaws = group(box([1, 4, 4], [-0.875, 0, 0]), box([1, 4, 4], [0.875, 0, 0]));
  const cube = box([1, 1, 1], [0, 0.5, 0]);
  const world = group(jaws, cube);
  penetration(cube, jaws);
  const before = used();
  for (let step = 1; step < 6; step++) {
    world.rotation.set(step, 2 * step, 0.3);
    world.position.set(100 * step, 3, -7);
    expect(penetration(cube, jaws).depth).toBeCloseTo(1.875, 9);
  }
  expect(used()).toBeLessThanOrEqual(before);
  jaws.children[1].position.z = 2.25;
  expect(penetration(cube, jaws).depth).toBeCloseTo(Math.hypot(0.125, 0.25), 9);
});

function morphing() {
  const geometry = new THREE.BoxGeometry(2, 2, 2);
  geometry.morphAttributes.position = [new THREE.BoxGeometry(6, 2, 2).attributes.position];
  return geometry;
}

test("morph targets are applied, for each instance too", () => {
  const mesh = new THREE.Mesh(morphing());
  expect(reach(mesh)).toBe(1);
  mesh.morphTargetInfluences[0] = 0.5;
  expect(reach(mesh)).toBe(2);
  const instances = new THREE.InstancedMesh(mesh.geometry, undefined, 3);
  for (const [at, influence] of [0.25, 1, 0].entries())
    instances.setMorphAt(at, { morphTargetInfluences: [influence] });
  expect(distance(instances, wall)).toMatchObject({ distance: 7, partA: { instanceId: 1 } });
});

test("skinning is applied, with bones that are elsewhere in the scene", () => {
  const geometry = new THREE.BoxGeometry(4, 1, 1, 4);
  const { position } = geometry.attributes;
  const perVertex = (make) => Array.from({ length: position.count }, (_, at) => make(position.getX(at))).flat();
  geometry.setAttribute(
    "skinIndex",
    new THREE.Uint16BufferAttribute(
      perVertex((x) => [Number(x > 0), 0, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    "skinWeight",
    new THREE.Float32BufferAttribute(
      perVertex(() => [1, 0, 0, 0]),
      4,
    ),
  );
  const bones = [new THREE.Bone(), new THREE.Bone()];
  const arm = new THREE.SkinnedMesh(geometry);
  group(arm, bones[0].add(bones[1]));
  expect(() => reach(arm)).toThrow(refusal("invalid-mesh", /no skeleton/));
  arm.bind(new THREE.Skeleton(bones));
  expect(reach(arm)).toBe(2);
  bones[0].position.x = 1;
  bones[1].position.x = 2;
  expect(reach(arm)).toBe(5);
  bones[1].rotation.z = 0.7;
  expect(distance(arm, wall).distance).toBeCloseTo(core.distance(...bakeBoth(arm, wall)).distance, 12);
});

test("a batch answers by its live, visible instances", () => {
  const batch = new THREE.BatchedMesh(8, 200, 400);
  const [small, long] = [1, 4].map((size) => batch.addGeometry(new THREE.BoxGeometry(size, 1, 1)));
  const ids = [small, long, long, small].map((geometryId) => batch.addInstance(geometryId));
  for (const id of ids) batch.setMatrixAt(id, new THREE.Matrix4().setPosition(id, 3 * id, 0));
  const nearest = () => [distance(batch, wall).partA.batchId, reach(batch)];
  expect(nearest()).toEqual([2, 4]);
  batch.deleteInstance(2);
  expect(nearest()).toEqual([3, 3.5]);
  batch.setVisibleAt(3, false);
  expect(nearest()).toEqual([1, 3]);
  batch.setGeometryAt(small, new THREE.BoxGeometry(12, 1, 1));
  expect(nearest()).toEqual([0, 6]);
  expect(intersectingParts(box([0.5, 0.5, 0.5], [1, 3, 0]), batch)).toMatchObject([
    { partB: { object: batch, batchId: 1 } },
  ]);
});

test("what only the GPU knows is refused", () => {
  const displaced = box([1, 1, 1], [0, 0, 0], "hills");
  displaced.material = new THREE.MeshStandardMaterial({ displacementMap: new THREE.Texture() });
  expect(() => reach(group(displaced))).toThrow(refusal("invalid-mesh", /^Mesh "hills": its material moves/));
  const grass = new THREE.Mesh(new THREE.InstancedBufferGeometry().copy(displaced.geometry));
  expect(() => reach(grass)).toThrow(refusal("invalid-mesh", /a shader places/));
  const released = box([1, 1, 1]);
  released.geometry.attributes.position.array = null;
  expect(() => reach(released)).toThrow(refusal("invalid-mesh", /released/));
});

test("a mesh that stood still while its stretched shape was evicted, or its geometry disposed, still answers", () => {
  const still = box([2, 2, 2]);
  still.scale.x = 3;
  expect(reach(still)).toBe(3);
  const busy = new THREE.Mesh(still.geometry);
  for (let step = 1; step < 20; step++) {
    busy.scale.y = 1 + step;
    expect(reach(busy)).toBeCloseTo(1, 12);
  }
  expect(reach(still)).toBe(3);
  still.geometry.dispose();
  expect(reach(still)).toBe(3);
});

test("triangles that are collapsed to a point count for nothing, also when they are all that a mesh has", () => {
  const buffer = new THREE.BufferAttribute(new Float32Array(300), 3);
  const padded = new THREE.Mesh(new THREE.BufferGeometry().setAttribute("position", buffer));
  const parts = group(padded, box([0, 0, 0], [5, 0, 0]), box([2, 2, 2], [-8, 0, 0]));
  expect([reach(parts), reach(parts)]).toEqual([-7, -7]);

  buffer.set(new THREE.BoxGeometry(2, 2, 2).translate(-4, 0, 0).toNonIndexed().attributes.position.array);
  buffer.needsUpdate = true;
  expect(reach(parts)).toBe(-3);
  expect(intersectingParts(parts, box([1, 1, 1]))).toEqual([]);
  expect(penetration(padded, box([2, 2, 2], [-2.5, 0, 0])).depth).toBeCloseTo(0.5, 6);
});

test("the open levels of an LOD do not enclose the gap between them", () => {
  const hill = (height) => {
    const geometry = new THREE.PlaneGeometry(8, 8, 2, 2);
    geometry.attributes.position.setZ(4, height);
    return new THREE.Mesh(geometry);
  };
  const levels = new THREE.LOD().addLevel(hill(2), 0).addLevel(hill(0), 10);
  expect(distance(box([0.5, 0.5, 0.5], [0, 0, 0.5]), levels).distance).toBe(0.25);
});
