import { approximateTree, boundDistance, boundOverlap, WitnessCache } from "@unclash/approximate";
import { buildTree } from "@unclash/bvh-build";
import { knotMesh } from "@unclash/mesh";
import { bench, do_not_optimize, run } from "mitata";

const tree = buildTree(knotMesh());
const rough = approximateTree(tree, { maxNodes: 63 });
const home = { position: [0, 0, 0] };
const beside = { position: [6, 1, 0], rotation: [0.1, 0.2, 0.3, 0.9] };
const cached = { cache: new WitnessCache() };

bench("approximateTree, 7 nodes", () => approximateTree(tree, { maxNodes: 7 }).dispose());
bench("boundDistance", () => do_not_optimize(boundDistance(rough, beside, rough, home)));
bench("boundDistance, cached", () => do_not_optimize(boundDistance(rough, beside, rough, home, cached)));
bench("boundOverlap", () => do_not_optimize(boundOverlap(rough, beside, rough, home)));
bench("contains", () => do_not_optimize(rough.contains([1, 1, 0])));

await run({ throw: true });
