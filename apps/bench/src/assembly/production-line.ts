// A generated assembly whose clashes are known: stations of ten parts, on a grid.
import { type GlbNode, writeGlb } from "@unclash/io";
import { boxMesh, cylinderMesh, latheMesh, sphereMesh, torusMesh } from "@unclash/mesh";
import { createRandom, matrixOf, type Point, type Random, rotationAbout } from "@unclash/testkit";

export const PARTS_PER_STATION = 10;
/** The pin in its bush, the ball in the ring, and the ring in the plate. */
export const OVERLAPS_PER_STATION = 3;
export const CLEARANCE = 0.1;

const PITCH = 21;

/** Unless the stations are `identical`, every part is turned and shifted a little, so that no two pairs are alike. */
export function productionLine(partCount: number, identical: boolean): Promise<Uint8Array> {
  const meshes = {
    plate: boxMesh([20, 20, 2]),
    block: boxMesh([2, 2, 2]),
    bush: latheMesh(
      [
        [1, -1],
        [2, -1],
        [2, 1],
        [1, 1],
        [1, -1],
      ],
      16,
    ),
    pin: cylinderMesh(1.03, 3, 16),
    ring: torusMesh(1.5, 0.5, 24, 8),
    ball: sphereMesh(2, 16),
  };
  const station = (random: Random): GlbNode[] => {
    const put = (name: keyof typeof meshes, position: Point): GlbNode => ({
      name,
      mesh: meshes[name],
      matrix: matrixOf({ position, rotation: rotationAbout([0, 0, 1], name === "plate" ? 0 : random.between(0, 6)) }),
    });
    return [
      put("plate", [0, 0, -1]),
      put("bush", [-5, 5, 1]),
      put("pin", [-5, 5, 2]),
      put("ring", [5, 5, random.between(0.3, 0.45)]),
      put("ball", [5, 5, random.between(2.05, 2.08)]),
      ...[0, 0, 0, 0.05, 0.05].map((gap, i) => put("block", [4 * i - 8, -5, 1 + gap])),
    ];
  };
  const count = partCount / PARTS_PER_STATION;
  const side = Math.ceil(Math.sqrt(count));
  return writeGlb(
    Array.from({ length: count }, (_, i) => ({
      name: `station ${i}`,
      matrix: matrixOf({ position: [PITCH * (i % side), PITCH * Math.floor(i / side), 0], rotation: [0, 0, 0, 1] }),
      children: station(createRandom(identical ? 0 : i)),
    })),
  );
}
