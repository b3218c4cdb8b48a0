import { buildTree } from "@unclash/bvh-build";
import { IDENTITY } from "@unclash/math";
import { blobMesh } from "@unclash/mesh";
import { penetration } from "@unclash/pd-gpu";
import { exitsAlong, solidInterference } from "@unclash/pd-gpu/internal";
import { bench, do_not_optimize, run } from "mitata";

const blob = buildTree(blobMesh(1, 32));
const shallow = { position: [1.7, 0.4, 0.2], rotation: [0.1, 0.2, 0.3, 0.9] };
const deep = { ...shallow, position: [1, 0.4, 0.2] };

bench("penetration, shallow", () => do_not_optimize(penetration(blob, shallow, blob, IDENTITY)));
bench("penetration, deep", () => do_not_optimize(penetration(blob, deep, blob, IDENTITY)));
bench("exitsAlong, one ray", () => do_not_optimize(exitsAlong(blob, deep, blob, IDENTITY, [1, 0, 0])));
bench("solidInterference, deep", () =>
  do_not_optimize(solidInterference(blob, deep, blob, IDENTITY, { gap: 0.2, tolerance: 0, budget: 1e6 })),
);

await run({ throw: true });
