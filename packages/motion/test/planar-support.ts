// A slow oracle for the plane, and generated scenes. Nothing here shares logic with the planner.
import { readFileSync } from "node:fs";
import { expect } from "vitest";

export const rectangle = (left, bottom, right, top) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];
export const shippedScene = (name) =>
  JSON.parse(readFileSync(new URL(`../scenes/${name}.json`, import.meta.url), "utf8"));

const ringsOf = (polygon) => (polygon.outline ? [polygon.outline, ...(polygon.holes ?? [])] : [polygon]);
const sidesOf = (rings) => rings.flatMap((ring) => ring.map((p, i) => [p, ring[(i + 1) % ring.length]]));
const area = (p, q, r) => (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]);

/** By the angle that each ring winds about the point. */
function holds(rings, point) {
  const winds = (ring) => {
    const angleOf = ([p, q]) =>
      Math.atan2(area(point, p, q), (p[0] - point[0]) * (q[0] - point[0]) + (p[1] - point[1]) * (q[1] - point[1]));
    return Math.abs(sidesOf([ring]).reduce((sum, side) => sum + angleOf(side), 0)) > Math.PI;
  };
  return winds(rings[0]) && !rings.slice(1).some(winds);
}

export function collides({ robot, obstacles }, [x, y, angle]) {
  const place = ([u, v]) => [
    x + Math.hypot(u, v) * Math.cos(angle + Math.atan2(v, u)),
    y + Math.hypot(u, v) * Math.sin(angle + Math.atan2(v, u)),
  ];
  return robot.some((part) => {
    const own = ringsOf(part).map((ring) => ring.map(place));
    const ownSides = sidesOf(own);
    return obstacles.map(ringsOf).some((other) => {
      const cross = ([p, q]) =>
        ownSides.some((s) => area(p, q, s[0]) * area(p, q, s[1]) < 0 && area(s[0], s[1], p) * area(s[0], s[1], q) < 0);
      return sidesOf(other).some(cross) || holds(other, own[0][0]) || holds(own, other[0][0]);
    });
  });
}

/** A point of a cell. Its corners and faces, where a bound is tightest, come up often. */
export function sampleCell(random, { min, max }) {
  return min.map((low, k) => low + random.pick([0, 1, random.between(0, 1)]) * (max[k] - low));
}

/** A jagged polygon about a point, either way round, and sometimes with a hole. */
function randomPolygon(random, [x, y], size) {
  const ring = (least, most) => {
    const count = random.integer(4, 9);
    const corners = Array.from({ length: count }, (_, i) => {
      const [angle, reach] = [(2 * Math.PI * (i + random.between(0, 0.4))) / count, size * random.between(least, most)];
      return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    });
    return random.pick([corners, corners.toReversed()]);
  };
  return random.integer(0, 2) === 0 ? { outline: ring(0.8, 1), holes: [ring(0.2, 0.35)] } : ring(0.25, 1);
}

export function randomBodies(random, obstacleCount) {
  const point = (reach) => random.point(reach).slice(0, 2);
  return {
    robot: Array.from({ length: random.integer(1, 2) }, () =>
      randomPolygon(random, point(0.6), random.between(0.2, 1.2)),
    ),
    obstacles: Array.from({ length: obstacleCount }, () => randomPolygon(random, point(4), random.between(0.1, 3))),
  };
}

export function checkPath(scene, { path }, samplesOfMove = 25) {
  expect(path[0]).toEqual(scene.start);
  const end = path.at(-1);
  expect(end.slice(0, 2)).toEqual(scene.goal.slice(0, 2));
  expect(Math.cos(end[2] - scene.goal[2])).toBeCloseTo(1, 12);
  const { min, max } = scene.bounds;
  expect(path.filter(([x, y]) => x < min[0] || x > max[0] || y < min[1] || y > max[1])).toEqual([]);
  const poses = path
    .slice(1)
    .flatMap((to, i) =>
      Array.from({ length: samplesOfMove }, (_, step) =>
        to.map((value, k) => value + (step / samplesOfMove) * (path[i][k] - value)),
      ),
    );
  expect(poses.filter((pose) => collides(scene, pose))).toEqual([]);
}

/** Floods the grid that the wall's own faces make, from the start. Says whether that gets to the goal. */
export function floodReachesGoal({ bounds, start, goal }, wall) {
  const limits = [
    [bounds.min[0], bounds.max[0]],
    [bounds.min[1], bounds.max[1]],
    [-Math.PI, Math.PI],
  ];
  const planes = limits.map((ends, k) =>
    [...new Set([...ends, ...wall.flatMap(({ min, max }) => [min[k], max[k]])])].sort((a, b) => a - b),
  );
  const [nx, ny, na] = planes.map((list) => list.length - 1);
  const closed = new Uint8Array(nx * ny * na);
  const indexOf = (i, j, k) => (i * ny + j) * na + k;
  for (const { min, max } of wall) {
    const [low, high] = [min, max].map((corner) => corner.map((value, k) => planes[k].indexOf(value)));
    for (let i = low[0]; i < high[0]; i++) {
      for (let j = low[1]; j < high[1]; j++) closed.fill(1, indexOf(i, j, low[2]), indexOf(i, j, high[2]));
    }
  }
  const voxelOf = ([x, y, angle]) =>
    indexOf(
      ...[x, y, Math.atan2(Math.sin(angle), Math.cos(angle))].map(
        (value, k) => planes[k].findIndex((plane, i) => i > 0 && plane >= value) - 1,
      ),
    );
  const target = voxelOf(goal);
  const stack = [voxelOf(start)];
  const visit = (voxel) => {
    if (!closed[voxel]) stack.push(voxel);
    closed[voxel] = 1;
  };
  while (stack.length > 0) {
    const voxel = stack.pop();
    if (voxel === target) return true;
    const [i, j, k] = [Math.floor(voxel / (ny * na)), Math.floor(voxel / na) % ny, voxel % na];
    if (i > 0) visit(indexOf(i - 1, j, k));
    if (i + 1 < nx) visit(indexOf(i + 1, j, k));
    if (j > 0) visit(indexOf(i, j - 1, k));
    if (j + 1 < ny) visit(indexOf(i, j + 1, k));
    visit(indexOf(i, j, (k + 1) % na));
    visit(indexOf(i, j, (k + na - 1) % na));
  }
  return false;
}

export function checkWall(scene, { wall }, random, samples = 400) {
  expect(floodReachesGoal(scene, wall)).toBe(false);
  const poses = Array.from({ length: samples }, () => sampleCell(random, random.pick(wall)));
  expect(poses.filter((pose) => !collides(scene, pose))).toEqual([]);
}
