import type { Mesh } from "@unclash/mesh";

/** Cuts meshes out of one list of vertices, in time that depends on the cut alone. */
export class VertexPicker {
  private readonly positions: ArrayLike<number>;
  /** For each vertex, one more than its number in the current cut. All zeros between cuts. */
  private readonly numbers: Uint32Array;

  constructor(positions: ArrayLike<number>) {
    this.positions = positions;
    this.numbers = new Uint32Array(positions.length / 3);
  }

  /** The triangles with only the vertices that they use, in the order of first use. Renumbers `indices` in place. */
  pick(indices: Uint32Array): Mesh {
    const { numbers } = this;
    const used = new Uint32Array(Math.min(indices.length, numbers.length));
    let count = 0;
    for (let i = 0; i < indices.length; i++) {
      const vertex = indices[i];
      if (numbers[vertex] === 0) {
        used[count] = vertex;
        numbers[vertex] = ++count;
      }
      indices[i] = numbers[vertex] - 1;
    }
    const positions = new Float64Array(3 * count);
    for (let i = 0; i < count; i++) {
      for (let axis = 0; axis < 3; axis++) positions[3 * i + axis] = this.positions[3 * used[i] + axis];
      numbers[used[i]] = 0;
    }
    return { positions, indices };
  }
}
