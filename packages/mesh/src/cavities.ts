import { BoxTree, boxesAround } from "./box-tree.js";
import { type Body, liesInside } from "./containment.js";
import { looksLikeFloat32 } from "./extent.js";
import type { Shells } from "./shells.js";
import type { Mesh, Shell } from "./types.js";
import { hollows, type Winding } from "./windings.js";

/**
 * Turns each solid into a cavity if the smallest shell that wholly holds it is a solid wound the other way. Changes
 * `shells` and `sides` in place.
 */
export function markCavities(mesh: Mesh, { shells, shellOf, sides, windings }: Shells, unit: number): void {
  const signs = windings.map(({ sign }: Winding): number => sign);
  if (!signs.includes(1) || !signs.includes(-1)) return;
  const { indices } = mesh;
  const isFloat32 = looksLikeFloat32(mesh.positions);
  const positions = mesh.positions.map((value: number): number => value * unit);
  const cornersOf = shells.map((): number[] => []);
  for (let triangle = 0; triangle < sides.length; triangle++) {
    const [side, at] = [sides[triangle], 3 * triangle];
    if (side !== 0) cornersOf[shellOf[triangle]].push(indices[at + 1 - side], indices[at + 1], indices[at + 1 + side]);
  }
  const largestFirst = [...shells.keys()]
    .filter((shell: number): boolean => signs[shell] !== 0)
    .sort((a: number, b: number): number => shells[b].volume - shells[a].volume);
  const boxes = new Float64Array(6 * largestFirst.length);
  const bodies = largestFirst.map((shell: number, rank: number): Body => {
    boxes.set(boxesAround(positions, cornersOf[shell], cornersOf[shell].length), 6 * rank);
    return { corners: cornersOf[shell] };
  });
  const tree = new BoxTree(boxes);

  largestFirst.forEach((shell: number, rank: number): void => {
    const { volume, area } = shells[shell];
    const [x0, y0, z0, x1, y1, z1] = boxes.subarray(6 * rank, 6 * rank + 6);
    const size = Math.max(x1 - x0, y1 - y0, z1 - z0);
    const magnitude = Math.max(-x0, -y0, -z0, x1, y1, z1);
    // Walls this close are flush.
    const rounding = isFloat32 ? Math.min(2 ** -22 * magnitude, 1e-5 * size) : 2 ** -50 * magnitude + 1e-9 * size;
    const slack = Math.min(rounding, (unit * volume) / area / 8);
    const shellAt = (other: number): Shell => shells[largestFirst[other]];
    const canHollow = (other: number): boolean =>
      shellAt(other).kind === "solid" && hollows(windings[shell], windings[largestFirst[other]]);
    // A shell's own copy does not hold it.
    const around = tree
      .search([x1, y1, z1, x0, y0, z0], slack)
      .filter((other: number): boolean => shellAt(other).volume > volume + (slack / unit) * area);
    if (!around.some(canHollow)) return;
    const holder = around
      .sort((a: number, b: number): number => b - a)
      .find((other: number): boolean => liesInside(positions, bodies[rank], bodies[other], slack));
    if (holder !== undefined && canHollow(holder)) shells[shell].kind = "cavity";
  });
  for (let triangle = 0; triangle < sides.length; triangle++) {
    if (shells[shellOf[triangle]].kind === "cavity") sides[triangle] *= -1;
  }
}
