// The meshes of the soak, a few units wide. Many have whole coordinates, so that they can lie exactly flush.
import { blobMesh, boxMesh, cupMesh, cylinderMesh, knotMesh, mergeMeshes, sphereMesh, torusMesh } from "@unclash/mesh";
import type { MeshBody } from "@unclash/testkit/bodies";
import { type Box, boxesToMesh, randomBoxes } from "@unclash/testkit/boxes";
import { placeMesh, soupOf, type TestMesh, type Triangle, trianglesOf } from "@unclash/testkit/meshes";
import { translation } from "@unclash/testkit/poses";
import type { Random } from "@unclash/testkit/random";
import { randomGridTriangle } from "@unclash/testkit/scenes";
import { type Point, plus, pointOf, times } from "@unclash/testkit/vectors";

export interface Traits {
  /** The same solid, if it is a union of boxes with whole coordinates. */
  readonly boxes?: Box[];
  /** Whether all coordinates are multiples of a half. */
  readonly isOnGrid?: boolean;
  /** Whether some faces may lie inside the material. */
  readonly hasBuriedFaces?: boolean;
}

export type MeshSample = MeshBody & Traits;

function closed(mesh: TestMesh): MeshSample {
  return { surface: mesh, solid: mesh };
}

function reversed([a, b, c]: Triangle): Triangle {
  return [a, c, b];
}

function halfway(a: Point, b: Point): Point {
  return times(plus(a, b), 0.5);
}

function several<Item>(random: Random, most: number, make: () => Item): Item[] {
  return Array.from({ length: random.integer(1, most) }, make);
}

/** A factor from 1 down to 10 to the power of minus `digits`. */
export function tiny(random: Random, digits: number): number {
  return 10 ** -random.between(0, digits);
}

export function wholeSides(random: Random): Point {
  return pointOf((): number => random.integer(1, 4));
}

export function centredBox(sides: Point): Box {
  return { min: times(sides, -0.5), max: times(sides, 0.5) };
}

function convexSolid(random: Random): TestMesh {
  const segments = random.integer(3, 10);
  return random.integer(0, 1) ? sphereMesh(2, segments) : cylinderMesh(1, random.integer(1, 4), 2 * segments);
}

function oneSolid(random: Random): TestMesh {
  return random.pick([
    (): TestMesh => blobMesh(random.integer(1, 1e6), random.integer(4, 12)),
    (): TestMesh => torusMesh(1.5, random.pick([0.1, 0.5, 1]), random.integer(3, 10), random.integer(3, 6)),
    (): TestMesh => placeMesh(cupMesh(random.integer(3, 6)), { ...translation([0, 0, -2]), scale: 1 / 20 }),
    (): TestMesh => convexSolid(random),
  ])();
}

function union(boxes: Box[]): MeshSample {
  return { ...closed(boxesToMesh(boxes)), boxes, isOnGrid: true, hasBuriedFaces: true };
}

/** The walls of a box 4 wide around a room 2 wide, across the given axes. */
function walls(axes: number[]): Box[] {
  const wall = (axis: number, from: number): Box => ({
    min: pointOf((k: number): number => (k === axis ? from : -2)),
    max: pointOf((k: number): number => (k === axis ? from + 1 : 2)),
  });
  return axes.flatMap((axis: number): Box[] => [wall(axis, -2), wall(axis, 1)]);
}

function hollow(random: Random): MeshSample {
  const island = random.integer(0, 2) === 0 ? [centredBox([1, 1, 1])] : [];
  const cavity = soupOf(trianglesOf(boxMesh([2, 2, 2])).map(reversed));
  const mesh = mergeMeshes([boxesToMesh([centredBox([4, 4, 4]), ...island]), cavity]);
  return { ...closed(mesh), boxes: [...walls([0, 1, 2]), ...island], isOnGrid: true };
}

/** A solid whose triangles are listed in another way that leaves it the same solid. */
function rewritten(random: Random, rewrite: (triangle: Triangle, index: number) => Triangle[]): MeshSample {
  const solid = oneSolid(random);
  return { surface: soupOf(trianglesOf(solid).flatMap(rewrite)), solid };
}

/** Splits an edge in one of its triangles only, and fills the slit with a triangle without area. */
function withSlit([a, b, c]: Triangle): Triangle[] {
  const middle = halfway(a, b);
  return [
    [a, middle, c],
    [middle, b, c],
    [a, b, middle],
    [a, a, c],
  ];
}

function sliver(random: Random): Triangle {
  const [from, to] = [random.point(2), random.point(2)];
  return [from, to, plus(halfway(from, to), random.point(tiny(random, 16)))];
}

function wire(random: Random): Triangle {
  const from = pointOf((): number => random.integer(-2, 2));
  const to = plus(from, [random.integer(1, 2), random.integer(-1, 1), 0]);
  return [from, to, random.pick([to, halfway(from, to)])];
}

function gridSoup(random: Random, most: number): TestMesh {
  const first: Triangle = [[0, 0, 0], wholeSides(random), random.pick<Point>([[2, 0, 0], wholeSides(random)])];
  return soupOf([first, ...several(random, most, (): Triangle => randomGridTriangle(random, 3)).slice(1)]);
}

export const MESHES: Readonly<Record<string, (random: Random) => MeshSample>> = {
  solid: (random) => closed(oneSolid(random)),
  "fine solid": (random) => closed(random.integer(0, 3) ? oneSolid(random) : knotMesh(48, 5)),
  "convex mesh": (random) => closed(convexSolid(random)),
  "box mesh": (random) => {
    const sides = wholeSides(random);
    const cells = random.integer(1, 3);
    return { ...closed(boxMesh(sides, cells)), boxes: [centredBox(sides)], isOnGrid: cells === 1 };
  },
  "union of boxes": (random) => union(randomBoxes(random, random.integer(2, 4))),
  "nearly flush boxes": (random) => ({
    ...closed(boxesToMesh(randomBoxes(random, random.integer(2, 3), 4, tiny(random, 13)))),
    hasBuriedFaces: true,
  }),
  sleeve: (random) => union(walls(random.pick([[0], [0, 1]]))),
  hollow,
  "thin solid": (random) => closed(boxMesh([3, random.pick([2, tiny(random, 6)]), tiny(random, 8)])),
  "inside out": (random) => rewritten(random, (triangle) => [reversed(triangle)]),
  "mixed winding": (random) => rewritten(random, (triangle, i) => [i % 5 === 0 ? reversed(triangle) : triangle]),
  "solid with slits": (random) => rewritten(random, (triangle, i) => (i % 7 === 0 ? withSlit(triangle) : [triangle])),
  "solid with repeats": (random) =>
    rewritten(random, (triangle, i) => (i % 7 === 0 ? [triangle, reversed(triangle), triangle] : [triangle])),
  "open mesh": (random) => {
    const triangles = trianglesOf(oneSolid(random));
    return { surface: soupOf(triangles.slice(random.pick([1, triangles.length >> 1]))) };
  },
  sheet: (random) => {
    const isTop = (triangle: Triangle): boolean => triangle.every((corner: Point): boolean => corner[2] > 0.9);
    return { surface: soupOf(trianglesOf(boxMesh([4, 4, 2], random.pick([1, 2, 4]))).filter(isTop)), isOnGrid: true };
  },
  "solid with a fin": (random) => {
    const solid = boxesToMesh([{ min: [0.5, 0.5, 0.5], max: [1.5, 2.5, 1.5] }]);
    return { surface: mergeMeshes([solid, gridSoup(random, 2)]), solid, isOnGrid: true, hasBuriedFaces: true };
  },
  soup: (random) => ({ surface: gridSoup(random, 12), isOnGrid: true }),
  "doubled soup": (random) => {
    const triangles = trianglesOf(gridSoup(random, 3));
    return { surface: soupOf([...triangles, ...triangles.map(reversed)]), isOnGrid: true };
  },
  triangle: (random) => ({ surface: soupOf([[random.point(2), random.point(2), random.point(2)]]) }),
  slivers: (random) => ({ surface: soupOf(several(random, 4, (): Triangle => sliver(random))) }),
  wires: (random) => ({ surface: soupOf(several(random, 4, (): Triangle => wire(random))), isOnGrid: true }),
};
