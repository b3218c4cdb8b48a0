import { blobMesh, convexHull, isConvex, knotMesh, prepareMesh, sphereMesh } from "@unclash/mesh";
import { bench, do_not_optimize, run } from "mitata";

const knot = knotMesh(256, 20);
const soup = { positions: Array.from(knot.indices).flatMap((i) => [...knot.positions.subarray(3 * i, 3 * i + 3)]) };
const ball = prepareMesh(sphereMesh(1, 64));
const cloud = blobMesh(1, 64).positions;

bench("prepareMesh, 10,240 triangles", () => do_not_optimize(prepareMesh(knot)));
bench("prepareMesh, the same as a soup", () => do_not_optimize(prepareMesh(soup)));
bench("isConvex, sphere", () => do_not_optimize(isConvex(ball)));
bench("convexHull, blob", () => do_not_optimize(convexHull(cloud)));

await run({ throw: true });
