import type { Shape } from "@unclash/core";
import { dot, type FullPose, IDENTITY, type Pose, UnclashError, type Vec3, type Vec3Like } from "@unclash/math";
import { checkRange, describeValue, refuseArgument, refuseUnknownOptions } from "@unclash/math/internal";
import { Body } from "./body.js";
import {
  checkBodyOptions,
  checkVector,
  checkWorldOptions,
  type RigidBodyOptions,
  type RigidVelocity,
  type RigidWorldOptions,
  type Settings,
} from "./options.js";
import { gapBetweenBounds } from "./pair.js";
import { Stepper } from "./stepper.js";

/** A copy of how a body moves, in world space. */
export interface RigidState {
  /** Infinite for a fixed body. */
  mass: number;
  /** The centre of mass. */
  centre: Vec3;
  velocity: Vec3;
  angularVelocity: Vec3;
  /** About the centre of mass. */
  angularMomentum: Vec3;
  asleep: boolean;
}

/** One `step` covers at most this many of the longest substeps, and each of those is cut into at most this many. */
const MOST_SUBSTEPS = 1e6;

function motionOf(given: RigidVelocity, otherwise: Float64Array): number[] {
  const { velocity = otherwise.subarray(0, 3), angularVelocity = otherwise.subarray(3) } = given;
  return [...checkVector("velocity", velocity), ...checkVector("angularVelocity", angularVelocity)];
}

/** Rigid bodies under gravity. The same program gives the same numbers. A world does not own its shapes. */
export class RigidWorld {
  readonly #settings: Settings;
  readonly #stepper: Stepper;
  #time: number = 0;

  constructor(options: RigidWorldOptions) {
    this.#settings = checkWorldOptions(options);
    this.#stepper = new Stepper(this.#settings);
  }

  /** The seconds that have been simulated. */
  get time(): number {
    return this.#time;
  }

  /** How many bodies are neither fixed nor asleep. */
  get awakeCount(): number {
    return this.#stepper.awake.length;
  }

  /** Returns the body's id. Ids count up from 0 and are never used again. */
  add(shape: Shape, pose: Pose = IDENTITY, options: RigidBodyOptions = {}): number {
    checkBodyOptions(options);
    const body = new Body(shape, pose, options);
    body.motion.set(motionOf(options, body.motion));
    this.#stepper.neighbours.add(body);
    this.#arrive(body);
    return body.id;
  }

  /** Wakes what rested on the body. */
  remove(id: number): void {
    const body = this.#body(id);
    this.#wakeAround(body);
    this.#stepper.retire([body]);
    this.#stepper.neighbours.remove(body);
  }

  /** Puts a body elsewhere at once. It keeps its velocity. */
  move(id: number, pose: Pose): void {
    const body = this.#body(id);
    body.place(pose);
    this.#wakeAround(body);
    this.#stepper.neighbours.forget(body);
    this.#arrive(body);
  }

  /** What is left out stays as it is. */
  setVelocity(id: number, velocities: RigidVelocity): void {
    const body = this.#movingBody(id);
    refuseUnknownOptions("setVelocity", velocities, ["velocity", "angularVelocity"]);
    body.motion.set(motionOf(velocities, body.motion));
    this.#stepper.wake(body);
  }

  /** Adds momentum at a point of the world, by default the centre of mass. */
  applyImpulse(id: number, impulse: Vec3Like, point?: Vec3Like): void {
    const body = this.#movingBody(id);
    body.applyImpulse(checkVector("impulse", impulse), point === undefined ? body.centre : checkVector("point", point));
    this.#stepper.wake(body);
  }

  /** A copy of the pose of the body's shape. */
  poseOf(id: number): FullPose {
    const { position, rotation, scale } = this.#body(id).pose;
    return { position: [...position], rotation: [...rotation], scale };
  }

  stateOf(id: number): RigidState {
    const body = this.#body(id);
    const { mass, centre, motion } = body;
    return {
      mass,
      centre: [centre[0], centre[1], centre[2]],
      velocity: [motion[0], motion[1], motion[2]],
      angularVelocity: [motion[3], motion[4], motion[5]],
      angularMomentum: body.angularMomentum(),
      asleep: body.island !== undefined,
    };
  }

  /** Of all bodies that are not fixed. The potential energy is gravity's, and is 0 at the origin. */
  energy(): { kinetic: number; potential: number } {
    const energy = { kinetic: 0, potential: 0 };
    for (const body of this.#stepper.neighbours.bodies.values()) {
      if (body.isFixed) continue;
      energy.kinetic += body.kineticEnergy();
      energy.potential -= body.mass * dot(this.#settings.gravity, body.centre);
    }
    return energy;
  }

  /** Lets `seconds` pass, and returns how many substeps that took. */
  step(seconds: number): number {
    const { maxStep } = this.#settings;
    checkRange("seconds", seconds, 0, MOST_SUBSTEPS * maxStep);
    const start = this.#time;
    const shares = Math.ceil((seconds / maxStep) * (1 - 1e-9));
    let substeps = 0;
    for (let share = 1; share <= shares && this.awakeCount > 0; share++) {
      const limit = substeps + MOST_SUBSTEPS;
      for (let left = seconds / shares; left > 1e-12 * (seconds / shares) && this.awakeCount > 0; substeps++) {
        if (substeps === limit) {
          throw new UnclashError("too-large", `a body is too fast for its size; the world stopped at ${this.#time} s`);
        }
        const taken = this.#stepper.substep(left);
        left -= taken;
        this.#time += taken;
      }
    }
    this.#time = start + seconds;
    return substeps;
  }

  /** A moving body wakes what it meets. A fixed one meets nothing, so it wakes all that it may have been put into. */
  #arrive(body: Body): void {
    this.#stepper.wake(body);
    if (!body.isFixed) return;
    for (const other of this.#stepper.neighbours.bodies.values()) {
      if (other.island && gapBetweenBounds(body, other) <= 0) this.#stepper.wake(other);
    }
  }

  #wakeAround(body: Body): void {
    this.#stepper.wake(body);
    for (const { a, b, count } of this.#stepper.neighbours.pairs) {
      if (count > 0 && (a === body || b === body)) this.#stepper.wake(a === body ? b : a);
    }
  }

  #body(id: number): Body {
    const body = this.#stepper.neighbours.bodies.get(id);
    if (body) return body;
    refuseArgument(`this world has no body with the id ${describeValue(id)}`);
  }

  #movingBody(id: number): Body {
    const body = this.#body(id);
    if (body.isFixed) refuseArgument(`body ${id} is fixed, so it has no velocity`);
    return body;
  }
}

export function createRigidWorld(options: RigidWorldOptions = {}): RigidWorld {
  return new RigidWorld(options);
}
