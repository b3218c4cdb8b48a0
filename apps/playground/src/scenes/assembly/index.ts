import type { SceneEntry } from "../../shell/scene.js";

export const scene: SceneEntry = {
  order: 30,
  title: "Assembly",
  summary:
    "Drop a GLB and step through its clashes, worst first. Parts that only touch are told from those that overlap.",
  code: `
import { checkAssembly } from "unclash";
import { loadParts } from "unclash/io";

const parts = await loadParts(file);
const { clashes } = await checkAssembly(parts, { clearance: 0 });
for (const { a, b, kind, interference, translation } of clashes) {
  console.log(a, b, kind, interference, translation); // the translation frees a
}`,
  keys: [
    ["↑ ↓", "Step through the clashes"],
    ["→ ←", "Unfold, fold a group"],
    ["Drag", "Orbit"],
    ["Right-drag", "Pan"],
    ["Wheel", "Zoom"],
  ],
  load: () => import("./view.js"),
};
