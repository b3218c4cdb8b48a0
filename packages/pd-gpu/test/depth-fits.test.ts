import { boxMesh, cylinderMesh, latheMesh, mergeMeshes, subdivideMesh, transformMesh } from "@unclash/mesh";
import * as T from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import { expectBounds, expectExact, solve } from "./depth-checks.js";

const ORIGIN = T.translation([0, 0, 0]);
const motions = [ORIGIN, ...[1, 2, 3].map((seed) => T.randomPose(T.createRandom(seed), 50))];
const box = (min: T.Point, max: T.Point) => T.boxesToMesh([{ min, max }]);

/** Both bodies under each common motion, either way round. */
function expectEverywhere(a: T.TestMesh, at: T.Point, b: T.TestMesh, depth: number, tolerance = 1e-9) {
  for (const motion of motions) {
    const poseA = T.composePoses(motion, T.translation(at));
    expectExact(solve(a, poseA, b, motion), depth, tolerance);
    expectExact(solve(b, motion, a, poseA), depth, tolerance);
  }
}

/** For wires along several edges at once, where the proof may not finish but must find no false way out. */
function expectFoundUnproven(a: T.TestMesh, at: T.Point, b: T.TestMesh, depth: number) {
  for (const motion of motions.slice(0, 2)) {
    const result = solve(a, T.composePoses(motion, T.translation(at)), b, motion, { budget: 20_000 });
    expect(result.depth).toBeCloseTo(depth, 9);
  }
}

describe.each([4, 64])("a pin of %d sides in a bore", (sides) => {
  // biome-ignore format: an outline
  const plate = latheMesh([[1, -1], [6, -1], [6, 1], [1, 1]], sides);

  test("has depth 0 when it fits exactly", () => expectEverywhere(cylinderMesh(1, 4, sides), [0, 0, 0.25], plate, 0));

  test.each([1e-7, 1e-3, 0.2])("goes back by %d when pushed sideways by that", (push) =>
    expectEverywhere(cylinderMesh(1, 4, sides), [0.6 * push, 0.8 * push, 0.25], plate, push),
  );

  test.each([4, 2, 1])("of length %d must be pulled out when it is half a percent too wide", (length) =>
    expectEverywhere(cylinderMesh(1.005, length, sides), [0, 0, 0.25], plate, 1 + length / 2 - 0.25),
  );
});

test("thin-walled pipes deep in each other are proven within the default budget", () => {
  // biome-ignore format: an outline
  const pipe = latheMesh([[1, -2], [1.01, -2], [1.01, 2], [1, 2]], 48);
  const { status, depth } = solve(pipe, T.translation([0.5, 0.1, 0.2]), pipe, ORIGIN);
  expect(status).toBe("proven");
  // Side by side they need 2.02 between their axes, less a little for their flat sides.
  expect(Math.abs(depth + Math.hypot(0.5, 0.1) - 2.018)).toBeLessThan(0.01);
});

describe("overlap in which no triangles cross", () => {
  test.each([1, 4])("identical boxes of %d cells a side", (cells) =>
    expectEverywhere(boxMesh([1, 2, 3], cells), [0, 0, 0], boxMesh([1, 2, 3], cells), 1),
  );

  test("walls in line", () =>
    expectEverywhere(boxMesh([4, 0.25, 3]), [3.9375, 0, 0], boxMesh([4, 0.25, 3], 2), 0.0625));

  test("a tetrahedron whose edges lie on the faces of a cube", () => {
    const positions = Float64Array.of(1, 1, 1, 1, -1, -1, -1, 1, -1, -1, -1, 1);
    const tetrahedron = { positions, indices: Uint32Array.of(0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2) };
    expectEverywhere(tetrahedron, [0, 0, 0], boxMesh([2, 2, 2]), 2);
  });

  test("a box that fills a void between shells, all inside a larger shell", () => {
    const around = [0, 1, 2].flatMap((axis) =>
      [-1, 1].map((side) =>
        T.placeMesh(boxMesh([1, 1, 1]), T.translation([0, 1, 2].map((k) => (k === axis ? side : 0)) as T.Point)),
      ),
    );
    expectEverywhere(boxMesh([1, 1, 1]), [0, 0, 0], mergeMeshes(around), 0);
    expectEverywhere(boxMesh([1, 1, 1]), [0, 0, 0], mergeMeshes([...around, boxMesh([5, 5, 5])]), 3);
  });

  test("a box in a cavity of its own size is free", () => {
    const cavity = boxMesh([1, 1, 1], 2);
    cavity.indices.reverse();
    const vault = mergeMeshes([boxMesh([3, 3, 3]), cavity]);
    expectEverywhere(boxMesh([1, 1, 1]), [0, 0, 0], vault, 0);
    expectEverywhere(boxMesh([1, 1, 1]), [0.1, -0.2, 0.2], vault, 0.3);
  });
});

describe("open surfaces", () => {
  /** A strip over a polyline of (x, z) points, from y = -halfWidth to halfWidth. */
  const strip = (line: number[][], halfWidth: number) =>
    T.soupOf(
      line.slice(1).flatMap(([x1, z1], k): T.Triangle[] => {
        const [x0, z0] = line[k];
        // biome-ignore format: two triangles
        return [
          [[x0, -halfWidth, z0], [x1, -halfWidth, z1], [x1, halfWidth, z1]],
          [[x0, -halfWidth, z0], [x1, halfWidth, z1], [x0, halfWidth, z0]],
        ];
      }),
    );
  // biome-ignore format: polylines
  const lines = {
    floor: [[-9, 0], [9, 0]],
    wall: [[0, -1], [0, -0.5], [0, 0], [0, 0.5], [0, 2]],
    step: [[-1, -1], [-1, 0], [0, 0], [1, 0], [1, 2]],
    trough: [[-1, 1], [-1, 0], [1, 0], [1, 2]],
  };
  const floor = strip(lines.floor, 9);
  const griddedFloor = subdivideMesh(subdivideMesh(floor));

  test.each([floor, griddedFloor])("a sheet that passes through another at its edges crosses it", (ground) => {
    expectEverywhere(strip(lines.wall, 2), [0, 0, 0], ground, 1);
    expectEverywhere(strip(lines.wall, 9), [0, 0, 0.25], ground, 0.75);
    expectEverywhere(subdivideMesh(strip(lines.step, 2)), [0, 0, 0], ground, 1);
  });

  test.each([floor, griddedFloor])("a sheet that lies or stands on another only touches it", (ground) => {
    expectEverywhere(strip(lines.trough, 2), [0, 0, 0], ground, 0);
    expectEverywhere(strip(lines.wall, 2), [0, 0, 1], ground, 0);
    expectEverywhere(strip(lines.floor, 3), [1, 0, 0], ground, 0);
  });

  const wire = (...points: T.Point[]) =>
    T.soupOf(points.slice(1).map((point, k): T.Triangle => [points[k], point, point]));

  test("a wire does not slip through a sheet at a joint", () => {
    for (const joint of [0, 0.1]) expectEverywhere(wire([1, 1, -1], [1, 1, joint], [1, 1, 2]), [0, 0, 0], floor, 1);
    expectFoundUnproven(wire([1, 0, -1], [1, 0, 0], [2, 0, 0], [2, 0, 2]), [0, 0, 0], floor, 1);
  });

  test.each([2, 1e-5])("nor through two walls %d apart, at an edge of each", (height) => {
    const triangles = T.trianglesOf(boxMesh([2, 2, height]));
    // Whichever triangle is missing, the wire passes the diagonal of a whole face.
    for (let missing = 0; missing < 12; missing++) {
      const open = T.soupOf(triangles.filter((_, index) => index !== missing));
      const rod = wire([0, 0, -50], [0, 0, 60]);
      expect(solve(rod, ORIGIN, open, ORIGIN, { budget: 0 }).depth).toBeGreaterThan(0);
      expect(solve(open, ORIGIN, rod, ORIGIN, { budget: 0 }).depth).toBeGreaterThan(0);
    }
  });

  test("nor does a sheet at a T-junction", () => {
    // biome-ignore format: a fine half above a coarse half
    const [above, below] = [subdivideMesh(strip([[0, 0.1], [0, 2]], 2)), strip([[0, -1], [0, 0.1]], 2)];
    expectEverywhere(mergeMeshes([above, below]), [0, 0, 0], floor, 1);
  });

  test("a sheet or a wire in the seam between flush solids is inside them", () => {
    const quarters = [-1, 0].flatMap((y) => [-1, 0].map((z) => box([-20, 5 * y, z], [20, 5 * y + 5, z + 1])));
    for (const height of [0, 0.125]) {
      expectEverywhere(strip(lines.floor, 1), [0, 0, height], mergeMeshes(quarters), 1 - height);
      expectFoundUnproven(wire([-1, 0, 0], [1, 0, 0]), [0, 0, height], mergeMeshes(quarters), 1 - height);
    }
    expectEverywhere(wire([-1, 0, 0], [1, 0, 0]), [0, 0, 0], mergeMeshes(quarters.slice(1)), 0);
  });

  test.each([1e-4, 1e-6, 1e-8])(
    "a sheet through a plate %d thick overlaps it, also along the plate's edges",
    (thickness) => {
      const sheet = T.soupOf([
        [
          [-9, -9, 0],
          [9, -9, 0],
          [0, 9, 0],
        ],
      ]);
      for (const height of [0, 0.2])
        expectFoundUnproven(sheet, [0, 0, height], boxMesh([thickness, 1, 1], 2), 0.5 - height);
    },
  );

  test("the layers of a two-sided sheet do not cancel", () => {
    const twoSided = mergeMeshes([griddedFloor, { ...griddedFloor, indices: griddedFloor.indices.toReversed() }]);
    expectFoundUnproven(wire([0, 0, -1], [0, 0, 2]), [0, 0, 0], twoSided, 1);
    expectFoundUnproven(strip(lines.wall, 2), [0, 0, 0], twoSided, 1);
    expectEverywhere(strip(lines.wall, 2), [9, 0, 0.25], twoSided, 0);
    expectEverywhere(strip(lines.trough, 2), [0, 0, 0], twoSided, 0);
  });

  test("two equal open tubes fit exactly", () => {
    const corners = Array.from({ length: 9 }, (_, k) => [
      Math.cos((k % 8) * (Math.PI / 4)),
      Math.sin((k % 8) * (Math.PI / 4)),
    ]);
    expectExact(
      solve(strip(corners, 2), T.translation([0.1, 0, 0.02]), strip(corners, 2), ORIGIN),
      Math.hypot(0.1, 0.02),
      1e-9,
    );
  });

  test("a sheet in a solid overlaps it, also when it only meets its edges", () => {
    expectEverywhere(strip(lines.floor, 1), [0, 0, 0.25], box([-20, -5, -1], [20, 5, 1]), 0.75);
    expectEverywhere(floor, [0, 0, 0], boxMesh([2, 2, 2], 2), 1);
    expectEverywhere(floor, [0, 0, 1], boxMesh([2, 2, 2], 2), 0);
  });
});

describe("the threshold between touching and overlapping", () => {
  const cube = boxMesh([1, 1, 1]);
  const statusAt = (overlap: number, offset: number) =>
    solve(cube, T.translation([offset + 1 - overlap, 0.1, 0]), cube, T.translation([offset, 0, 0])).status;

  test("is about 1e-10 of the smaller diagonal", () =>
    expect([-1e-12, 0, 1e-10, 3e-10].map((overlap) => statusAt(overlap, 0))).toEqual([
      "apart",
      "touching",
      "touching",
      "proven",
    ]));

  test("grows only with the rounding of the coordinates", () => {
    expect(statusAt(1e-9, 1e5)).toBe("proven");
    expect(statusAt(5e-8, 1e7)).toBe("proven");
  });
});

test("a press fit that was turned and rounded to float32 is proven, though walks along its slivers are costly", () => {
  const matrix = T.matrixOf({ position: [400, -70, 20], rotation: [0.5, 0.1, 0.7, 0.5] });
  const rounded = (mesh) => {
    const { positions, indices } = transformMesh(mesh, matrix);
    return { positions: Float64Array.from(positions, Math.fround), indices };
  };
  const bush = latheMesh(
    [
      [5, -4],
      [22, -4],
      [22, 4],
      [5, 4],
    ],
    135,
  );
  expectBounds(
    solve(rounded(cylinderMesh(5.01, 20, 128)), ORIGIN, rounded(bush), ORIGIN, { budget: 100_000 }),
    14,
    1e-3,
  );
});
