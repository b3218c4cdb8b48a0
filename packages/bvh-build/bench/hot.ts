import { buildTree, loadTree, saveTree } from "@unclash/bvh-build";
import { knotMesh } from "@unclash/mesh";
import { bench, do_not_optimize, run } from "mitata";

const mesh = knotMesh(256, 20);
const tree = buildTree(mesh);
const saved = saveTree(tree);

bench("buildTree, 10,240 triangles", () => buildTree(mesh).dispose());
bench("saveTree", () => do_not_optimize(saveTree(tree)));
bench("loadTree", () => loadTree(saved).dispose());

await run({ throw: true });
