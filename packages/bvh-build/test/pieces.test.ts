import {
  blobMesh,
  boxMesh,
  convexHull,
  cupMesh,
  cylinderMesh,
  knotMesh,
  latheMesh,
  mergeMeshes,
  sphereMesh,
  subdivideMesh,
  torusMesh,
} from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { heap, memoryUsage } from "@unclash/wasm";
import fc from "fast-check";
import loadManifold from "manifold-3d";
import { describe, expect, test } from "vitest";
import { buildTree, piecesOf } from "../src/index.js";
import { Pieces } from "../src/internal.js";
import { checkPieces } from "./piece-oracles.js";
import { refusal } from "./support.js";

const reversed = (mesh) => kit.soupOf(kit.trianglesOf(mesh).map((triangle) => triangle.reverse()));
const moved = (mesh, position) => kit.placeMesh(mesh, kit.translation(position));
const turned = (mesh, seed = 1, scale = 1) =>
  kit.placeMesh(mesh, { ...kit.randomPose(kit.createRandom(seed), scale), scale });
const quad = (a, b, c, d) => [
  [a, b, c],
  [a, c, d],
];

function sheet(cells, keep = () => true, height = () => 0) {
  const at = (x, y) => [x, y, height(x, y)];
  const squares = Array.from({ length: cells * cells }, (_, i) => [i % cells, Math.floor(i / cells)]);
  return kit.soupOf(
    squares.flatMap(([x, y]) => (keep(x, y) ? quad(at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)) : [])),
  );
}

/** The boundary of some cells of a grid. */
function voxels(side, isFull) {
  const has = (cell) => cell.every((x) => x >= 0 && x < side) && isFull(...cell);
  const triangles = [];
  for (let i = 0; i < side ** 3; i++) {
    const cell = [i % side, Math.floor(i / side) % side, Math.floor(i / side ** 2)];
    for (let face = 0; face < 6 && has(cell); face++) {
      const [axis, high] = [face >> 1, face & 1];
      if (has(cell.map((x, k) => (k === axis ? x + 2 * high - 1 : x)))) continue;
      const at = (u, v) => cell.map((x, k) => x + [high, u, v][(k - axis + 3) % 3]);
      const corners = [at(0, 0), at(1, 0), at(1, 1), at(0, 1)];
      triangles.push(...quad(...(high ? corners : corners.reverse())));
    }
  }
  return kit.soupOf(triangles);
}

const angle = (side) => voxels(side, (x, y) => x < side / 2 || y < side / 2);
const tube = (segments) =>
  latheMesh(
    [
      [0.5, 0],
      [1, 0],
      [1, 9],
      [0.5, 9],
      [0.5, 0],
    ],
    segments,
  );

const solids = {
  "an angle": angle(2),
  "a gridded angle": angle(6),
  "a cup": cupMesh(12),
  "a torus": torusMesh(2, 0.7, 16, 8),
  "a knot": knotMesh(40, 5),
  "a blob": blobMesh(2, 14),
  "a tube with slivers": tube(40),
  "a box with a small cavity": mergeMeshes([boxMesh([4, 4, 4]), reversed(sphereMesh(0.5, 6))]),
  "a box with thin walls": mergeMeshes([boxMesh([4, 4, 4]), reversed(boxMesh([3.999, 3.999, 3.999]))]),
  "a drum through a ball": mergeMeshes([cylinderMesh(0.5, 3, 40), sphereMesh(1, 10)]),
};

describe.each(Object.entries(solids))("the pieces of %s", (_, mesh) => {
  test("keep their promises", () => void checkPieces(mesh));
  test("keep them when turned and scaled", () => void checkPieces(turned(mesh, 2, 1e-7)));
});

test("hulls stay on the material's side, whatever the winding", () => {
  const solid = turned(solids["a torus"], 3, 1e20);
  const mixed = kit.soupOf(kit.trianglesOf(solid).map((triangle, i) => (i % 3 ? triangle.reverse() : triangle)));
  expect(checkPieces(mixed, solid).filter(({ hasVolume }) => hasVolume).length).toBeGreaterThan(3);
});

test("a mesh far from the origin keeps the promises", () => void checkPieces(moved(turned(angle(4)), [1e5, 0, 0])));

test("a bent fin without thickness gets no volume", () => {
  const fin = sheet(6, undefined, (x) => -(x * x) / 8);
  const mesh = mergeMeshes([moved(boxMesh([1, 1, 1]), [-0.5, 0.5, -0.5]), fin, reversed(fin)]);
  checkPieces(mesh);
});

test("the lobe of a shell that has passed through itself is not taken for material", () => {
  const mesh = latheMesh(
    [
      [0, 0],
      [4, 0],
      [4, 3],
      [3, 3],
      [2, -1],
      [1, -1.2],
      [0.9, -2],
      [0.6, -3.5],
      [0, -9],
    ],
    12,
  );
  // The lathe winds the lobe outward, and so the body, which is most of the area, inward.
  checkPieces(mesh, reversed(mesh));
});

test("random unions of boxes and of cells keep the promises", () => {
  fc.assert(
    fc.property(fc.integer(), fc.boolean(), (seed, turn) => {
      const random = kit.createRandom(seed);
      const full = Array.from({ length: 27 }, (_, i) => i === 13 || random.between(0, 1) < 0.7);
      const cells = voxels(3, (x, y, z) => full[x + 3 * y + 9 * z]);
      for (const mesh of [kit.boxesToMesh(kit.randomBoxes(random, 4)), cells]) {
        checkPieces(turn ? turned(mesh, seed) : mesh);
      }
    }),
    { seed: 1, numRuns: 6 * Number(process.env.UNCLASH_TEST_EFFORT ?? 1) },
  );
});

test("Manifold finds no volume in a hull outside the solid", async () => {
  const library = await loadManifold();
  library.setup();
  const solidOf = ({ positions, indices }) =>
    new library.Manifold(
      new library.Mesh({ numProp: 3, vertProperties: Float32Array.from(positions), triVerts: indices }),
    );
  for (const name of ["a gridded angle", "a cup", "a torus", "a blob"]) {
    const tree = buildTree(solids[name]);
    const solid = solidOf(tree.toMesh());
    const hulls = checkPieces(solids[name], solids[name], 0).filter(({ hasVolume }) => hasVolume);
    expect(hulls.length).toBeGreaterThan(1);
    for (const { corners } of hulls) {
      const hull = solidOf(convexHull(corners.flat()));
      const outside = hull.subtract(solid);
      expect(outside.volume(), name).toBeLessThan(1e-7 * solid.volume());
      for (const made of [hull, outside]) made.delete();
    }
    solid.delete();
  }
});

describe("piece counts", () => {
  test.each([
    ["a gridded box", boxMesh([1, 2, 3], 6), 8],
    ["a subdivided drum", subdivideMesh(cylinderMesh(1, 2, 20)), 40],
    ["a ball", sphereMesh(1, 12), sphereMesh(1, 12).positions.length / 3],
    ["a gridded square", sheet(20), 4],
  ])("%s is one piece", (_, mesh, cornerCount) => {
    for (const placed of [mesh, turned(mesh)]) {
      expect(checkPieces(placed).map(({ corners }) => corners.length)).toEqual([cornerCount]);
    }
  });

  test("an angle is a handful, however it is meshed", () => {
    for (const mesh of [angle(2), angle(8), turned(angle(8))]) expect(checkPieces(mesh).length).toBeLessThanOrEqual(5);
  });

  test("boxes that are apart are a piece each", () => {
    const boxes = mergeMeshes([0, 3, 6].map((x) => moved(boxMesh([1, 2, 3], 3), [x, 0, 0])));
    expect(checkPieces(turned(boxes)).map(({ corners }) => corners.length)).toEqual([8, 8, 8]);
  });
});

describe("surfaces", () => {
  test.each([
    ["a hole", sheet(12, (x, y) => x !== 5 || y !== 6), 4],
    ["a notch", sheet(12, (x, y) => x < 7 || y < 4), 2],
    ["a fold", sheet(12, undefined, (x) => Math.abs(x - 5)), 2],
    ["a dome", sheet(6, undefined, (x, y) => -(x * x + y * y) / 9), 36],
    ["a saddle", sheet(6, undefined, (x, y) => (x * y) / 9), 72],
  ])("a sheet with %s is cut into flat convex polygons", (_, mesh, count) => {
    const mixed = kit.soupOf(kit.trianglesOf(mesh).map((triangle, i) => (i % 3 ? triangle.reverse() : triangle)));
    for (const placed of [mesh, turned(mixed)]) expect(checkPieces(placed, null).length).toBe(count);
  });

  test("slight bends do not add up", () => {
    const bowed = sheet(
      200,
      (_, y) => y === 0,
      (x) => 2e-12 * x * x,
    );
    expect(checkPieces(bowed, null).length).toBeGreaterThan(1);
  });

  test("sheets with random holes, and loose triangles, keep the promises", () => {
    fc.assert(
      fc.property(fc.integer(), (seed) => {
        const random = kit.createRandom(seed);
        const kept = kit.trianglesOf(sheet(7)).filter((_, i) => i === 0 || random.between(0, 1) < 0.9);
        checkPieces(turned(kit.soupOf(kept), seed), null);
        checkPieces(kit.soupOf(Array.from({ length: 12 }, () => kit.randomGridTriangle(random, 4))), null);
      }),
      { seed: 1, numRuns: 6 * Number(process.env.UNCLASH_TEST_EFFORT ?? 1) },
    );
  });

  test("a face without area is a segment or a point", () => {
    const found = checkPieces({ positions: [0, 0, 0, 1, 1, 1, 3, 3, 3, 5, 0, 0], indices: [0, 1, 2, 3, 3, 3] }, null);
    expect(found.map(({ corners }) => corners.map(String).sort().join(" ")).sort()).toEqual(["0,0,0 3,3,3", "5,0,0"]);
  });
});

test("100,000 coplanar triangles round a hole make four pieces", () => {
  const tree = buildTree(turned(sheet(224, (x, y) => x !== 50 || y !== 60)));
  expect(piecesOf(tree).pieceCount).toBe(4);
  tree.dispose();
});

test("long slivers cost a bounded number of visits each, and still merge", () => {
  const tree = buildTree(turned(tube(2000)));
  const { pieceCount } = piecesOf(tree);
  expect(Pieces.visitCountOf(piecesOf(tree)) / tree.triangleCount).toBeLessThan(300);
  expect(pieceCount).toBeLessThanOrEqual(tree.triangleCount / 2);
  tree.dispose();
});

describe("the block", () => {
  const bytesOf = (pieces) => heap.u8.slice(Pieces.addressOf(pieces), Pieces.addressOf(pieces) + pieces.byteLength);

  test("is cached, the same at any address, and freed with the tree", () => {
    const before = memoryUsage().usedBytes;
    const trees = [solids["a blob"], solids["a cup"], solids["a blob"]].map((mesh) => buildTree(mesh));
    const [first, , second] = trees.map(piecesOf);
    expect(piecesOf(trees[0])).toBe(first);
    expect(Buffer.compare(bytesOf(first), bytesOf(second))).toBe(0);
    for (const tree of trees) tree.dispose();
    expect(memoryUsage().usedBytes).toBe(before);
    for (const use of [() => piecesOf(trees[0]), () => Pieces.addressOf(first), () => first.hullsAt(1)]) {
      expect(use).toThrow(refusal("disposed"));
    }
  });

  test("refuses bad arguments", () => {
    const pieces = piecesOf(buildTree(angle(2)));
    expect(() => piecesOf({})).toThrow(refusal("invalid-shape"));
    expect(() => piecesOf(buildTree(angle(2), { degree: 2 }))).toThrow(refusal("invalid-shape"));
    for (const use of [
      () => Pieces.addressOf(null),
      () => pieces.verticesOf(pieces.pieceCount),
      () => pieces.pieceOfTriangle(0.5),
      () => pieces.hullsAt(0),
      () => pieces.hullsAt(Number.NaN),
    ]) {
      expect(use).toThrow(refusal("invalid-argument"));
    }
  });
});
