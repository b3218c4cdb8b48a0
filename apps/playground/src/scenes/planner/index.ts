import type { SceneEntry } from "../../shell/scene.js";
import { codeFor } from "./code.js";

export const scene: SceneEntry = {
  order: 60,
  title: "Planner",
  summary: "Move the goal. Get a free path, or a wall of cells that proves there is none.",
  code: codeFor([0, 0, 0], [0, 0, 0], "star"),
  keys: [
    ["Drag ← ↑ ↓ →", "Move the goal"],
    ["Q E", "Turn it"],
    ["with Shift", "Move, turn the start"],
    ["Enter", "Follow the path"],
    ["[ ]", "Turn the wall's cut"],
  ],
  load: () => import("./view.js"),
};
