import { UnclashError } from "@unclash/math";
import { endOf, triangleOf } from "./edges.js";
import type { Mesh } from "./types.js";

/** Each patch takes a few objects; many more than this would exhaust the JavaScript heap. */
const MAX_PATCHES = 2_000_000;

/** What oriented triangles add up to. Lengths are in the mesh's `unit`. */
export interface Measures {
  triangleCount: number;
  area: number;
  /** The area that the caller wound this way, less the area wound the other way. */
  agreement: number;
  /** The signed volume of the cone from `origin` to the triangles. */
  volume: number;
  origin: number[];
  /** The sum of the normals, each as long as its triangle's area; it lets `volume` move to another origin. */
  normal: number[];
  /** About how far the triangles lie from `origin`. */
  reach: number;
}

/** Adds `part` to `total`, turned over if `sign` is -1. */
export function addMeasures(total: Measures, part: Measures, sign: number): void {
  total.triangleCount += part.triangleCount;
  total.area += part.area;
  total.agreement += sign * part.agreement;
  total.volume += sign * part.volume;
  for (let k = 0; k < 3; k++) {
    const shift = part.origin[k] - total.origin[k];
    total.volume += (sign * shift * part.normal[k]) / 3;
    total.normal[k] += sign * part.normal[k];
    total.reach = Math.max(total.reach, Math.abs(shift) + part.reach);
  }
}

export function emptyMeasures(origin: number[]): Measures {
  return { triangleCount: 0, area: 0, agreement: 0, volume: 0, origin, normal: [0, 0, 0], reach: 0 };
}

/**
 * A patch is a set of triangles connected through edges that have exactly two uses, all turned the same way. Patches
 * are then joined into groups, each named by one of its patches and turned as that one is; groups end up as shells.
 */
export class Patches {
  /** For each triangle, its patch. Patches are numbered in the order of their first triangles. */
  readonly patchOf: Int32Array;
  /** For each triangle: 1 if the caller wound it as its patch is turned, or else -1. */
  readonly turns: Int8Array;
  /** For each patch. */
  readonly measures: Measures[] = [];
  /** The patches whose triangles cannot all be turned the same way. */
  readonly oneSided: Set<number> = new Set();
  /** For each group: whether it can be no part of a solid, being open or one-sided. */
  isSurface: boolean[] = [];
  private parents: number[] = [];
  /** For each patch: -1 if it is turned against its parent, or else 1. */
  private signs: number[] = [];
  private readonly indices: Uint32Array;

  constructor({ positions, indices }: Mesh, ring: Int32Array, unit: number) {
    const count = indices.length / 3;
    this.indices = indices;
    this.patchOf = new Int32Array(count);
    this.turns = new Int8Array(count);
    const stack = new Int32Array(count);
    for (let seed = 0; seed < count; seed++) {
      if (this.turns[seed] !== 0) continue;
      if (this.measures.length === MAX_PATCHES) {
        const message = `The mesh falls into more than ${MAX_PATCHES} pieces at its open and shared edges, which is the limit.`;
        throw new UnclashError("too-large", message);
      }
      const at = 3 * indices[3 * seed];
      this.isSurface.push(this.flood(seed, ring, stack));
      this.parents.push(this.measures.length);
      this.signs.push(1);
      this.measures.push(emptyMeasures([positions[at] * unit, positions[at + 1] * unit, positions[at + 2] * unit]));
    }
    this.measure(positions, unit);
  }

  /** Spreads a new patch from a triangle, and returns whether it is a surface. */
  private flood(seed: number, ring: Int32Array, stack: Int32Array): boolean {
    const { indices, patchOf, turns } = this;
    const patch = this.measures.length;
    let isSurface = false;
    turns[seed] = 1;
    stack[0] = seed;
    for (let height = 1; height > 0; ) {
      const triangle = stack[--height];
      patchOf[triangle] = patch;
      for (let use = 3 * triangle; use < 3 * triangle + 3; use++) {
        const mate = ring[use];
        if (mate < 0 || mate === use) isSurface = true;
        else if (ring[mate] === use) {
          const neighbour = triangleOf(mate);
          const turn = indices[mate] === indices[use] ? -turns[triangle] : turns[triangle];
          if (turns[neighbour] === 0) {
            turns[neighbour] = turn;
            stack[height++] = neighbour;
          } else if (turns[neighbour] !== turn) this.oneSided.add(patch);
        }
      }
    }
    return isSurface || this.oneSided.has(patch);
  }

  private measure(positions: Float64Array, unit: number): void {
    const { indices, patchOf, turns, measures } = this;
    for (let triangle = 0; triangle < turns.length; triangle++) {
      const a = 3 * indices[3 * triangle];
      const b = 3 * indices[3 * triangle + 1];
      const c = 3 * indices[3 * triangle + 2];
      const ux = (positions[b] - positions[a]) * unit;
      const uy = (positions[b + 1] - positions[a + 1]) * unit;
      const uz = (positions[b + 2] - positions[a + 2]) * unit;
      const vx = (positions[c] - positions[a]) * unit;
      const vy = (positions[c + 1] - positions[a + 1]) * unit;
      const vz = (positions[c + 2] - positions[a + 2]) * unit;
      const half = turns[triangle] / 2;
      const nx = (uy * vz - uz * vy) * half;
      const ny = (uz * vx - ux * vz) * half;
      const nz = (ux * vy - uy * vx) * half;
      const area = Math.sqrt(nx * nx + ny * ny + nz * nz);
      const total = measures[patchOf[triangle]];
      const { origin, normal } = total;
      const x = positions[a] * unit - origin[0];
      const y = positions[a + 1] * unit - origin[1];
      const z = positions[a + 2] * unit - origin[2];
      total.triangleCount++;
      total.area += area;
      total.agreement += turns[triangle] * area;
      total.volume += (x * nx + y * ny + z * nz) / 3;
      total.reach = Math.max(total.reach, Math.abs(x) + Math.abs(y) + Math.abs(z));
      normal[0] += nx;
      normal[1] += ny;
      normal[2] += nz;
    }
  }

  groupOf(patch: number): number {
    const { parents, signs } = this;
    let at = patch;
    while (parents[at] !== at) {
      signs[at] *= signs[parents[at]];
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  /** 1 if a patch is turned as its group is, or else -1. */
  signOf(patch: number): number {
    let sign = 1;
    for (let at = patch; this.parents[at] !== at; at = this.parents[at]) sign *= this.signs[at];
    return sign;
  }

  /** The group that an edge use belongs to. */
  groupAt(use: number): number {
    return this.groupOf(this.patchOf[triangleOf(use)]);
  }

  /** 1 if an edge use, turned as its group is, runs from its lower vertex to its higher one, or else -1. */
  directionAt(use: number): number {
    const triangle = triangleOf(use);
    const sign = this.turns[triangle] * this.signOf(this.patchOf[triangle]);
    return this.indices[use] < this.indices[endOf(use)] ? sign : -sign;
  }

  /** Joins the groups of two uses of one edge, turned so that the uses cancel. If they cannot, the group is one-sided. */
  joinAcross(use: number, mate: number): void {
    this.join(this.groupAt(use), this.groupAt(mate), -this.directionAt(use) * this.directionAt(mate));
  }

  /** Joins the groups of two patches, with one patch turned against the other if `sign` is -1. */
  join(patch: number, other: number, sign: number): void {
    const a = this.groupOf(patch);
    const b = this.groupOf(other);
    const relative = sign * this.signOf(patch) * this.signOf(other);
    const group = Math.min(a, b);
    this.isSurface[group] = this.isSurface[a] || this.isSurface[b] || (a === b && relative < 0);
    if (a === b) return;
    this.parents[Math.max(a, b)] = group;
    this.signs[Math.max(a, b)] = relative;
  }

  /** The measures of each group, at the place of the patch that names it. */
  groupMeasures(): Measures[] {
    const totals = this.measures.slice();
    this.measures.forEach((part: Measures, patch: number): void => {
      const group = this.groupOf(patch);
      if (group === patch) return;
      const first = this.measures[group];
      if (totals[group] === first) totals[group] = { ...first, normal: first.normal.slice() };
      addMeasures(totals[group], part, this.signOf(patch));
    });
    return totals;
  }

  /** Runs `change`, and undoes its joins if it returns false. */
  attempt(change: () => boolean): boolean {
    const before = [this.parents.slice(), this.signs.slice(), this.isSurface.slice()] as const;
    if (change()) return true;
    [this.parents, this.signs, this.isSurface] = before;
    return false;
  }
}
