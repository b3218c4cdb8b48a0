import type { Report, TreeView } from "./tree-view.js";

export function checkCounts(view: TreeView, report: Report): void {
  const { degree, k, nodeCount, triangleCount, vertexCount, shells } = view.tree;
  const { facesAt, verticesAt, shellsAt } = view;
  const byteLength = view.faceShellsAt + (shells.length > 1 ? 4 * triangleCount : 0);
  const counts = { byteLength, degree, k, nodeCount, triangleCount, vertexCount, shellCount: shells.length };
  Object.entries({ ...counts, facesAt, verticesAt, shellsAt }).forEach(
    ([name, expected]: [string, number], word: number): void => {
      if (view.u32(4 * word) !== expected) report(`the header's ${name} is ${view.u32(4 * word)}, not ${expected}`);
    },
  );
}

/** The header's unit, box, radius and magnitude, against the vertices. */
export function checkFrame(view: TreeView, report: Report): void {
  const { bounds, vertexCount } = view.tree;
  const unit = view.f64(48);
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    for (let axis = 0; axis < 3; axis++) {
      const coordinate = view.coordinate(vertex, axis);
      if (!Number.isFinite(coordinate)) report(`vertex ${vertex} is not finite`);
      low[axis] = Math.min(low[axis], coordinate);
      high[axis] = Math.max(high[axis], coordinate);
    }
  }
  const magnitude = Math.max(...high, -Math.min(...low));
  const halves = high.map((most: number, axis: number): number => (most - low[axis]) / 2);
  const compare = (name: string, found: number, expected: number, scale: number): void => {
    if (!(Math.abs(found - expected) <= 1e-15 * scale)) report(`the header's ${name} is ${found}, not ${expected}`);
  };
  const longest = 2 * Math.max(...halves);
  if (!(unit === 2 ** Math.round(Math.log2(unit)) && longest >= 1 && longest < 2)) {
    report(`the header's unit, ${unit}, is not the greatest power of two within the longest side`);
  }
  compare("radius", view.f64(56), Math.hypot(...halves), 2);
  compare("magnitude", view.f64(64), magnitude, magnitude);
  for (let axis = 0; axis < 3; axis++) {
    compare("centre", view.centre(axis), low[axis] + halves[axis], magnitude);
    compare("half size", view.f64(96 + 8 * axis), halves[axis], 1);
    compare("half size, in the mesh's units,", halves[axis] * unit, (bounds.max[axis] - bounds.min[axis]) / 2, unit);
  }
}
