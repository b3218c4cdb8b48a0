// Lengths are millimetres, and forces newtons.
import type { HapticOptions } from "@unclash/dynamics";

export interface Settings {
  readonly tool: "probe" | "block";
  readonly stiffness: number;
}

/** The device stays in the plane y = 0, and tilts in it. */
export interface Device {
  readonly x: number;
  readonly z: number;
  readonly degrees: number;
}

export const START: Settings = { tool: "probe", stiffness: 0.5 };
/** Above everything. */
export const CLEAR_HEIGHT = 55;

export function optionsFor({ stiffness }: Settings): HapticOptions {
  return { stiffness, contactStiffness: 10, maxForce: 8 };
}

export function codeFor(settings: Settings): string {
  const options = Object.entries(optionsFor(settings)).map(([name, value]) => `${name}: ${value}`);
  return `
import { createShape } from "unclash";
import { createHapticRenderer } from "unclash/dynamics";

const options = { ${options.join(", ")} }; // in N and mm
const renderer = createHapticRenderer(createShape(tool), createShape(course), options);
// For each sample of the device. \`pose\` is where to draw the tool.
const { force, torque, pose, clusters } = renderer.tick({ position, rotation });
for (const cluster of clusters) console.log(cluster.point, cluster.force);`;
}
