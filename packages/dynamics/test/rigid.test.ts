import {
  boxMesh,
  contacts,
  createBox,
  createCapsule,
  createCone,
  createCylinder,
  createShape,
  createSphere,
  penetration,
  torusMesh,
} from "@unclash/core";
import { add, cross, length, scale, subtract } from "@unclash/math";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createRigidWorld, lettersScene } from "../src/index.js";

const G = 9.81;
const cube = createBox([1, 1, 1]);
const ball = createSphere(0.5);
const slab = createBox([100, 100, 1]);
const { meshes } = lettersScene({ count: 0 });
const letter = createShape(meshes.F);

function withFloor(options, floor = {}) {
  const world = createRigidWorld(options);
  world.add(slab, { position: [0, 0, -0.5] }, { fixed: true, ...floor });
  return world;
}

/** A body that lies on a slope which falls along x. */
function onSlope(response, shape, angle, friction) {
  const rotation = [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)];
  const up = [Math.sin(angle), 0, Math.cos(angle)];
  const world = createRigidWorld({ response });
  world.add(slab, { position: scale(up, -1), rotation }, { fixed: true, friction });
  return { world, id: world.add(shape, { rotation }, { friction }) };
}

function momenta(world, ids) {
  let linear = [0, 0, 0];
  let angular = [0, 0, 0];
  for (const { mass, centre, velocity, angularMomentum } of ids.map((id) => world.stateOf(id))) {
    linear = add(linear, scale(velocity, mass));
    angular = add(angular, add(angularMomentum, cross(centre, scale(velocity, mass))));
  }
  return { linear, angular };
}

const between = (min, max) => fc.integer({ min: 0, max: 1000 }).map((step) => min + ((max - min) * step) / 1000);
const anyRotation = fc.tuple(between(-1, 1), between(-1, 1), between(-1, 1), between(0.1, 1));

describe.each(["impulse", "penalty"])("%s", (response) => {
  test("a thrown body follows its parabola, and tumbles with constant energy and angular momentum", () => {
    const world = createRigidWorld({ response });
    const id = world.add(letter, { position: [1, 2, 3] }, { velocity: [3, 0, 5], angularVelocity: [7, 2, -4] });
    const before = world.stateOf(id);
    const energy = world.energy();
    world.step(2);
    const after = world.stateOf(id);
    expect(length(subtract(after.centre, add(before.centre, [6, 0, 10 - 2 * G])))).toBeLessThan(1e-10);
    expect(after.velocity[2]).toBeCloseTo(5 - 2 * G, 10);
    expect(length(subtract(after.angularVelocity, before.angularVelocity))).toBeGreaterThan(1);
    const drift = length(subtract(after.angularMomentum, before.angularMomentum));
    expect(drift / length(before.angularMomentum)).toBeLessThan(1e-5);
    const { kinetic, potential } = world.energy();
    expect((kinetic + potential) / (energy.kinetic + energy.potential)).toBeCloseTo(1, 6);
  });

  test("a box rests on a slope whose tangent is below the friction", () => {
    const { world, id } = onSlope(response, cube, Math.atan(0.48), 0.5);
    world.step(2);
    expect(length(world.stateOf(id).centre)).toBeLessThan(1e-3);
    expect(world.stateOf(id).asleep).toBe(true);
  });

  test.each([0, 0.2, 0.5])("a box slides down 30° with friction %d at g (sin - friction cos)", (friction) => {
    const { world, id } = onSlope(response, cube, Math.PI / 6, friction);
    world.step(2);
    const acceleration = G * (0.5 - friction * Math.cos(Math.PI / 6));
    const { velocity, centre } = world.stateOf(id);
    expect(length(velocity) / (2 * acceleration)).toBeCloseTo(1, 2);
    expect(length(centre) / (2 * acceleration)).toBeCloseTo(1, 2);
  });

  test("a ball rolls down a slope at 5/7 g sin", () => {
    const { world, id } = onSlope(response, ball, 0.3, 0.8);
    world.step(2);
    expect(length(world.stateOf(id).velocity) / (2 * (5 / 7) * G * Math.sin(0.3))).toBeCloseTo(1, 2);
  });

  test("rolling friction slows a ball at 5/7 g times its share of the radius, and then holds it", () => {
    const world = withFloor({ response });
    const rolling = { velocity: [1, 0, 0], angularVelocity: [0, 2, 0], rollingFriction: 0.025 };
    const id = world.add(ball, { position: [0, 0, 0.5] }, rolling);
    world.step(2);
    expect(1 - world.stateOf(id).velocity[0]).toBeCloseTo(2 * (5 / 7) * G * (0.025 / 0.5), 2);
    world.step(2);
    expect(world.stateOf(id).asleep).toBe(true);
  });

  test.each([0, 0.3, 0.7, 1])("balls that meet head on part at %d of their speed", (restitution) => {
    const world = createRigidWorld({ response, gravity: [0, 0, 0] });
    const light = world.add(ball, { position: [-1.013, 0, 0] }, { mass: 1, velocity: [4, 0, 0], restitution });
    const heavy = world.add(ball, { position: [1, 0, 0] }, { mass: 3, restitution });
    world.step(1);
    const [first, second] = [light, heavy].map((id) => world.stateOf(id).velocity[0]);
    expect(first + 3 * second).toBeCloseTo(4, 10);
    expect(Math.abs((second - first) / 4 - restitution)).toBeLessThan(response === "impulse" ? 1e-9 : 0.06);
  });

  test("an elastic ball never leaves faster than it came, wherever in a substep it lands", () => {
    const property = (gap, speed) => {
      const world = withFloor({ response, gravity: [0, 0, 0] });
      const id = world.add(ball, { position: [0, 0, 0.5 + gap] }, { restitution: 1, velocity: [0, 0, -speed] });
      world.step(3 / speed);
      expect(world.stateOf(id).velocity[2] / speed).toBeLessThan(1 + 1e-9);
      expect(world.stateOf(id).velocity[2] / speed).toBeGreaterThan(0.94);
    };
    fc.assert(fc.property(between(0.1, 1), between(1, 100), property), { seed: 6, numRuns: 30 });
  });

  test("a letter that grazes a ramp's edge is not flung along it", () => {
    // The overlap is half a millimetre thick, and the edge runs on for four metres.
    const world = createRigidWorld({ response, gravity: [0, 0, 0] });
    world.add(createShape(meshes.ramp), { position: [0, 0, 0] }, { fixed: true });
    const position = [-0.787057, -0.147794, 0.971899];
    const id = world.add(createShape(meshes.K), { position, rotation: [0.539593, -0.501974, -0.646987, -0.195626] });
    world.step(0.05);
    expect(length(subtract(world.poseOf(id).position, position))).toBeLessThan(0.003);
  });

  test("an overlap whose only contacts lead out the long way is still undone", () => {
    const world = createRigidWorld({ response, gravity: [0, 0, 0] });
    const [seven, cross] = [createShape(meshes[7]), createShape(meshes.X)];
    world.add(seven, { position: [0, 0, 0], rotation: [0.087006, 0.022454, -0.952003, 0.292603] });
    world.add(cross, {
      position: [0.199915, -0.016076, 0.172708],
      rotation: [0.080973, -0.298052, 0.722034, 0.619093],
    });
    world.step(1);
    expect(penetration(seven, world.poseOf(0), cross, world.poseOf(1)).depth).toBeLessThan(0.002);
  });

  test("an overlap that its contacts understate is undone", () => {
    const world = createRigidWorld({ response, gravity: [0, 0, 0] });
    const [first, second] = [createShape(meshes.G), createShape(meshes.E)];
    world.add(first, { position: [0.110366, 0.0845, -0.181904], rotation: [0.645597, 0.731094, -0.146216, 0.16531] });
    world.add(second, { rotation: [0.245673, 0.944592, 0.182261, 0.119042] });
    world.step(1);
    expect(penetration(first, world.poseOf(0), second, world.poseOf(1)).depth).toBeLessThan(0.005);
  });

  test.each([
    [0.2, 0],
    [1, 0],
    [0.01, 2],
  ])("a flat sheet that falls %d onto another at a speed of %d along it stays on top", (height, speed) => {
    const sheet = createShape({ positions: [-0.5, -0.5, 0, 0.5, -0.5, 0, 0, 0.5, 0] });
    const world = createRigidWorld({ response });
    world.add(sheet, { scale: 100 }, { fixed: true });
    const id = world.add(sheet, { position: [0, 0, height] }, { velocity: [speed, 0, 0] });
    world.step(1.5);
    expect(world.poseOf(id).position[2]).toBeGreaterThan(0);
    expect(world.poseOf(id).position[2]).toBeLessThan(0.005);
  });

  test("tumbling letters that collide keep their momenta, and gain no energy", () => {
    const property = (first, second, spin) => {
      const world = createRigidWorld({ response, gravity: [0, 0, 0] });
      const options = { restitution: 0.5, velocity: [3, 0, 0], angularVelocity: [0, spin, 1] };
      const ids = [
        world.add(letter, { position: [-0.8, 0, 0], rotation: first }, options),
        world.add(createShape(meshes.B), { rotation: second }, { density: 3 }),
      ];
      const before = momenta(world, ids);
      const { kinetic } = world.energy();
      world.step(0.6);
      const after = momenta(world, ids);
      expect(length(subtract(after.linear, before.linear))).toBeLessThan(1e-12);
      expect(length(subtract(after.angular, before.angular))).toBeLessThan(0.01 * length(before.linear));
      expect(world.energy().kinetic).toBeLessThan(0.99 * kinetic);
    };
    fc.assert(fc.property(anyRotation, anyRotation, between(-5, 5), property), { seed: 1, numRuns: 15 });
  });

  test("a small, fast body does not pass through a thin wall", () => {
    const sheet = createShape({ positions: [0, -9, -9, 0, 9, -9, 0, 0, 9] });
    const walls = fc.constantFrom(createBox([0.001, 9, 9]), createShape(boxMesh([0.001, 9, 9])), sheet);
    const shots = fc.constantFrom([ball, 0.01], [cube, 0.01], [letter, 0.04]);
    const property = (wall, [shape, size], rotation, speed, from) => {
      const world = createRigidWorld({ response });
      world.add(wall, { position: [0, 0, 0] }, { fixed: true });
      const options = { velocity: [speed, speed / 5, 0], restitution: 0.3 };
      const id = world.add(shape, { position: [-from, 0, 0], rotation, scale: size }, options);
      for (let frame = 0; frame < 10 && world.stateOf(id).centre[1] < 1; frame++) {
        world.step(0.3 / speed);
        expect(world.stateOf(id).centre[0]).toBeLessThan(0);
      }
      expect(world.stateOf(id).velocity[0]).toBeLessThan(0.01 * speed);
    };
    fc.assert(fc.property(walls, shots, anyRotation, between(20, 2000), between(0.1, 1), property), {
      seed: 2,
      numRuns: 25,
    });
  });

  test("a body that is struck from rest does not pass through the wall behind it", () => {
    const world = createRigidWorld({ response, gravity: [0, 0, 0] });
    world.add(createBox([0.001, 9, 9]), { position: [0.3, 0, 0] }, { fixed: true });
    const struck = world.add(ball, { scale: 0.02 }, { restitution: 1 });
    const shot = world.add(ball, { position: [-1, 0, 0], scale: 0.02 }, { velocity: [900, 0, 0] });
    world.step(1 / 60);
    expect(world.stateOf(struck).centre[0]).toBeLessThan(0.3);
    expect(world.stateOf(shot).centre[0]).toBeLessThan(-1);
  });

  test("a stack stands and sleeps, and falls when its base is removed", () => {
    const world = withFloor({ response });
    const ids = [0, 1, 2, 3, 4].map((level) => world.add(cube, { position: [0.03 * level, 0, 0.5 + 1.01 * level] }));
    world.step(2);
    expect(world.awakeCount).toBe(0);
    expect(length(subtract(world.stateOf(ids[4]).centre, [0.12, 0, 4.5]))).toBeLessThan(0.01);
    expect(world.step(1)).toBe(0);
    world.remove(ids[0]);
    world.step(2);
    expect(world.stateOf(ids[4]).centre[2]).toBeCloseTo(3.5, 1);
  });

  test("a sleeping body wakes when it is hit, pushed, or loses its floor", () => {
    const world = withFloor({ response });
    const box = world.add(cube, { position: [0, 0, 0.5] });
    world.step(1);
    expect(world.stateOf(box).asleep).toBe(true);
    world.add(cube, { position: [-1.5, 0, 0.5] }, { velocity: [6, 0, 0] });
    world.step(2);
    expect(world.stateOf(box).centre[0]).toBeGreaterThan(0.5);
    expect(world.awakeCount).toBe(0);
    world.applyImpulse(box, [0, 0, 2]);
    expect(world.stateOf(box).velocity).toEqual([0, 0, 2]);
    world.step(2);
    world.move(0, { position: [0, 0, -2.5] });
    world.step(2);
    expect(world.stateOf(box).centre[2]).toBeCloseTo(-1.5, 2);
  });

  test("every kind of shape comes to lie on a floor", () => {
    const world = withFloor({ response });
    const shapes = [ball, cube, letter, createCone(0.5, 1), createCylinder(0.5, 0.4), createCapsule(0.2, 1)];
    const poseAt = (place) => ({ position: [8 * place - 20, 0, 1.5], rotation: [0.1, 0.05, 0, 1] });
    const ids = shapes.map((shape, place) => world.add(shape, poseAt(place), { restitution: 0.3 }));
    world.step(3);
    for (const [place, id] of ids.entries()) {
      const lowered = { ...world.poseOf(id), position: subtract(world.poseOf(id).position, [0, 0, 0.01]) };
      const { depth } = penetration(shapes[place], lowered, slab, world.poseOf(0));
      expect(Math.abs(depth - 0.01), shapes[place].kind).toBeLessThan(0.003);
    }
  });

  test("a ring falls over a peg, and bodies that start in overlap part gently", () => {
    const world = withFloor({ response });
    world.add(createCylinder(0.2, 2), { position: [0, 0, 1] }, { fixed: true });
    const torus = createShape(torusMesh(0.6, 0.1, 16, 8));
    const ring = world.add(torus, { position: [0.1, 0, 3] });
    const sunk = world.add(cube, { position: [5, 0, 0.2] });
    for (let frame = 0; frame < 90; frame++) {
      world.step(1 / 60);
      expect(world.stateOf(sunk).centre[2]).toBeLessThan(0.6);
    }
    expect(world.stateOf(ring).centre[2]).toBeCloseTo(torus.bounds.max[2], 2);
    expect(world.stateOf(sunk).centre[2]).toBeCloseTo(0.5, 2);
  });

  test("the same calls give the same numbers, also beside another world", () => {
    const scene = lettersScene({ count: 12, seed: 5 });
    const [first, second] = [0, 1].map(() => {
      const world = createRigidWorld({ response });
      for (const { name, pose, options } of scene.bodies) world.add(createShape(meshes[name]), pose, options);
      return world;
    });
    first.step(0.75);
    for (const world of [second, first, second]) world.step(0.75);
    const poses = (world) => scene.bodies.map((_, id) => world.poseOf(id));
    expect(poses(first)).toEqual(poses(second));
    const { kinetic, potential } = first.energy();
    expect(kinetic).toBeLessThan(potential);
  });
});

test("a bounce happens at the time of collision, wherever in a substep that is", () => {
  const property = (height, restitution) => {
    const world = withFloor({});
    const id = world.add(ball, { position: [0, 0, 0.5 + height] }, { restitution });
    const fall = Math.sqrt((2 * height) / G);
    world.step(fall * (1 + restitution));
    expect(world.stateOf(id).centre[2] - 0.5).toBeCloseTo(restitution ** 2 * height, 6);
    expect(world.stateOf(id).velocity[2]).toBeCloseTo(0, 6);
  };
  fc.assert(fc.property(between(0.5, 5), between(0.3, 1), property), { seed: 3, numRuns: 20 });
});

test("a penalty's depth grows in proportion to the load", () => {
  const [light, heavy] = [1, 3].map((times) => {
    const world = withFloor({ response: "penalty", gravity: [0, 0, -times * G], sleeping: false });
    const id = world.add(ball, { position: [0, 0, 0.5] });
    world.step(0.5);
    return 0.5 - world.stateOf(id).centre[2];
  });
  expect(light).toBeCloseTo(G / 480 ** 2, 8);
  expect(heavy / light).toBeCloseTo(3, 4);
});

test("units do not matter", () => {
  const [metres, millimetres] = [1, 1024].map((unit) => {
    const world = createRigidWorld({ gravity: [0, 0, -G * unit] });
    world.add(slab, { position: [0, 0, -0.5 * unit], scale: unit }, { fixed: true });
    const pose = { position: [0, 0, unit], rotation: [1, 2, 3, 4], scale: unit };
    const id = world.add(letter, pose, { restitution: 0.4 });
    world.step(1.5);
    return scale(world.poseOf(id).position, 1 / unit);
  });
  expect(length(subtract(metres, millimetres))).toBeLessThan(1e-6);
});

test("a pose comes back as it was given", () => {
  const property = (rotation) => {
    const world = createRigidWorld();
    const pose = world.poseOf(world.add(letter, { position: [1, 2, 3], rotation, scale: 2 }));
    const along = pose.rotation.reduce((sum, part, k) => sum + part * rotation[k], 0);
    expect(Math.abs(along) / Math.hypot(...rotation)).toBeCloseTo(1, 12);
    expect(length(subtract(pose.position, [1, 2, 3]))).toBeLessThan(1e-12);
  };
  fc.assert(fc.property(anyRotation, property), { seed: 4 });
});

test("mistakes are refused by name, and leave the world as it was", () => {
  expect(() => createRigidWorld({ response: "soft" })).toThrow(/response must be "impulse" or "penalty"/);
  expect(() => createRigidWorld({ gravty: [0, 0, 1] })).toThrow(/gravty/);
  expect(() => createRigidWorld({ gravity: [0, Number.NaN, 0] })).toThrow(/gravity\[1\]/);
  const world = withFloor({});
  const at = { position: [0, 0, 2] };
  expect(() => world.add(meshes.A, at)).toThrow(/expected a shape/);
  expect(() => world.add(cube, { position: [0, 0] })).toThrow(/position/);
  expect(() => world.add(cube, at, { restitution: 2 })).toThrow(/restitution/);
  expect(() => world.add(cube, at, { mass: 1, density: 1 })).toThrow(/not both/);
  expect(() => world.add(cube, at, { fixed: true, velocity: [1, 0, 0] })).toThrow(/fixed body has no velocity/);
  expect(() => world.add(createBox([1, 0, 0]), at)).toThrow(/no mass/);
  expect(() => world.applyImpulse(0, [1, 0, 0])).toThrow(/fixed/);
  expect(() => world.move(0, { scale: 2 })).toThrow(/scale/);
  expect(() => world.poseOf(1)).toThrow(/no body with the id 1/);
  expect(() => world.step(-1)).toThrow(/seconds/);
  expect(() => lettersScene({ count: 1.5 })).toThrow(/count/);
  expect(world.add(cube, at)).toBe(1);
});

test("contacts do not depend on where in memory their shapes lie, or on earlier queries", () => {
  const names = [..."B8"];
  const copies = [0, 1].map(() => names.map((name) => createShape(meshes[name])));
  const property = (first, second, rotation, x, y) => {
    const pose = { position: [x, y, 0.1], rotation };
    const [found, other] = copies.map((shapes) =>
      JSON.stringify(contacts(shapes[first], pose, shapes[second], { position: [0, 0, 0] }, { margin: 0.3 })),
    );
    expect(other).toBe(found);
  };
  const [name, shift] = [fc.nat(names.length - 1), between(-0.3, 0.3)];
  fc.assert(fc.property(name, name, anyRotation, shift, shift, property), { seed: 5, numRuns: 250 });
});
