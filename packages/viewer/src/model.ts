import type { AssemblyPart, AssemblyResult } from "@unclash/core";
import type { Vec3 } from "@unclash/math";

/** What is drawn of an assembly. */
export interface Model {
  readonly shapes: readonly ModelShape[];
  readonly parts: readonly ModelPart[];
}

/** A mesh, moved and scaled into the cube from -1 to 1, so that float32 serves wherever it was. */
export interface ModelShape {
  /** Half the sides of its box. */
  readonly half: Vec3;
  /** Empty for a mesh that there was no room for; its box stands in. */
  readonly positions: Float32Array;
  /** Empty where every three positions are a triangle. */
  readonly indices: Uint32Array;
}

export interface ModelPart {
  readonly id: string;
  readonly shape: number;
  /** From the shape's cube to the world, column-major. */
  readonly matrix: number[];
}

/** Of all meshes together. It keeps a report within what a browser opens. */
const MAX_MESH_BYTES = 128 * 2 ** 20;

type Input = AssemblyPart["mesh"];

/** Parts that cannot be drawn are left out. Where room runs short, the parts of the worst clashes get it. */
export function toModel(result: AssemblyResult, parts: readonly AssemblyPart[]): Model {
  const ranks = new Map<string, number>();
  for (const { idA, idB } of result.clashes) {
    for (const id of [idA, idB]) if (!ranks.has(id)) ranks.set(id, ranks.size);
  }
  const rankOf = ({ id }: AssemblyPart): number => ranks.get(id) ?? ranks.size;
  const skipped = new Set(result.skipped.map(({ id }) => id));

  const shapes: ModelShape[] = [];
  const placed: ModelPart[] = [];
  const known = new Map<Input, { shape: number; centre: Vec3; size: number }>();
  let room = MAX_MESH_BYTES;
  for (const { id, mesh, matrix } of parts.filter(({ id }) => !skipped.has(id)).sort((a, b) => rankOf(a) - rankOf(b))) {
    let entry = known.get(mesh);
    if (!entry) {
      const { centre, half } = boxOf(mesh.positions);
      const size = Math.max(...half);
      const indices = isInOrder(mesh) ? [] : (mesh.indices ?? []);
      const bytes = 4 * (mesh.positions.length + indices.length);
      const fits = bytes <= room;
      if (fits) room -= bytes;
      const positions = new Float32Array(fits ? mesh.positions.length : 0);
      for (let i = 0; i < positions.length; i++) positions[i] = (mesh.positions[i] - centre[i % 3]) / size;
      entry = { shape: shapes.length, centre, size };
      known.set(mesh, entry);
      shapes.push({
        half: half.map((side) => side / size) as Vec3,
        positions,
        indices: new Uint32Array(fits ? indices : []),
      });
    }
    const { shape, centre, size } = entry;
    const toWorld = Array.from(matrix, (item, i) =>
      i < 12 ? item * size : item + centre[0] * matrix[i - 12] + centre[1] * matrix[i - 8] + centre[2] * matrix[i - 4],
    );
    if (size > 0 && toWorld.every(Number.isFinite)) placed.push({ id, shape, matrix: toWorld });
  }
  return { shapes, parts: placed };
}

function boxOf(positions: ArrayLike<number>): { centre: Vec3; half: Vec3 } {
  const [centre, half]: Vec3[] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  for (let axis = 0; axis < 3; axis++) {
    let [min, max] = [Infinity, -Infinity];
    for (let i = axis; i < positions.length; i += 3) {
      min = Math.min(min, positions[i]);
      max = Math.max(max, positions[i]);
    }
    centre[axis] = min / 2 + max / 2;
    half[axis] = max / 2 - min / 2;
  }
  return { centre, half };
}

function isInOrder({ positions, indices }: Input): boolean {
  if (indices?.length !== positions.length / 3) return false;
  for (let i = 0; i < indices.length; i++) if (indices[i] !== i) return false;
  return true;
}
