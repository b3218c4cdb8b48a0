// Meshes and exactly curved bodies behind one slow interface, in the world.
import { containsPoint } from "./containment.js";
import { placeMesh, type TestMesh, type Triangle, trianglesOf } from "./meshes.js";
import { applyPose, invertPose, rotateVector, type TestPose } from "./poses.js";
import { offsetToTriangle } from "./triangle-distance.js";
import { distanceBetween, inner, minus, norm, type Point, plus, times } from "./vectors.js";

export interface MeshBody {
  readonly surface: TestMesh;
  /** Its closed shells, wound outward, and inward around cavities. */
  readonly solid?: TestMesh;
}

/** Whatever is within `rounding` of a convex outline that is turned about z. */
export interface TurnedBody {
  /** [r, z] from the axis back to the axis, upward. */
  readonly outline: readonly (readonly [r: number, z: number])[];
  readonly rounding: number;
}

export type TestBody = MeshBody | TurnedBody;

export interface PlacedBody {
  /** Undefined for a curved body. */
  readonly mesh?: TestMesh;
  /** Some points of the body: all its vertices, if it has any. */
  readonly points: readonly Point[];
  /** The nearest point of the surface, buried faces included. */
  nearest(point: Point): Point;
  /** Meaningless for a point on the surface. */
  isInside(point: Point): boolean;
  /** The greatest height of the body along a unit vector. */
  reach(direction: Point): number;
}

function shortest(offsets: Point[]): Point {
  return offsets.reduce((best: Point, next: Point): Point => (inner(next, next) < inner(best, best) ? next : best));
}

function placeMeshBody({ surface, solid }: MeshBody, pose: TestPose): PlacedBody {
  const mesh = placeMesh(surface, pose);
  const closed = solid === surface ? mesh : solid && placeMesh(solid, pose);
  const triangles = trianglesOf(mesh);
  const { positions } = mesh;
  const points = [...new Set(mesh.indices)].map((at: number) => [...positions.subarray(3 * at, 3 * at + 3)] as Point);
  return {
    mesh,
    points,
    nearest: (point: Point): Point =>
      plus(point, shortest(triangles.map((triangle: Triangle): Point => offsetToTriangle(point, triangle)))),
    isInside: (point: Point): boolean => closed !== undefined && containsPoint(closed, point),
    reach: (direction: Point): number => Math.max(...points.map((point: Point): number => inner(point, direction))),
  };
}

function placeTurnedBody({ outline, rounding }: TurnedBody, pose: TestPose): PlacedBody {
  const inverse = invertPose(pose);
  const scale = pose.scale ?? 1;
  const corners = outline.map(([r, z]: readonly [number, number]): Point => [r, 0, z]);
  const sides = corners.slice(1).map((to: Point, i: number): Triangle => [corners[i], to, to]);
  /** The point in the half plane of the outline, the way to the outline from there, and how to turn back. */
  const section = (point: Point): { flat: Point; offset: Point; angle: number } => {
    const [x, y, z] = times(rotateVector(inverse.rotation, minus(point, pose.position)), 1 / scale);
    const flat: Point = [Math.hypot(x, y), 0, z];
    const offset = shortest(sides.map((side: Triangle): Point => offsetToTriangle(flat, side)));
    return { flat, offset, angle: Math.atan2(y, x) };
  };
  const toWorld = ([r, , z]: Point, angle: number): Point =>
    applyPose(pose, [r * Math.cos(angle), r * Math.sin(angle), z]);
  return {
    points: corners.flatMap((corner: Point): Point[] => [0, 2, 4].map((angle: number) => toWorld(corner, angle))),
    nearest(point: Point): Point {
      const { flat, offset, angle } = section(point);
      const outward: Point = norm(offset) > 0 ? times(offset, -1 / norm(offset)) : [1, 0, 0];
      return toWorld(plus(plus(flat, offset), times(outward, rounding)), angle);
    },
    isInside(point: Point): boolean {
      const { flat, offset } = section(point);
      const isLeftOf = ([from, to]: Triangle): boolean =>
        (to[0] - from[0]) * (flat[2] - from[2]) > (to[2] - from[2]) * (flat[0] - from[0]);
      return norm(offset) < rounding || sides.every(isLeftOf);
    },
    reach(direction: Point): number {
      const [x, y, z] = rotateVector(inverse.rotation, direction);
      const heights = corners.map((corner: Point): number => corner[0] * Math.hypot(x, y) + corner[2] * z);
      return inner(pose.position, direction) + scale * (Math.max(...heights) + rounding);
    },
  };
}

export function placeBody(body: TestBody, pose: TestPose): PlacedBody {
  return "surface" in body ? placeMeshBody(body, pose) : placeTurnedBody(body, pose);
}

/** To the surface, and negative inside a solid. */
export function signedDistanceTo(body: PlacedBody, point: Point): number {
  return distanceBetween(point, body.nearest(point)) * (body.isInside(point) ? -1 : 1);
}
