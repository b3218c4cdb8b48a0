import { approximateTree, createWitnessCache, distanceBounds, intersectionBounds } from "@unclash/approximate";
import { buildTree } from "@unclash/bvh-build";
import { knotMesh } from "@unclash/mesh";
import { bench, do_not_optimize, run } from "mitata";

const tree = buildTree(knotMesh());
const rough = approximateTree(tree, { maxNodes: 63 });
const home = { position: [0, 0, 0] };
const beside = { position: [6, 1, 0], rotation: [0.1, 0.2, 0.3, 0.9] };
const cached = { cache: createWitnessCache() };

bench("approximateTree, 7 nodes", () => approximateTree(tree, { maxNodes: 7 }).dispose());
bench("distanceBounds", () => do_not_optimize(distanceBounds(rough, beside, rough, home)));
bench("distanceBounds, cached", () => do_not_optimize(distanceBounds(rough, beside, rough, home, cached)));
bench("intersectionBounds", () => do_not_optimize(intersectionBounds(rough, beside, rough, home)));
bench("contains", () => do_not_optimize(rough.contains([1, 1, 0])));

await run({ throw: true });
