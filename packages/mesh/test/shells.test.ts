import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { blobMesh, type Mesh, mergeMeshes, prepareMesh, sphereMesh, torusMesh, transformMesh } from "../src/index.js";
import {
  box,
  cube,
  flipped,
  kindsOf,
  mapped,
  meshOf,
  placed,
  prepared,
  randomFrom,
  shuffled,
  soup,
  trianglesOf,
  turned,
  windingAt,
  withTriangles,
} from "./support.js";

const forSeeds = (numRuns: number, check: (random: () => number) => void) =>
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => check(randomFrom(seed))),
    { seed: 1, numRuns },
  );

test("a solid survives shuffling, flipping, unwelding, rescaling and a far offset", () => {
  const blob = blobMesh(3, 12);
  const { volume, area } = prepareMesh(blob).shells[0];
  forSeeds(30, (random) => {
    const scale = 10 ** Math.round(200 * random() - 100);
    const offset = random() < 0.5 && scale < 1e90 ? 5e6 * scale : 0;
    const share = random();
    const flips = trianglesOf(blob).map(() => random() < share);
    const moved = placed(shuffled(blob, random), [offset, -offset, 0], scale);
    const mesh = prepared(soup(flipped(moved, (t) => flips[t])));
    expect(kindsOf(mesh)).toEqual(["solid"]);
    expect([...mesh.sides]).toEqual(flips.map((flip) => (flip ? -1 : 1)));
    expect(mesh.shells[0].volume / scale ** 3).toBeCloseTo(volume, 6);
    expect(mesh.shells[0].area / scale ** 2).toBeCloseTo(area, 6);
  });
});

describe("surfaces", () => {
  const unit = cube(0, 1);
  const extra = (...positions: number[]) => soup(meshOf(positions, [...Array(positions.length / 3).keys()]));

  test("a box with a triangle missing has three open edges", () => {
    const mesh = prepared(withTriangles(unit, trianglesOf(unit).slice(1)));
    expect(mesh.shells).toEqual([{ kind: "surface", triangleCount: 11, openEdgeCount: 3, area: 5.5, volume: 0 }]);
  });

  const tube = box([1, 0, 0], [2, 1, 1]);
  const fin = extra(0, 0, 0, 1, 0, 0, 0, -1, -1);
  test.each([
    ["a fin", fin],
    ["a two-sided fin", mergeMeshes([fin, flipped(fin)])],
    ["an open tube", withTriangles(tube, trianglesOf(tube).slice(4))],
    ["a repeated triangle", withTriangles(unit, trianglesOf(unit).slice(0, 1))],
    ["a stray collinear triangle", extra(0, 0, 0, 0.5, 0, 0, 1, 0, 0)],
  ])("a box with %s is a solid and a surface", (_, part) => {
    forSeeds(10, (random) => {
      const mesh = prepared(flipped(shuffled(mergeMeshes([unit, part]), random), () => random() < 0.5));
      expect(kindsOf(mesh)).toEqual(["solid", "surface"]);
      expect(mesh.sides.filter((side) => side !== 0).length).toBe(12);
      expect(windingAt(mesh, [0.5, 0.4, 0.3])).toBe(1);
    });
  });

  test("a single wall between two rooms leaves one solid", () => {
    const mesh = prepared(mergeMeshes([unit, withTriangles(tube, trianglesOf(tube).slice(2))]));
    expect(kindsOf(mesh)).toEqual(["solid", "surface"]);
    expect(mesh.shells[0].volume).toBeCloseTo(2, 12);
  });

  test("a collinear triangle closes a T-junction, once or twice over, and collapsed ones change nothing", () => {
    const positions = [0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2, 1, 0, 0];
    const faces = [0, 2, 1, 0, 3, 2, 1, 2, 3, 0, 4, 3, 4, 1, 3, 0, 1, 4];
    const mesh = prepared(meshOf(positions, [...faces, 0, 0, 0, 1, 1, 2]));
    expect(kindsOf(mesh)).toEqual(["solid"]);
    expect([...mesh.sides]).toEqual([1, 1, 1, 1, 1, 1, 0, 0]);
    expect(windingAt(prepared(meshOf(positions, [...faces, 0, 1, 4])), [0.3, 0.3, 0.3])).toBe(1);
  });

  test("two-sided sheets enclose nothing", () => {
    const square = meshOf([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], [0, 1, 2, 0, 2, 3, 1, 0, 3, 1, 3, 2]);
    const ball = sphereMesh(1, 12);
    const bowl = withTriangles(ball, trianglesOf(ball).slice(0, 60));
    for (const sheet of [square, mergeMeshes([bowl, flipped(bowl)])]) {
      expect(kindsOf(prepared(placed(turned(sheet), [1e6, 0, 0])))).toEqual(["surface"]);
    }
  });

  test("a closed, one-sided shell is a surface", () => {
    const projectivePlane = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 1, 1, 2, 4, 2, 3, 5, 3, 4, 1, 4, 5, 2, 5, 1, 3];
    const mesh = prepared(meshOf(Array.from({ length: 18 }, randomFrom(1)), projectivePlane));
    expect(mesh.shells).toMatchObject([{ kind: "surface", openEdgeCount: 0, volume: 0 }]);
  });
});

describe("bodies that share edges unite", () => {
  const grid = [...Array(27).keys()].map((i) => [i % 3, Math.floor(i / 3) % 3, Math.floor(i / 9)]);
  const voxel = (at: number[], random: () => number) => {
    // A quarter turn gives shared faces different diagonals.
    const matrix = random() < 0.5 ? [0, 1, 0, 0, -1, 0, 0, 0] : [1, 0, 0, 0, 0, 1, 0, 0];
    return transformMesh(cube(-0.5, 0.5), [...matrix, 0, 0, 1, 0, ...at.map((value) => value + 0.5), 1]);
  };
  const filled = (input: Mesh) => {
    const mesh = prepared(input);
    expect(kindsOf(mesh)).not.toContain("surface");
    return grid.map((at) =>
      Math.sign(
        windingAt(
          mesh,
          at.map((value) => value + 0.5),
        ),
      ),
    );
  };

  test.each(["outward", "inside out", "some bodies inside out", "some triangles flipped"])("voxels, %s", (winding) => {
    forSeeds(25, (random) => {
      const density = 0.3 + 0.7 * random();
      const present = grid.map((_, i) => i === 0 || (i !== 13 && random() < density) || random() < 0.3);
      const voxels = grid.filter((_, i) => present[i]).map((at) => voxel(at, random));
      const bodies = voxels.map((body) =>
        winding === "some bodies inside out" && random() < 0.5 ? flipped(body) : body,
      );
      const share = { "inside out": 1, "some triangles flipped": 0.5 }[winding] ?? 0;
      const mesh = flipped(mergeMeshes(bodies), () => random() < share);
      expect(filled(mesh)).toEqual(present.map(Number));
      expect(filled(shuffled(mesh, random))).toEqual(present.map(Number));
      const rounded = prepared(mapped(turned(shuffled(mesh, random)), Math.fround));
      expect(kindsOf(rounded)).toEqual(voxels.map(() => "solid"));
    });
  });

  test("overlapping boxes with shared corners", () => {
    forSeeds(150, (random) => {
      const spans = Array.from({ length: 2 + Math.floor(random() * 10) }, () => {
        const min = [0, 0, 0].map(() => Math.floor(random() * 2));
        return [min, min.map((value) => value + 1 + Math.floor(random() * (3 - value)))];
      });
      const expected = grid.map((at) =>
        Number(spans.some(([min, max]) => at.every((v, k) => min[k] <= v && v < max[k]))),
      );
      const mesh = mergeMeshes(spans.map(([min, max]) => box(min, max)));
      expect(filled(mesh)).toEqual(expected);
      expect(filled(flipped(mesh, (t) => t % 12 < 4 && random() < 0.4))).toEqual(expected);
      expect(filled(shuffled(mesh, random))).toEqual(expected);
    });
  });

  test.each([2, 3, 4])("%i copies of a shell, in any order and winding", (count) => {
    forSeeds(10, (random) => {
      const copies = mergeMeshes(Array(count).fill(torusMesh(2, 1, 6, 4)));
      const mesh = prepared(flipped(shuffled(copies, random), () => random() < 0.5));
      expect(kindsOf(mesh)).toEqual(Array(count).fill("solid"));
      expect([windingAt(mesh, [2, 0.1, 0]), windingAt(mesh, [0, 0, 0])]).toEqual([count, 0]);
    });
  });
});

describe("cavities", () => {
  const outer = cube(0, 8);
  const voidIn = (min: number[], max: number[], cells = 1) => flipped(box(min, max, cells));
  const hollow = voidIn([1, 1, 1], [7, 7, 7]);
  // An L: the cube less its quarter with x and y above 4.
  const outline = [
    [4, 4],
    [4, 8],
    [0, 8],
    [0, 0],
    [8, 0],
    [8, 4],
  ];
  const ell = meshOf(
    [0, 8].flatMap((z) => outline.flatMap((point) => [...point, z])),
    outline.flatMap((_, i) => {
      const j = (i + 1) % 6;
      return [i, j, j + 6, i, j + 6, i + 6, ...(i > 0 && j > 0 ? [0, j, i, 6, i + 6, j + 6] : [])];
    }),
  );

  test.each<[string, Mesh[], number]>([
    ["an opposite shell inside", [outer, hollow], 1],
    ["a like shell inside", [outer, cube(1, 7)], 0],
    ["an island", [outer, hollow, cube(2, 6)], 1],
    ["an island wound like its cavity", [outer, hollow, flipped(cube(2, 6))], 1],
    ["a hollow island", [outer, hollow, cube(2, 6), flipped(cube(3, 5))], 2],
    ["a hollow body given twice", [outer, hollow, outer, hollow], 2],
    ["a shell flush with a corner", [outer, flipped(cube(0, 3))], 1],
    ["a shell that shares an edge", [outer, voidIn([0, 0, 0], [8, 2, 2])], 1],
    ["a shell's own reverse", [outer, flipped(outer)], 0],
    ["a finer copy's reverse", [outer, flipped(cube(0, 8, 3))], 0],
    ["a shell that pokes out", [outer, voidIn([1, 1, 1], [9, 7, 7])], 0],
    ["a shell that pokes out along shared edges", [cube(0, 8, 2), flipped(cube(4, 12, 2))], 0],
    ["a shell in an arm", [ell, voidIn([1, 1, 1], [4, 7, 7])], 1],
    ["a shell flush in the notch", [ell, voidIn([4, 4, 1], [6, 6, 7])], 0],
    ["a shell that pokes into the notch along its own edges", [ell, voidIn([2, 2, 2], [6, 6, 6], 2)], 0],
    [
      "a shell across a hole, with all its vertices inside",
      [torusMesh(3, 1, 12, 6), voidIn([-3, -0.1, -0.1], [3, 0.1, 0.1])],
      0,
    ],
    ["a shell in a hole", [torusMesh(3, 1, 12, 6), flipped(cube(-0.5, 0.5))], 0],
  ])("%s", (_, parts, cavityCount) => {
    const mesh = mergeMeshes(parts);
    const variants = [
      mesh,
      flipped(mesh),
      turned(mesh),
      mapped(turned(mesh), Math.fround),
      shuffled(mesh, randomFrom(1)),
    ];
    variants.push(placed(turned(mesh), [5e6, 5e6, 0]), placed(mesh, [0, 0, 0], 1e-100), placed(mesh, [0, 0, 0], 1e100));
    expect(variants.map((variant) => kindsOf(prepared(variant)).join())).toEqual(
      variants.map(() => parts.map((_, i) => (i < cavityCount ? "cavity" : "solid")).join()),
    );
  });

  test("material, void and island alternate, though a minority of triangles is flipped", () => {
    const mesh = prepared(flipped(mergeMeshes([cube(2, 6), hollow, outer]), (t) => t % 4 === 0));
    expect([-1, 0.5, 1.5, 4].map((x) => windingAt(mesh, [x, 4, 4]))).toEqual([0, 1, 0, 1]);
    expect(mesh.shells.map((shell) => Math.round(shell.volume))).toEqual([64, 216, 512]);
  });

  test("a thousand small shells are cavities exactly where they fit in a ball", () => {
    const centres = [...Array(1000).keys()].map((i) =>
      [i % 10, Math.floor(i / 10) % 10, Math.floor(i / 100)].map((v) => v - 4.5),
    );
    const bubbles = centres.map((centre) => placed(flipped(cube(-0.25, 0.25)), centre));
    const { shells } = prepareMesh(mergeMeshes([...bubbles, sphereMesh(5, 128)]));
    const fits = centres.map((centre) => Math.hypot(...centre.map((value) => Math.abs(value) + 0.25)) < 5);
    expect(shells.map((shell) => shell.kind === "cavity")).toEqual([...fits, false]);
  });
});
