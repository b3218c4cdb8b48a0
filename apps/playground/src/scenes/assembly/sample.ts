import {
  type AssemblyPart,
  boxMesh,
  cylinderMesh,
  latheMesh,
  type Mesh,
  mergeMeshes,
  transformMesh,
} from "@unclash/core";

const upright = (x: number, y: number, z: number): number[] => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
/** With the mesh's z along the world's x. */
const lying = (x: number, y: number, z: number): number[] => [0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, x, y, z, 1];

/** The drive is laid out with z up. The viewer, like glTF, has y up. */
function withYUp(matrix: number[]): number[] {
  return [0, 4, 8, 12].flatMap((at) => [matrix[at], matrix[at + 2], -matrix[at + 1], matrix[at + 3]]);
}

/** From radii and heights in turn. */
function turned(...outline: number[]): Mesh {
  return latheMesh(
    Array.from({ length: outline.length / 2 }, (_, i) => outline.slice(2 * i, 2 * i + 2)),
    32,
  );
}

const tube = (inner: number, outer: number, half: number): Mesh =>
  turned(inner, -half, outer, -half, outer, half, inner, half);

/**
 * A belt drive, in millimetres, with four mistakes: the pulley cuts into the base, the bushes are too wide for their
 * housings, the guard is too low for the coupling, and a bolt stands too near a post. The other parts only touch.
 */
export function sampleAssembly(): AssemblyPart[] {
  const parts: AssemblyPart[] = [];
  const add = (name: string, mesh: Mesh, matrix: number[]): number =>
    parts.push({ id: name, name, mesh, matrix: withYUp(matrix) });
  const block = (size: number[], x: number, y: number, z: number): Mesh =>
    transformMesh(boxMesh(size), upright(x, y, z));
  const housing = mergeMeshes([
    transformMesh(tube(16, 24, 10), lying(0, 0, 48)),
    block([16, 28, 22], 0, 0, 19),
    block([28, 76, 8], 0, 0, 4),
  ]);
  const bush = tube(10, 16.25, 12);
  const bolt = latheMesh(
    [
      [0, 0],
      [6, 0],
      [6, 5],
      [0, 5],
    ],
    6,
  );
  const pulley = turned(10, -12, 54, -12, 54, -8, 44, -3, 44, 3, 54, 8, 54, 12, 38, 12, 36, 5, 18, 5, 18, 18, 10, 18);
  const guard = mergeMeshes([
    block([44, 72, 3], 0, 0, 68),
    block([44, 3, 68], 0, -34.5, 34),
    block([44, 3, 68], 0, 34.5, 34),
  ]);

  add("Sole plate", boxMesh([300, 120, 12]), upright(20, 0, -6));
  add("Shaft", cylinderMesh(10, 220, 32), lying(-10, 0, 48));
  add("Pulley", pulley, lying(-20, 0, 48));
  for (const [side, x] of [
    ["left", -85],
    ["right", 40],
  ] as const) {
    add(`Housing, ${side}`, housing, upright(x, 0, 0));
    add(`Bush, ${side}`, bush, lying(x, 0, 48));
    add(`Bolt, front ${side}`, bolt, upright(x, side === "left" ? -18 : -29, 8));
    add(`Bolt, rear ${side}`, bolt, upright(x, 29, 8));
  }
  add("Coupling", turned(10, -14, 16, -14, 16, -5, 21, -5, 21, 5, 16, 5, 16, 14, 10, 14), lying(86, 0, 48));
  add("Guard", guard, upright(86, 0, 0));
  add("Motor", turned(0, -10, 14, -10, 14, 0, 32, 0, 36, 4, 36, 52, 30, 58, 0, 58), lying(110, 0, 48));
  add("Motor foot", boxMesh([44, 60, 12]), upright(138, 0, 6));
  return parts;
}
