// Depth in a union of boxes, from the cells of their grid that are empty. It knows nothing of triangles.
import * as kit from "@unclash/testkit";

/** `holes` are boxes that are taken out again. Returns the signed depth of a point of the world. */
export function boxDepthField(boxes, pose, holes = []) {
  const all = [...boxes, ...holes];
  const spans = [0, 1, 2].map((axis) => {
    const cuts = [...new Set(all.flatMap((box) => [box.min[axis], box.max[axis]]))].sort((x, y) => x - y);
    return [-1e3, ...cuts].map((from, i) => [from, cuts[i] ?? 1e3]);
  });
  const cells = spans[0].flatMap((x) => spans[1].flatMap((y) => spans[2].map((z) => [x, y, z])));
  const holds = (cell) => (box) => cell.every(([from, to], axis) => box.min[axis] <= from && to <= box.max[axis]);
  const isFull = (cell) => boxes.some(holds(cell)) && !holes.some(holds(cell));
  const [full, empty] = [cells.filter(isFull), cells.filter((cell) => !isFull(cell))];
  const inverse = kit.invertPose(pose);
  const beyond = (at, span) => Math.max(0, span[0] - at, at - span[1]) ** 2;
  const nearest = (list, [x, y, z]) =>
    Math.sqrt(
      list.reduce((least, c) => Math.min(least, beyond(x, c[0]) + beyond(y, c[1]) + beyond(z, c[2])), Infinity),
    );
  return (point) => {
    const local = kit.applyPose(inverse, point);
    return nearest(empty, local) || -nearest(full, local);
  };
}

/** A value that `field` reaches, by climbing from each start. */
export function climb(field, starts, random, stride) {
  let best = -Infinity;
  for (let point of starts) {
    let value = field(point);
    for (let step = stride; step > 1e-3 * stride; step *= 0.93) {
      const trial = point.map((x) => x + random.between(-step, step));
      const reached = field(trial);
      if (reached > value) [point, value] = [trial, reached];
    }
    best = Math.max(best, value);
  }
  return best;
}
