import type { SceneEntry } from "../../shell/scene.js";

export const scene: SceneEntry = {
  order: 40,
  title: "Letters",
  summary: "Letters pour through funnels into a bin. Each collides as its own mesh, holes and all.",
  code: `
import { createShape } from "unclash";
import { createRigidWorld, lettersScene } from "unclash/dynamics";

const { meshes, bodies } = lettersScene({ count: 60 });
const world = createRigidWorld({ response: "impulse" });
const ids = bodies.map((b) => world.add(createShape(meshes[b.name]), b.pose, b.options));
world.step(1 / 60); // each frame, and then:
const poses = ids.map((id) => world.poseOf(id));`,
  keys: [
    ["Space", "Play, pause"],
    ["↑", "Toss them all"],
    ["Click", "Toss a letter"],
    ["Drag", "Orbit"],
    ["W A S D + −", "Orbit, zoom"],
  ],
  load: () => import("./view.js"),
};
