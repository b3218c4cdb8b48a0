import { expect } from "vitest";
import { boxMesh, type Mesh, type PreparedMesh, prepareMesh, transformMesh } from "../src/index.js";

export function randomFrom(seed: number) {
  let state = Math.imul(seed, 2654435761) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

export const placed = (mesh: Mesh, [x, y, z]: number[], s = 1) =>
  transformMesh(mesh, [s, 0, 0, 0, 0, s, 0, 0, 0, 0, s, 0, x, y, z, 1]);

/** A rotation whose entries are not exact in binary. */
export const turned = (mesh: Mesh) =>
  transformMesh(mesh, [2 / 7, 3 / 7, 6 / 7, 0, 3 / 7, -6 / 7, 2 / 7, 0, 6 / 7, 2 / 7, -3 / 7, 0, 0, 0, 0, 1]);

export const box = (min: number[], max: number[], cells = 1) =>
  placed(
    boxMesh(
      max.map((value, k) => value - min[k]),
      cells,
    ),
    max.map((value, k) => (value + min[k]) / 2),
  );

export const cube = (low: number, high: number, cells = 1) => box([low, low, low], [high, high, high], cells);

export const meshOf = (positions: number[], indices: number[]): Mesh => ({
  positions: Float64Array.from(positions),
  indices: Uint32Array.from(indices),
});

export const trianglesOf = ({ indices }: Mesh) =>
  Array.from({ length: indices.length / 3 }, (_, t) => [...indices.subarray(3 * t, 3 * t + 3)]);

export const withTriangles = (mesh: Mesh, triangles: number[][]) => meshOf([...mesh.positions], triangles.flat());

export const flipped = (mesh: Mesh, which: (triangle: number) => boolean = () => true) =>
  withTriangles(
    mesh,
    trianglesOf(mesh).map((corners, t) => (which(t) ? corners.reverse() : corners)),
  );

export const shuffled = (mesh: Mesh, random: () => number) =>
  withTriangles(
    mesh,
    trianglesOf(mesh)
      .map((corners) => ({ corners, key: random() }))
      .sort((a, b) => a.key - b.key)
      .map(({ corners }) => corners),
  );

export const soup = ({ positions, indices }: Mesh) =>
  meshOf(
    [...indices].flatMap((v) => [...positions.subarray(3 * v, 3 * v + 3)]),
    [...indices.keys()],
  );

export const mapped = (mesh: Mesh, change: (value: number) => number) => ({
  ...mesh,
  positions: mesh.positions.map(change),
});

export const kindsOf = (mesh: PreparedMesh) => mesh.shells.map((shell) => shell.kind).sort();

/** The side-weighted winding number, by solid angles. */
export function windingAt({ positions, indices, sides }: PreparedMesh, point: number[]) {
  const dot = (u: number[], v: number[]) => u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
  let sum = 0;
  sides.forEach((side, t) => {
    const [a, b, c] = [0, 1, 2].map((i) => point.map((value, k) => positions[3 * indices[3 * t + i] + k] - value));
    const [la, lb, lc] = [a, b, c].map((v) => Math.sqrt(dot(v, v)));
    const triple = dot(a, [b[1] * c[2] - b[2] * c[1], b[2] * c[0] - b[0] * c[2], b[0] * c[1] - b[1] * c[0]]);
    sum += side * Math.atan2(triple, la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb);
  });
  return Math.round(sum / (2 * Math.PI)) + 0;
}

/** Prepares a mesh and checks what holds for every input. */
export function prepared(input: Mesh) {
  const mesh = prepareMesh(input);
  const triangles = trianglesOf(mesh);
  const edgesOf = (corners: number[]) =>
    new Set(corners).size < 3 ? [] : corners.map((a, k) => [a, corners[(k + 1) % 3]]);
  const keyOf = (t: number, a: number, b: number) => `${mesh.shellOf[t]} ${Math.min(a, b)} ${Math.max(a, b)}`;
  const flows = new Map<string, number>();
  const odd = new Set<string>();
  const counts = mesh.shells.map(() => 0);
  triangles.forEach((corners, t) => {
    counts[mesh.shellOf[t]]++;
    for (const [a, b] of edgesOf(corners)) {
      const key = keyOf(t, a, b);
      flows.set(key, (flows.get(key) ?? 0) + mesh.sides[t] * Math.sign(b - a));
      if (!odd.delete(key)) odd.add(key);
    }
  });
  const open = triangles.map((corners, t) =>
    edgesOf(corners).reduce((bits, [a, b], k) => bits | (Number(odd.has(keyOf(t, a, b))) << k), 0),
  );
  expect(triangles.length).toBe(input.indices.length / 3);
  expect([...flows].filter(([, flow]) => flow !== 0)).toEqual([]);
  expect(mesh.openEdges.join()).toBe(open.join());
  expect(mesh.shells.map((shell) => shell.triangleCount)).toEqual(counts);
  expect(mesh.shells.reduce((sum, shell) => sum + shell.openEdgeCount, 0)).toBe(odd.size);
  const print = (value: PreparedMesh) => JSON.stringify(Object.values(value).map((part) => Array.from(part)));
  expect(print(prepareMesh(mesh))).toBe(print(mesh));
  return mesh;
}
