// Shapes of every kind, each with a description for the oracles.
import {
  createBox,
  createCapsule,
  createCone,
  createCylinder,
  createHull,
  createPrism,
  createShape,
  createSphere,
  type Shape,
} from "@unclash/core";
import type { TestBody, TurnedBody } from "@unclash/testkit/bodies";
import { boxesToMesh } from "@unclash/testkit/boxes";
import { placeMesh, soupOf, type TestMesh, trianglesOf } from "@unclash/testkit/meshes";
import { randomRotation, translation } from "@unclash/testkit/poses";
import type { Random } from "@unclash/testkit/random";
import { type Point, times } from "@unclash/testkit/vectors";
import { centredBox, MESHES, type Traits, tiny, wholeSides } from "./meshes.js";

interface Sample extends Traits {
  readonly shape: Shape;
  readonly body: TestBody;
}

export interface Specimen extends Sample {
  readonly name: string;
  /** The length of one step of its grid. It is a few of these wide. */
  readonly unit: number;
  /** Where the origin of its grid is, in its own frame. */
  readonly origin: Point;
  /** Whether it has nothing but solids. */
  readonly isSolid: boolean;
}

/** A side or a radius: mostly whole, and sometimes very thin. */
function measure(random: Random, unit: number): number {
  return unit * random.pick([0.5, 1, 1, 2, random.between(0.2, 3), tiny(random, 5)]);
}

function turned(
  make: (radius: number, height: number) => Shape,
  describe: (radius: number, top: number) => TurnedBody,
): (random: Random, unit: number) => Sample {
  return (random: Random, unit: number): Sample => {
    const [radius, height] = [measure(random, unit), 2 * measure(random, unit)];
    return { shape: make(radius, height), body: describe(radius, height / 2) };
  };
}

function polytope(shape: Shape, isSolid: boolean): Sample {
  const surface = shape.toMesh();
  return { shape, body: { surface, solid: isSolid ? surface : undefined } };
}

function hullOf(points: Point[], unit: number): Shape {
  return createHull(points.flatMap((point: Point): Point => times(point, unit)));
}

function cloud(random: Random, most: number): Point[] {
  return Array.from({ length: random.integer(4, most) }, (): Point => random.point(2));
}

// biome-ignore format: an outline is a row of corners
const PRIMITIVES: Readonly<Record<string, (random: Random, unit: number) => Sample>> = {
  sphere: turned(createSphere, (r) => ({ outline: [[0, 0], [0, 0]], rounding: r })),
  capsule: turned(createCapsule, (r, z) => ({ outline: [[0, -z], [0, z]], rounding: r })),
  cylinder: turned(createCylinder, (r, z) => ({ outline: [[0, -z], [r, -z], [r, z], [0, z]], rounding: 0 })),
  cone: turned(createCone, (r, z) => ({ outline: [[0, -z], [r, -z], [0, z]], rounding: 0 })),
  box: (random, unit) => {
    const sides = wholeSides(random);
    const surface = boxesToMesh([centredBox(times(sides, unit))]);
    const body = { surface, solid: surface };
    return { shape: createBox(times(sides, unit)), body, boxes: [centredBox(sides)], isOnGrid: true };
  },
  "flat box": (random, unit) => {
    const sides = times([random.integer(1, 4), random.integer(0, 2), 0], unit);
    return { shape: createBox(sides), body: { surface: boxesToMesh([centredBox(sides)]) }, isOnGrid: true };
  },
  prism: (random, unit) => {
    const count = random.integer(3, 12);
    const corner = (_: unknown, i: number): [number, number] =>
      [unit * Math.cos((2 * Math.PI * i) / count), unit * Math.sin((2 * Math.PI * i) / count)];
    return polytope(createPrism(Array.from({ length: count }, corner), measure(random, unit)), true);
  },
  hull: (random, unit) => polytope(hullOf(cloud(random, 40), unit), true),
  "thin hull": (random, unit) => {
    const squash = random.pick([0, tiny(random, 7)]);
    return polytope(hullOf(cloud(random, 12).map(([x, y, z]): Point => [x, y, squash * z]), unit), squash > 0);
  },
  "point or segment": (random, unit) => {
    const from = times(wholeSides(random), unit / 2);
    const to = random.pick([from, times(wholeSides(random), -unit / 2)]);
    return { shape: createHull([...from, ...to]), body: { surface: soupOf([[from, to, to]]) }, isOnGrid: true };
  },
};

function countCorners(mesh: TestMesh): number {
  return new Set(trianglesOf(mesh).flat().map(String)).size;
}

function meshSpecimen(random: Random, unit: number): Specimen {
  const family = random.pick(Object.keys(MESHES));
  const { surface, solid, ...traits } = MESHES[family](random);
  const form = random.pick(["", "", "", "", "", "in float32", "off its origin"]);
  const isRounded = form === "in float32";
  const origin: Point = form === "off its origin" ? random.point(unit / tiny(random, 5)) : [0, 0, 0];
  const frame = { ...translation(origin), scale: unit, ...(isRounded && { rotation: randomRotation(random) }) };
  const placed = (mesh: TestMesh): TestMesh => {
    const { positions, indices } = placeMesh(mesh, frame);
    return { positions: isRounded ? positions.map(Math.fround) : positions, indices };
  };
  // Rounding can merge the two sides of a thin solid, which leaves a surface.
  const isFlattened = 2 * countCorners(placed(surface)) <= countCorners(surface);
  const body = { surface: placed(surface), solid: solid && !isFlattened ? placed(solid) : undefined };
  const { positions, indices } = body.surface;
  const input = { positions: isRounded ? Float32Array.from(positions) : positions, indices };
  const shape = createShape(input, { convex: random.integer(0, 3) > 0 });
  const isSolid = body.solid !== undefined && family !== "solid with a fin";
  const kept = form === "" ? traits : { hasBuriedFaces: traits.hasBuriedFaces };
  return { name: `${family} ${form}`.trim(), shape, body, unit, origin, isSolid, ...kept };
}

export function makeSpecimen(random: Random, unit: number): Specimen {
  if (random.integer(0, 2) > 0) return meshSpecimen(random, unit);
  const name = random.pick(Object.keys(PRIMITIVES));
  const sample = PRIMITIVES[name](random, unit);
  const isSolid = !("surface" in sample.body) || sample.body.solid !== undefined;
  return { name, unit, origin: [0, 0, 0], isSolid, ...sample };
}

/** Two specimens with a unit from 1e-6 to 1e6. Most pairs share it, and some are one shape twice. */
export function makePair(random: Random): [Specimen, Specimen] {
  const anyUnit = (): number => random.pick([10 ** random.between(-6, 6), 2 ** random.integer(-20, 20)]);
  const unit = anyUnit();
  const first = makeSpecimen(random, unit);
  const draw = random.integer(0, 19);
  if (draw < 2) return [first, first];
  const otherUnit = draw === 2 ? anyUnit() : draw < 6 ? unit * 10 ** random.between(-2, 2) : unit;
  return [first, makeSpecimen(random, otherUnit)];
}
