import type { SceneEntry } from "../../shell/scene.js";
import { codeFor, START } from "./settings.js";

export const scene: SceneEntry = {
  order: 20,
  title: "Hierarchies",
  summary: "See the wide tree behind every exact query, and a few simple volumes that stand for the mesh.",
  code: codeFor(START),
  keys: [
    ["↓ ↑", "Deeper, higher level"],
    ["→ ←", "More, fewer nodes"],
    ["Enter", "Switch hierarchy"],
    ["Drag", "Orbit"],
    ["W A S D + −", "Orbit, zoom"],
    ["Drop a file", "Use your own"],
  ],
  load: () => import("./view.js"),
};
