// The guard is a copy of the tool that follows the device as far as it can while it stays the margin from everything.
// No step of it is as long as its clearance, so it is always on the side of a wall that it started on.
import { contacts, isClear, penetration } from "@unclash/core";
import { add, IDENTITY, UnclashError } from "@unclash/math";
import { sweep } from "@unclash/motion";
import { advance, type Frame, sizeOf, type Twist, travelOf, twistBetween } from "./frame.js";
import type { PiecePair } from "./pair.js";
import type { PieceTree } from "./pieces.js";
import { Projection } from "./projection.js";
import type { Settings } from "./settings.js";
import { type Stop, StopList } from "./stops.js";
import { Tracker } from "./tracker.js";

/** A step takes at most this share of the clearance. */
const STRIDE = 0.8;
const MOST_STEPS = 16;
/** How many steps of a tick may go to refining a pose that is already within one stride of the answer. */
const MOST_REFINEMENTS = 2;
/** A step shorter than this share of the margin needs no refining. */
const FINE = 0.05;
/** A step shorter than this share of the margin is not taken, so a tool at rest is exactly still. */
const STILL = 1e-5;
/** Under load, a tick takes the guard at most this many times as far as the device, plus a share of the stretch. */
const PACE = 1.5;
const CREEP = 0.01;
/** How many times stiffer than the coupling the stops are, at least. */
const HARDNESS = 1e5;
/** A pair that is nearer than this share of the margin always gets a stop. */
const LEAST_RESTING = 0.95;
/** A start with less than this share of the margin around it is moved out. */
const LEAST_ROOM = 0.01;

function blocks(pair: PiecePair, frame: Frame, trial: Frame, margin: number): boolean {
  if (pair.gapAlong(trial, pair.normal) >= margin) return false;
  return !pair.measure(frame) || pair.gapAlong(trial, pair.normal) < margin;
}

export class Guard {
  frame: Frame;
  /** The stops that bear a load, as the last step found them at `stopsFrame`. */
  stops: Stop[] = [];
  stopsFrame: Frame;
  readonly #tool: PieceTree;
  readonly #wall: PieceTree;
  readonly #settings: Settings;
  readonly #tracker: Tracker;
  readonly #list: StopList = new StopList();
  readonly #projection: Projection;
  #device: Frame;
  /** What is left of the last tick's allowance, if that tick ran out of steps. */
  #owed: number = 0;

  constructor(tool: PieceTree, wall: PieceTree, settings: Settings, device: Frame) {
    this.#tool = tool;
    this.#wall = wall;
    this.#settings = settings;
    this.#projection = new Projection(Math.max(HARDNESS, (100 * settings.maxStretch) / settings.margin));
    this.#tracker = new Tracker(tool.root, wall.root, settings.radius, settings.margin);
    this.frame = this.stopsFrame = this.#device = this.#freeStart(device);
    this.#owed = settings.margin;
  }

  follow(device: Frame): void {
    const { margin, radius, lever, maxStretch } = this.#settings;
    let pull = twistBetween(this.frame, device);
    let allowance = this.#owed + PACE * sizeOf(twistBetween(this.#device, device), lever) + CREEP * sizeOf(pull, lever);
    this.#device = device;
    this.#owed = 0;
    let mayLeap = true;
    for (let steps = 0, refinements = 0; steps < MOST_STEPS; steps++) {
      if (mayLeap && this.stops.length === 0 && travelOf(pull, radius) > 4 * margin) {
        mayLeap = false;
        this.#leap(device, pull);
        pull = twistBetween(this.frame, device);
      }
      const stretch = sizeOf(pull, lever);
      const wanted = this.stops.length > 0 ? Math.min(allowance, 2 * stretch) : travelOf(pull, radius);
      const reach = Math.min(STRIDE * margin, Math.max(2 * wanted, margin / 100));
      const { step, clearance } = this.#plan(pull, Math.min(1, maxStretch / stretch), reach);
      const stride = Math.min(reach, STRIDE * clearance);
      const isLoaded = this.stops.length > 0;
      if (!isLoaded && travelOf(pull, radius) <= stride && travelOf(step, radius) >= travelOf(pull, radius) * 0.999) {
        this.frame = device;
        return;
      }
      const [travel, size] = [travelOf(step, radius), sizeOf(step, lever)];
      if (isLoaded && travel < STILL * margin) return;
      const paced = isLoaded ? allowance / size : Infinity;
      const share = Math.min(1, stride / travel, paced);
      this.frame = advance(this.frame, step, share);
      if (share === paced || (isLoaded && share === 1 && (travel < FINE * margin || ++refinements > MOST_REFINEMENTS)))
        return;
      allowance = Math.max(allowance - share * size, isLoaded ? 0 : margin);
      pull = twistBetween(this.frame, device);
    }
    this.#owed = Math.min(allowance, PACE * sizeOf(pull, lever));
  }

  /** Finds the stops within `reach` of the margin, and the step towards `share` of the pull that they allow. */
  #plan(pull: Twist, share: number, reach: number): { step: Twist; clearance: number } {
    const { margin, radius, lever, maxStretch } = this.#settings;
    const { frame } = this;
    const range = margin + reach;
    const waiting = this.#tracker.pairsWithin(frame, range);
    let clearance = range;
    for (const pair of waiting) clearance = Math.min(clearance, pair.bound);
    const list = this.#list;
    const resting = Math.max(LEAST_RESTING * margin, Math.min(clearance, margin));
    list.begin(frame, range, this.stops.length > 0 ? resting : Infinity);

    // A loaded point moves on an arc, which stiffens the turn. A step that overlooked this would overshoot, and buzz.
    let load = 0;
    for (const stop of this.stops) load += stop.load;
    const arm = Math.sqrt(lever * lever + (Math.min(load, 2 * maxStretch) * radius) / 2);
    const projection = this.#projection;
    const { target, y } = projection;
    projection.count = 0;
    for (let k = 0; k < 3; k++) {
      target[k] = share * pull.move[k];
      target[3 + k] = (share * lever * lever * pull.turn[k]) / arm;
    }

    // Most near pairs are in nobody's way. One gets its stops only when a trial step would take it inside the margin.
    let step: Twist | undefined;
    for (let trial: Frame | undefined; ; ) {
      let left = 0;
      for (let k = 0; k < waiting.length; k++) {
        const pair = waiting[k];
        if (trial ? blocks(pair, frame, trial, margin) : pair.isLoaded || pair.bound < margin) list.add(pair);
        else waiting[left++] = pair;
      }
      waiting.length = left;
      if (step && projection.count === list.stops.length) break;
      while (projection.count < list.stops.length) {
        const { point, normal, gap } = list.stops[projection.count];
        const at = frame.position;
        projection.add(
          normal,
          (point[0] - at[0]) / arm,
          (point[1] - at[1]) / arm,
          (point[2] - at[2]) / arm,
          margin - gap,
        );
      }
      projection.run();
      step = { move: [y[0], y[1], y[2]], turn: [y[3] / arm, y[4] / arm, y[5] / arm] };
      trial = advance(frame, step, Math.min(1, reach / travelOf(step, radius)));
    }
    for (const stop of this.stops) stop.pair.isLoaded = false;
    this.stops = list.stops.filter((stop: Stop, k: number): boolean => {
      stop.load = projection.loadOf(k);
      return stop.load > 0;
    });
    for (const stop of this.stops) stop.pair.isLoaded = true;
    this.stopsFrame = frame;
    return { step, clearance };
  }

  /** Crosses open space in one sweep: to the device, or to somewhat before the first thing in the way. */
  #leap(device: Frame, pull: Twist): void {
    const { margin, radius } = this.#settings;
    const [tool, wall] = [this.#tool.shape, this.#wall.shape];
    const { hit, time } = sweep(tool, this.frame, device, wall, IDENTITY, { tolerance: margin / 4 });
    const travel = travelOf(pull, radius);
    for (let back = hit ? margin : 0; back < time * travel; back = Math.max(margin, 2 * back)) {
      const frame = back === 0 ? device : advance(this.frame, pull, time - back / travel);
      if (!isClear(tool, frame, wall, IDENTITY, margin)) continue;
      this.frame = frame;
      return;
    }
  }

  #freeStart(device: Frame): Frame {
    const { margin } = this.#settings;
    const [tool, wall] = [this.#tool.shape, this.#wall.shape];
    const hasRoom = (frame: Frame): boolean => isClear(tool, frame, wall, IDENTITY, LEAST_ROOM * margin);
    if (hasRoom(device)) return device;
    const { translation } = penetration(tool, device, wall, IDENTITY);
    let frame = { ...device, position: add(device.position, translation) };
    for (let tries = 0; tries < MOST_STEPS; tries++) {
      const near = contacts(tool, frame, wall, IDENTITY, { margin: 2 * LEAST_ROOM * margin });
      const projection = new Projection(HARDNESS);
      for (const { normal, distance } of near) projection.add(normal, 0, 0, 0, margin / 10 - distance);
      projection.run();
      frame = { ...frame, position: add(frame.position, projection.y) };
      if (hasRoom(frame)) return frame;
    }
    throw new UnclashError("invalid-pose", "the tool starts wedged in the environment; start it where it has room");
  }
}
