// Pairs of triangles that are hard in different ways. Each takes a seeded generator and returns [a, b].
import { applyPose, randomGridTriangle, randomPose } from "@unclash/testkit";

const step = (from, direction, amount) => from.map((x, k) => x + amount * direction[k]);
const between = (p, q, share) => p.map((x, k) => x + share * (q[k] - x));
const tiny = (random) => random.pick([0, 1, 1, 1]) * 10 ** random.between(-18, -3);
const nudge = (random, point) => step(point, random.direction(), tiny(random));
const general = (random) => [random.point(1), random.point(1), random.point(1)];
const both = (make) => (random) => [make(random), make(random)];

function pointOn(random, [a, b, c]) {
  const share = () => random.pick([0, 1, random.between(0, 1), random.between(0, 1)]);
  return between(between(a, b, share()), c, share());
}

function turned(random, pair) {
  const pose = randomPose(random);
  return pair.map((triangle) => triangle.map((corner) => applyPose(pose, corner)));
}

const shapes = {
  general,
  sliver: (random, [p, q] = general(random)) => [p, q, nudge(random, between(p, q, random.between(0, 1)))],
  needle: (random, [p, q] = general(random)) => [p, q, nudge(random, q)],
  segment: (random, [p, q] = general(random)) => [p, q, q],
  speck: (random, p = random.point(1)) => [p, nudge(random, p), nudge(random, p)],
  point: (random, p = random.point(1)) => [p, p, p],
};
const anyShape = (random) => random.pick(Object.values(shapes))(random);

/** Moves `b` so that one of its points is on `a`, or nearly. */
function grazing(random, a, b) {
  const move = step(nudge(random, pointOn(random, a)), pointOn(random, b), -1);
  return [a, b.map((corner) => step(corner, move, 1))];
}

export const families = {
  "general position": both(general),
  "a grid of 2": both((random) => randomGridTriangle(random, 1)),
  "a grid of 3": both((random) => randomGridTriangle(random, 2)),
  "a grid of 5": both((random) => randomGridTriangle(random, 4)),
  "a flat grid": both((random) => randomGridTriangle(random, 5).map(([x, y]) => [x, y, 2 * x - y])),
  "a grid of tenths": both((random) => randomGridTriangle(random, 2).map((p) => p.map((x) => 0.7 + x / 10))),
  "a turned grid": (random) => turned(random, families["a grid of 3"](random)),
  "a turned flat grid": (random) => turned(random, families["a flat grid"](random)),
  "collinear corners": both((random) => {
    const [from, direction] = randomGridTriangle(random, 2);
    return [0, 1, 2].map(() => step(from, direction, random.integer(-2, 2)));
  }),
  ...Object.fromEntries(
    Object.entries(shapes).map(([name, make]) => [
      `a grazed ${name}`,
      (random) => grazing(random, make(random), anyShape(random)),
    ]),
  ),
  "nearly parallel planes": (random) =>
    turned(
      random,
      both(general)(random).map((triangle) => triangle.map(([x, y, z]) => [x, y, z * tiny(random)])),
    ),
  "nearly one line": (random) => {
    const [p, q] = general(random);
    return both(() => [0, 1, 2].map(() => nudge(random, between(p, q, random.between(-1, 1)))))(random);
  },
  "near copies": (random, a = anyShape(random)) => [a, a.map((corner) => nudge(random, corner))],
};
