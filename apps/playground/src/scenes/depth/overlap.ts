// The surface of what two bodies share, to be drawn: the part of each mesh that lies inside the other body.
import {
  containsPoint,
  IDENTITY,
  intersectingPairs,
  type Mesh,
  type Pose,
  type Shape,
  signedDistance,
} from "@unclash/core";
import { add, cross, dot, length, poseToMatrix, scale, subtract, type Vec3 } from "@unclash/math";

export interface Body {
  readonly shape: Shape;
  readonly mesh: Mesh;
}

type Polygon = Vec3[];
type Plane = readonly [normal: Vec3, point: Vec3];
/** What is left of a triangle of the other body, and that triangle's plane. */
type Cutter = readonly [Polygon, Plane];

/** A piece with more cutters is halved first, or a large face would take quadratic time. */
const FEW_CUTTERS = 12;
const MOST_HALVINGS = 24;

const planeOf = ([p, q, r]: Polygon): Plane => [cross(subtract(q, p), subtract(r, p)), p];
const heightOver = ([normal, point]: Plane, at: Vec3): number => dot(normal, subtract(at, point));
const middleOf = (polygon: Polygon): Vec3 =>
  scale(
    polygon.reduce((sum, at) => add(sum, at)),
    1 / polygon.length,
  );

function crosses(polygon: Polygon, plane: Plane): boolean {
  return polygon.some((at) => heightOver(plane, at) > 0) && polygon.some((at) => heightOver(plane, at) < 0);
}

function partAbove(polygon: Polygon, plane: Plane): Polygon {
  const part: Polygon = [];
  for (const [i, from] of polygon.entries()) {
    const to = polygon[(i + 1) % polygon.length];
    const [start, end] = [heightOver(plane, from), heightOver(plane, to)];
    if (start >= 0) part.push(from);
    if (Math.sign(start) * Math.sign(end) < 0) part.push(add(from, scale(subtract(to, from), start / (start - end))));
  }
  return part;
}

function halvingPlane(polygon: Polygon): Plane {
  const middle = middleOf(polygon);
  const spokes = polygon.map((at) => subtract(at, middle));
  return [spokes.reduce((longest, spoke) => (length(spoke) > length(longest) ? spoke : longest)), middle];
}

/** Convex pieces of `piece`, which lies in `own`, such that no cutter passes through one. */
function cut(piece: Polygon, own: Plane, candidates: Cutter[], halvings: number = 0): Polygon[] {
  const cutters = candidates.filter(([polygon, plane]) => crosses(polygon, own) && crosses(piece, plane));
  if (cutters.length === 0) return [piece];
  const halve = cutters.length > FEW_CUTTERS && halvings < MOST_HALVINGS;
  const [normal, point] = halve ? halvingPlane(piece) : (cutters.pop() as Cutter)[1];
  return [normal, scale(normal, -1)].flatMap((side) => {
    const above = cutters.map(([polygon, plane]): Cutter => [partAbove(polygon, [side, point]), plane]);
    const part = partAbove(piece, [side, point]);
    return part.length < 3 ? [] : cut(part, own, above, halvings + 1);
  });
}

function placed(
  { positions, indices }: Mesh,
  pose: Pose,
): { corner(at: number): Vec3; triangle(index: number): Polygon } {
  const m = poseToMatrix(pose);
  const corner = (at: number): Vec3 => {
    const [x, y, z] = [positions[3 * indices[at]], positions[3 * indices[at] + 1], positions[3 * indices[at] + 2]];
    return [
      m[0] * x + m[4] * y + m[8] * z + m[12],
      m[1] * x + m[5] * y + m[9] * z + m[13],
      m[2] * x + m[6] * y + m[10] * z + m[14],
    ];
  };
  return { corner, triangle: (index) => [corner(3 * index), corner(3 * index + 1), corner(3 * index + 2)] };
}

/** In the world, nine numbers a triangle. Open surfaces share no volume, so for them it is the triangles that cross. */
export function overlapOf(moving: Body, pose: Pose, fixed: Body): Float32Array {
  const pairs = intersectingPairs(moving.shape, pose, fixed.shape, IDENTITY);
  const bodies = [
    { ...moving, pose, ...placed(moving.mesh, pose) },
    { ...fixed, pose: IDENTITY, ...placed(fixed.mesh, IDENTITY) },
  ];
  const numbers: number[] = [];
  const keep = (polygon: Polygon): void => {
    for (let i = 2; i < polygon.length; i++) numbers.push(...polygon[0], ...polygon[i - 1], ...polygon[i]);
  };
  for (const [side, own] of bodies.entries()) {
    const other = bodies[1 - side];
    const cutters = new Map<number, Cutter[]>();
    for (let at = 0; at < pairs.length; at += 2) {
      const polygon = other.triangle(pairs[at + 1 - side]);
      const known = cutters.get(pairs[at + side]) ?? [];
      known.push([polygon, planeOf(polygon)]);
      cutters.set(pairs[at + side], known);
    }
    // The other body's surface is nowhere nearer than this probe found, so one probe settles many neighbours.
    let probe = { at: [0, 0, 0] as Vec3, distance: 0 };
    for (let index = 0; index < own.mesh.indices.length / 3; index++) {
      const crossing = cutters.get(index);
      if (crossing) {
        const triangle = own.triangle(index);
        for (const piece of cut(triangle, planeOf(triangle), crossing)) {
          if (containsPoint(other.shape, other.pose, middleOf(piece))) keep(piece);
        }
        continue;
      }
      const at = own.corner(3 * index);
      if (length(subtract(at, probe.at)) >= Math.abs(probe.distance))
        probe = { at, distance: signedDistance(other.shape, other.pose, at) };
      if (probe.distance < 0) keep(own.triangle(index));
    }
  }
  if (numbers.length === 0) for (const [at, triangle] of pairs.entries()) keep(bodies[at % 2].triangle(triangle));
  return new Float32Array(numbers);
}
