import { buildTree } from "@unclash/bvh-build";
import { IDENTITY } from "@unclash/math";
import { blobMesh } from "@unclash/mesh";
import {
  closestPoint,
  createBroadPhase,
  distance,
  intersectingPairs,
  intersects,
  raycast,
} from "@unclash/simd-traverse";
import { bench, do_not_optimize, run } from "mitata";

const blob = buildTree(blobMesh(1, 96));
const sunk = { position: [1.5, 0.4, 0.2], rotation: [0.1, 0.2, 0.3, 0.9] };
const apart = { ...sunk, position: [2.8, 0.4, 0.2] };

bench("intersects", () => do_not_optimize(intersects(blob, sunk, blob, IDENTITY)));
bench("intersectingPairs", () => do_not_optimize(intersectingPairs(blob, sunk, blob, IDENTITY)));
bench("distance", () => do_not_optimize(distance(blob, apart, blob, IDENTITY)));
bench("raycast", () => do_not_optimize(raycast(blob, IDENTITY, [3, 0.4, 0.2], [-1, 0, 0])));
bench("closestPoint", () => do_not_optimize(closestPoint(blob, IDENTITY, [1.5, 0.4, 0.2])));

const broadPhase = createBroadPhase();
const corners = Array.from({ length: 200 }, (_, i) => [0.7549, 0.5698, 0.3183].map((step) => 8 * ((i * step) % 1)));
const boxes = Float64Array.from(corners.flatMap((min) => [...min, ...min.map((low) => low + 1)]));
bench("BroadPhase.pairs, 200 boxes", () => do_not_optimize(broadPhase.pairs(boxes)));

await run({ throw: true });
