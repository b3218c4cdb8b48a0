import type { SceneEntry } from "../../shell/scene.js";
import { codeFor } from "./code.js";

export const scene: SceneEntry = {
  order: 70,
  title: "Pool",
  summary: "Two teams of robot fish push a ball among scripted obstacles. Change one while they play.",
  code: codeFor("jellyfishScene"),
  keys: [
    ["Space", "Play, pause"],
    [".", "One period"],
    ["R", "Reset"],
    ["Click [ ]", "Choose an obstacle"],
    ["Drag ← ↑ ↓ →", "Move it"],
  ],
  load: () => import("./view.js"),
};
