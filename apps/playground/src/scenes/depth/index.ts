import type { SceneEntry } from "../../shell/scene.js";
import { codeFor } from "./code.js";
import { START } from "./types.js";

export const scene: SceneEntry = {
  order: 10,
  title: "Depth",
  summary: "Drag one mesh into another. Get the shortest move that frees it, and a proof that it is.",
  code: codeFor(START, { backend: "wasm", turning: false, sliding: false }),
  keys: [
    ["Drag ← ↑ ↓ →", "Move orange"],
    ["with Shift", "Turn it"],
    ["Q E", "Further, nearer"],
    ["Enter", "Push it out"],
    ["W A S D + −", "Orbit, zoom"],
    ["Drop files", "Use your own"],
  ],
  load: () => import("./view.js"),
};
