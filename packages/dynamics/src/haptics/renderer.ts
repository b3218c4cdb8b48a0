import type { Shape } from "@unclash/core";
import { dot, type FullPose, type Pose, scale, subtract, UnclashError, type Vec3 } from "@unclash/math";
import { Clusterer, type HapticCluster } from "./clusters.js";
import { type HapticContact, measureStops } from "./depths.js";
import { advance, frameOf, sizeOf, twistBetween } from "./frame.js";
import { Guard } from "./guard.js";
import { type PieceTree, pieceTreeOf, radiusOf } from "./pieces.js";
import { checkOptions, type HapticOptions, type Settings, settingsOf } from "./settings.js";

/** All in the world, and the caller's to keep. */
export interface HapticTick {
  /** For the device to put on the hand. */
  force: Vec3;
  /** About the origin of the device's frame. */
  torque: Vec3;
  /** Where to draw the tool. */
  pose: FullPose;
  /** The strongest first. */
  clusters: HapticCluster[];
}

/** The measured sinking is believed to within this factor of the expected, which bounds the tool's depth. */
const MOST_YIELD = 1.5;

/** Turns the poses of a device that holds a tool into forces. Make one with `createHapticRenderer`. */
export class HapticRenderer {
  /** The options, with their defaults filled in. */
  readonly options: Required<HapticOptions>;
  readonly #tool: PieceTree;
  readonly #wall: PieceTree;
  readonly #settings: Settings;
  #clusterer: Clusterer;
  #guard: Guard | undefined;
  #isDisposed: boolean = false;

  constructor(tool: PieceTree, wall: PieceTree, settings: Settings) {
    const { radius, lever, maxStretch, ...options } = settings;
    this.options = Object.freeze(options);
    this.#tool = tool;
    this.#wall = wall;
    this.#settings = settings;
    this.#clusterer = new Clusterer(settings.clusterRadius);
  }

  get disposed(): boolean {
    return this.#isDisposed;
  }

  /** Takes the device's next pose. The first puts the tool there, or at the nearest place that is free. */
  tick(devicePose: Pose): HapticTick {
    if (this.#isDisposed) throw new UnclashError("disposed", "this haptic renderer has been disposed");
    if (this.#tool.shape.disposed || this.#wall.shape.disposed) {
      throw new UnclashError("disposed", "this haptic renderer's tool or environment has been disposed");
    }
    const { stiffness, angularStiffness, contactStiffness, maxForce, lever, maxStretch } = this.#settings;
    const device = frameOf(devicePose);
    this.#guard ??= new Guard(this.#tool, this.#wall, this.#settings, device);
    const guard = this.#guard;
    guard.follow(device);

    // The tool lies between the guard and the device, where the contacts push as hard as the coupling pulls.
    const pull = twistBetween(guard.frame, device);
    const stretch = sizeOf(pull, lever);
    const limit = Math.min(1, maxStretch / stretch);
    let sunk = stiffness / (stiffness + contactStiffness);
    let pose = advance(guard.frame, pull, limit * sunk);
    let contacts = measureStops(guard.stops, guard.stopsFrame, pose);
    const measured = yieldOf(guard, contacts);
    if (Math.abs(measured - 1) > 1e-9) {
      sunk = stiffness / (stiffness + measured * contactStiffness);
      pose = advance(guard.frame, pull, limit * sunk);
      contacts = measureStops(guard.stops, guard.stopsFrame, pose);
    }
    // Stiffer contacts must not take the force past its limit.
    const share = Math.min(limit * (1 - sunk), maxForce / (stiffness * stretch));
    for (const contact of contacts) contact.force = scale(contact.force, (stiffness * share) / limit);
    return {
      force: subtract([0, 0, 0], scale(pull.move, share * stiffness)),
      torque: subtract([0, 0, 0], scale(pull.turn, share * angularStiffness)),
      pose: { position: pose.position, rotation: pose.rotation, scale: 1 },
      clusters: this.#clusterer.group(contacts),
    };
  }

  /** Forgets the past, so that the next tick puts the tool at the device, whatever lies between them. */
  reset(): void {
    this.#guard = undefined;
    this.#clusterer = new Clusterer(this.#settings.clusterRadius);
  }

  /** Frees the pieces now. The two shapes stay the caller's. */
  dispose(): void {
    this.#isDisposed = true;
    this.reset();
    for (const { pieces } of [this.#tool, this.#wall]) for (const piece of pieces) piece.dispose();
  }
}

/** How far the contacts' distances say that they are pressed in, as a share of how far the tool moved into them. */
function yieldOf({ stops }: Guard, contacts: readonly HapticContact[]): number {
  let [moved, pressed] = [0, 0];
  for (let k = 0; k < stops.length; k++) {
    const { load, gap, point, normal } = stops[k];
    moved += load * dot(subtract(point, contacts[k].point), normal);
    pressed += load * (gap - contacts[k].distance);
  }
  return moved > 0 ? Math.max(1 / MOST_YIELD, Math.min(MOST_YIELD, pressed / moved)) : 1;
}

/** The device holds the tool at the origin of the tool's frame. The environment stays still, and its frame is the world. */
export function createHapticRenderer(tool: Shape, environment: Shape, options: HapticOptions = {}): HapticRenderer {
  checkOptions(options);
  const ofTool = pieceTreeOf(tool);
  const diagonal = 2 * ofTool.root.radius;
  if (diagonal === 0) throw new UnclashError("invalid-shape", "a haptic tool must be larger than a point");
  const settings = settingsOf(options, radiusOf(ofTool), diagonal);
  return new HapticRenderer(ofTool, pieceTreeOf(environment), settings);
}
