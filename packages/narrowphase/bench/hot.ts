import { IDENTITY } from "@unclash/math";
import { sphereMesh } from "@unclash/mesh";
import {
  convexDistance,
  convexIntersects,
  convexPenetration,
  createConvexHull,
  triangleDistance,
  trianglesIntersect,
} from "@unclash/narrowphase";
import { bench, do_not_optimize, run } from "mitata";

const floor = [0, 0, 0, 4, 0, 0, 0, 4, 0];
const spike = [1, 1, -1, 1, 2, 3, 2, 1, 3];
const roof = [1, 1, 2, 1, 2, 3, 2, 1, 3];
const ball = createConvexHull(sphereMesh(1, 24).positions);
const apart = { position: [2, 0.6, 0.3], rotation: [0.1, 0.2, 0.3, 0.9] };
const sunk = { ...apart, position: [1.6, 0.6, 0.3] };

bench("trianglesIntersect", () => do_not_optimize(trianglesIntersect(floor, spike)));
bench("triangleDistance", () => do_not_optimize(triangleDistance(floor, roof)));
bench("convexIntersects", () => do_not_optimize(convexIntersects(ball, sunk, ball, IDENTITY)));
bench("convexDistance", () => do_not_optimize(convexDistance(ball, apart, ball, IDENTITY)));
bench("convexPenetration", () => do_not_optimize(convexPenetration(ball, sunk, ball, IDENTITY)));

await run({ throw: true });
