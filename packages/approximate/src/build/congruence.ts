// Whether one shell is a rigidly moved copy of another, whatever the order of their triangles.

import { type Axes, fromAxes, meanOf, toAxes } from "@unclash/bv/internal";
import { add, cross, length, subtract, unit, type Vec3 } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";
import type { Mesh } from "@unclash/mesh";
import { leastBy } from "./decompose.js";

/** Carries the original onto the copy. */
export interface Match {
  readonly axes: Axes;
  readonly shift: Vec3;
  /** No vertex lands further than this from its counterpart. */
  readonly deviation: number;
  /** For each of the original's triangles, the copy's. */
  readonly triangles: Uint32Array;
}

/** How many starting triangles may look right and prove wrong before the search gives up. */
const MAX_FAILURES = 24;

/** Side 3t + k of a mesh runs from corner k of triangle t to its next. */
function nextSide(side: number): number {
  return side % 3 === 2 ? side - 2 : side + 1;
}

/** For each side, the one that runs the other way, or -1. */
function twinsOf({ positions, indices }: Mesh): Int32Array {
  const keyOf = (from: number, to: number): number => indices[from] * positions.length + indices[to];
  const sides = new Map<number, number>();
  for (let side = 0; side < indices.length; side++) sides.set(keyOf(side, nextSide(side)), side);
  return Int32Array.from(indices, (_: number, side: number): number => sides.get(keyOf(nextSide(side), side)) ?? -1);
}

export class Pattern {
  readonly #mesh: Mesh;
  readonly #twins: Int32Array;
  readonly #mean: Vec3;

  constructor(mesh: Mesh) {
    this.#mesh = mesh;
    this.#twins = twinsOf(mesh);
    this.#mean = meanOf(mesh.positions);
  }

  #offset(vertex: number): Vec3 {
    return subtract(pointAt(this.#mesh.positions, vertex), this.#mean);
  }

  /** Lengths that a rigid motion keeps: of a side and the next two, and from their starts to the mean. */
  #signature(side: number): number[] {
    const sides = [side, nextSide(side), nextSide(nextSide(side))];
    const corners = sides.map((own: number): Vec3 => this.#offset(this.#mesh.indices[own]));
    return corners.flatMap((at: Vec3, k: number): number[] => [length(at), length(subtract(at, corners[(k + 1) % 3]))]);
  }

  /** Pairs triangles by walking both meshes in step, from this one's side 0 and the copy's `start`. */
  #walk(copy: Pattern, start: number): { vertices: Int32Array; triangles: Uint32Array } | undefined {
    const { positions, indices } = this.#mesh;
    const vertices = new Int32Array(positions.length / 3).fill(-1);
    const triangles = new Int32Array(indices.length / 3).fill(-1);
    const pending = [0, start];
    while (pending.length > 0) {
      let [side, other] = pending.splice(-2);
      if (side < 0 || other < 0 || triangles[Math.floor(side / 3)] >= 0) continue;
      triangles[Math.floor(side / 3)] = Math.floor(other / 3);
      for (let k = 0; k < 3; k++, side = nextSide(side), other = nextSide(other)) {
        const counterpart = copy.#mesh.indices[other];
        if (vertices[indices[side]] >= 0 && vertices[indices[side]] !== counterpart) return undefined;
        vertices[indices[side]] = counterpart;
        pending.push(this.#twins[side], copy.#twins[other]);
      }
    }
    const isOneToOne = !triangles.includes(-1) && new Set(triangles).size === triangles.length;
    return isOneToOne ? { vertices, triangles: Uint32Array.from(triangles) } : undefined;
  }

  #frameThrough(first: number, second: number): Axes {
    const x = unit(this.#offset(first));
    const y = unit(cross(x, this.#offset(second)));
    return [x, y, cross(x, y)];
  }

  /** The copy must have as many triangles and vertices. */
  match(copy: Pattern, tolerance: number): Match | undefined {
    const all = Array.from({ length: this.#mesh.positions.length / 3 }, (_: unknown, vertex: number): number => vertex);
    const first = leastBy(all, (vertex: number): number => -length(this.#offset(vertex)));
    const second = leastBy(all, (vertex: number): number => -length(cross(this.#offset(first), this.#offset(vertex))));
    const wanted = this.#signature(0);
    const isWanted = (value: number, k: number): boolean => Math.abs(value - wanted[k]) <= 2 * tolerance;
    for (let start = 0, failures = 0; start < copy.#twins.length && failures < MAX_FAILURES; start++) {
      if (!isWanted(length(copy.#offset(copy.#mesh.indices[start])), 0)) continue;
      if (!copy.#signature(start).every(isWanted)) continue;
      failures++;
      const pairing = this.#walk(copy, start);
      if (!pairing) continue;
      const { vertices, triangles } = pairing;
      const [from, to] = [this.#frameThrough(first, second), copy.#frameThrough(vertices[first], vertices[second])];
      const turn = (vector: Vec3): Vec3 => fromAxes(to, toAxes(from, vector));
      const axes: Axes = [turn([1, 0, 0]), turn([0, 1, 0]), turn([0, 0, 1])];
      const shift = subtract(copy.#mean, turn(this.#mean));
      let deviation = 0;
      for (const vertex of all) {
        const landed = add(fromAxes(axes, pointAt(this.#mesh.positions, vertex)), shift);
        deviation = Math.max(deviation, length(subtract(landed, pointAt(copy.#mesh.positions, vertices[vertex]))));
      }
      if (deviation <= tolerance) return { axes, shift, deviation, triangles };
    }
    return undefined;
  }
}
