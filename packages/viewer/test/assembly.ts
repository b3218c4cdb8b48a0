import { boxMesh } from "@unclash/mesh";

export const CUBE = boxMesh([1, 1, 1]);

export const part = (name, x, y = 0, mesh = CUBE) => ({
  id: `top/${name}`,
  name,
  mesh,
  matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, 0, 1],
});

/** Of two unit cubes, with `a` further along x than `b`. */
function clash(a, b, group, flags = []) {
  const gap = a.matrix[12] - b.matrix[12] - 1;
  const depth = Math.max(0, -gap);
  return {
    ...{ a: a.name, b: b.name, idA: a.id, idB: b.id, group, flags, designA: 0, designB: 0, tolerance: 1e-5 },
    kind: gap < 0 ? "overlap" : gap > 0 ? "near" : "touch",
    ...{ distance: Math.max(0, gap), interference: depth, depth, lower: depth, translation: [depth, 0, 0] },
    status: gap < 0 ? "proven" : gap > 0 ? "apart" : "touching",
    point: [b.matrix[12] + 0.5 + gap / 2, b.matrix[13], 0],
  };
}

export const resultOf = (parts, clashes, more = {}) => ({
  ...{ version: 1, complete: true, clashes, partCount: parts.length, skipped: [], stale: [], unmatched: [] },
  ...more,
});

/** Pairs of cubes, each given as the two names, the distance of their centres, the group and the flags. */
export function pairs(list, x = 0) {
  const parts = list.flatMap(([a, b, apart], i) => [part(a, x + apart, 2 * i), part(b, x, 2 * i)]);
  const clashes = list.map(([, , , group, flags], i) => clash(parts[2 * i], parts[2 * i + 1], group, flags));
  return { parts, result: resultOf(parts, clashes) };
}

export const SAMPLE = [
  ["lid", "case", 0.5, 0],
  ["pin 1", "plate 1", 0.875, 1],
  ["sheet", "frame", 0.875, 2, ["open"]],
  ["pin 2", "plate 2", 0.9, 1, ["undecided"]],
  ["seal", "groove", 0.95, 3, ["accepted"]],
  ["foot", "floor", 1, 4],
  ["fan", "guard", 1.25, 5],
];
