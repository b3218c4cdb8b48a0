import { createShape, type Mesh, type Shape } from "@unclash/core";
import { createHapticRenderer, type HapticRenderer, type HapticTick } from "@unclash/dynamics";
import { length, subtract } from "@unclash/math";
import { serve } from "../../shell/worker.js";
import { courseMesh, toolMesh } from "./meshes.js";
import { CLEAR_HEIGHT, type Device, optionsFor, type Settings } from "./settings.js";

export interface Frame extends HapticTick {
  /** Whether more ticks would leave the tool where it is. */
  readonly isSettled: boolean;
  readonly millisecondsPerTick: number;
}

export type Api = {
  /** The tool starts above the device, and comes down to it in the next move. */
  prepare(settings: Settings, device: Device): { tool: Mesh; course: Mesh };
  move(device: Device): Frame;
};

/** A real device reports a thousand times a second, so the way between two places of the mouse is cut into ticks. */
const LONGEST_STEP = 1;
const MOST_TICKS = 48;
const SETTLING_TICKS = 8;
const STILL = 0.002;

const course = courseMesh();
const environment = createShape(course);
let tool: Shape | undefined;
let renderer: HapticRenderer | undefined;
let last: Device;

function tick({ x, z, degrees }: Device): HapticTick {
  const half = (degrees * Math.PI) / 360;
  return (renderer as HapticRenderer).tick({ position: [x, 0, z], rotation: [0, -Math.sin(half), 0, Math.cos(half)] });
}

serve({
  prepare(settings, device) {
    renderer?.dispose();
    tool?.dispose();
    const mesh = toolMesh(settings.tool);
    tool = createShape(mesh);
    renderer = createHapticRenderer(tool, environment, optionsFor(settings));
    last = { ...device, z: CLEAR_HEIGHT };
    tick(last);
    return { tool: mesh, course };
  },
  move(device) {
    const start = performance.now();
    const way = Math.hypot(device.x - last.x, device.z - last.z, (device.degrees - last.degrees) / 4);
    const steps = Math.min(MOST_TICKS, Math.ceil(way / LONGEST_STEP));
    for (let step = 1; step <= steps; step++) {
      const blend = (name: keyof Device): number => last[name] + (step / steps) * (device[name] - last[name]);
      tick({ x: blend("x"), z: blend("z"), degrees: blend("degrees") });
    }
    last = device;
    const ticks = Array.from({ length: SETTLING_TICKS }, () => tick(device));
    const final = ticks[SETTLING_TICKS - 1];
    const isSettled = length(subtract(final.pose.position, ticks[0].pose.position)) < STILL;
    return { ...final, isSettled, millisecondsPerTick: (performance.now() - start) / (steps + SETTLING_TICKS) };
  },
} satisfies Api);
