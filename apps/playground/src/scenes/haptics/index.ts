import type { SceneEntry } from "../../shell/scene.js";
import { codeFor, START } from "./settings.js";

export const scene: SceneEntry = {
  order: 50,
  title: "Haptics",
  summary: "Your mouse is the device. Press the tool into things, and see the forces.",
  code: codeFor(START),
  keys: [
    ["Point ← ↑ ↓ →", "Move the device"],
    ["Q E", "Tilt it"],
    ["Enter", "Lift it out"],
    ["Right-drag", "Orbit"],
    ["W A S D + −", "Orbit, zoom"],
  ],
  load: () => import("./view.js"),
};
