import { transformTree } from "@unclash/bvh-build";
import { dot, type Vec3 } from "@unclash/math";
import { refuseArgument } from "@unclash/math/internal";
import { transformMesh } from "@unclash/mesh";
import { MeshGeometry } from "./mesh-shape.js";
import type { PrimitiveGeometry } from "./primitive-geometry.js";
import { createBox, createCapsule, createCone, createCylinder, createHull, createSphere } from "./primitives.js";
import { Shape } from "./shape.js";

/** Lengths and right angles that agree this closely differ only by rounding. */
const ROUNDING = 1e-14;

function transformPolytope({ kind, own, parameters }: PrimitiveGeometry, columns: Vec3[]): Shape {
  const rows = [0, 1, 2].map((row: number): number[] => [columns[0][row], columns[1][row], columns[2][row]]);
  const hasOneItem = (line: number[]): boolean => line.filter((item: number): boolean => item !== 0).length === 1;
  if (kind === "box" && !columns[3].some(Boolean) && [...rows, ...columns.slice(0, 3)].every(hasOneItem)) {
    return createBox(rows.map((row: number[]): number => Math.abs(dot(row, parameters))));
  }
  const { positions } = own.toMesh();
  const moved = (_: number, at: number): number => {
    const row = at % 3;
    return dot(rows[row], positions.subarray(at - row, at - row + 3)) + columns[3][row];
  };
  return createHull(positions.map(moved));
}

/** Undefined where the result is not the same kind of body, centred and along z. */
function transformCurved({ kind, parameters }: PrimitiveGeometry, columns: Vec3[]): Shape | undefined {
  const [across, sideways, along] = columns.map((column: Vec3): number => Math.hypot(...column));
  const [x, y, z] = [across, sideways, along].map((length: number, k: number): number[] =>
    columns[k].map((item: number): number => item / length),
  );
  const areZero = (...values: number[]): boolean =>
    values.every((value: number): boolean => Math.abs(value) <= ROUNDING);
  if (columns[3].some(Boolean) || !areZero(dot(x, y), dot(y, z), dot(z, x), sideways / across - 1)) return undefined;
  const isUniform = areZero(along / across - 1);
  const radius = parameters[0] * across;
  if (kind === "sphere") return isUniform ? createSphere(radius) : undefined;
  if (!areZero(z[0], z[1])) return undefined;
  const height = parameters[1] * along;
  if (kind === "capsule") return isUniform ? createCapsule(radius, height) : undefined;
  if (kind === "cylinder") return createCylinder(radius, height);
  return z[2] > 0 ? createCone(radius, height) : undefined;
}

/**
 * A mirrored, stretched or sheared copy, by an affine 4x4 matrix in column-major order. A mesh keeps its triangle
 * numbers. A polytope becomes a hull, but a box that stays centred and aligned stays a box. A curved body must come
 * out as one of its own kind, centred and along z.
 */
export function transformShape(shape: Shape, matrix: ArrayLike<number>): Shape {
  const geometry = Shape.geometryOf(shape);
  if (geometry instanceof MeshGeometry) {
    return new Shape(new MeshGeometry(transformTree(geometry.tree(), matrix), geometry.noticesConvexity));
  }
  // This checks the matrix as it is checked for a mesh.
  transformMesh({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] }, matrix);
  const columns = [0, 4, 8, 12].map((at: number): Vec3 => [matrix[at], matrix[at + 1], matrix[at + 2]]);
  const primitive = geometry as PrimitiveGeometry;
  const copy = primitive.vertexCount > 0 ? transformPolytope(primitive, columns) : transformCurved(primitive, columns);
  if (copy) return copy;
  refuseArgument(
    `under this matrix the ${shape.kind} would not be a centred, upright ${shape.kind} again; move and turn it with ` +
      "its pose, or stretch a mesh of it from sphereMesh, cylinderMesh or latheMesh",
  );
}
