import { applyPose, matrixOf, rotateVector, translation } from "@unclash/testkit";
import { boxMesh, latheMesh, serveAssemblyCheck } from "../src/index.js";

export const cube = boxMesh([1, 1, 1]);

export function tube(inner, outer, height) {
  const outline = [
    [inner, -height / 2],
    [outer, -height / 2],
    [outer, height / 2],
    [inner, height / 2],
  ];
  return latheMesh([...outline, outline[0]], 12);
}

/** The mesh, stretched along its axes (a negative size mirrors it), moved to `centre`, and then moved by `world`. */
export function part(id, centre, { mesh = cube, size = [1, 1, 1], world = translation([0, 0, 0]), ...rest } = {}) {
  const column = (k) => [
    ...rotateVector(
      world.rotation,
      [0, 1, 2].map((row) => (row === k ? size[k] : 0)),
    ),
    0,
  ];
  return { id, name: id, mesh, matrix: [...[0, 1, 2].flatMap(column), ...applyPose(world, centre), 1], ...rest };
}

export function posed(id, mesh, pose) {
  return { id, name: id, mesh, matrix: matrixOf(pose) };
}

export function listing({ clashes }) {
  return clashes.map(({ a, b, kind, flags }) => [a, b, kind, ...flags].join(" "));
}

/** A worker's messages, without its thread. */
export function startChannelWorker() {
  const { port1, port2 } = new MessageChannel();
  serveAssemblyCheck(port2);
  return Object.assign(port1, { terminate: () => port1.close() });
}
