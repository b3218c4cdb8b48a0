import type { Shape } from "@unclash/core";
import {
  add,
  cross,
  dot,
  type FullPose,
  length,
  type Pose,
  scale,
  subtract,
  UnclashError,
  type Vec3,
  type Vec3Like,
} from "@unclash/math";
import { diagonalOf, PLACEMENT_LENGTH, quaternionOf, writePlacement } from "@unclash/math/internal";
import { massProperties, shellsOf } from "./mass.js";
import type { RigidBodyOptions } from "./options.js";
import { invertSymmetric, times, transposedTimes, turnQuaternion, writeTurnedTensor } from "./rotation.js";

/** The most radians that a body tumbles at once, and the most such turns in a substep. */
const LONGEST_TURN = 0.1;
const MOST_TURNS = 64;
const MIDPOINT_ITERATIONS = 3;

/** Twice the volume over the area, which is a plate's thickness. That of the thinnest part counts. */
function thicknessOf(shape: Shape): number {
  let least = Infinity;
  let [volume, area] = [0, 0];
  for (const shell of shellsOf(shape)) {
    least = Math.min(least, (2 * shell.volume) / shell.area || 0);
    volume += shell.kind === "cavity" ? -shell.volume : shell.volume;
    area += shell.area;
  }
  return Math.min(least, (2 * volume) / area || 0);
}

/** The distance from a point of its frame to the furthest point of a shape, or a little more. */
function radiusAbout(shape: Shape, centre: Vec3): number {
  const { min, max } = shape.bounds;
  if (shape.kind === "sphere" || shape.kind === "capsule") return max[2];
  if (shape.triangleCount === 0) return 0.5 * diagonalOf({ min, max }) + Math.abs(centre[2] - (min[2] + max[2]) / 2);
  const { positions } = shape.toMesh();
  let radius = 0;
  for (let at = 0; at < positions.length; at += 3) {
    radius = Math.max(radius, length(subtract(positions.subarray(at, at + 3), centre)));
  }
  return radius;
}

/** Vectors are the world's unless they are called local. Local ones are turned with the body, and already scaled. */
export class Body {
  id: number = -1;
  readonly shape: Shape;
  readonly isFixed: boolean;
  readonly isCurved: boolean;
  readonly friction: number;
  readonly rollingFriction: number;
  readonly restitution: number;
  readonly mass: number = Infinity;
  readonly thickness: number;
  /** Of a ball about `centre` that holds the body. */
  readonly radius: number;
  /** How far the surface moves for each radian. A sphere's stays where it is. */
  readonly lever: number;
  /** Half the sides of the shape's bounds. */
  readonly halfSize: Float64Array;
  readonly #localCentre: Vec3;
  readonly #localMiddle: Vec3;
  readonly #localInertia: Float64Array = new Float64Array(9);
  readonly #localInverseInertia: Float64Array = new Float64Array(9);

  readonly pose: FullPose;
  /** The pose's placement, whose first nine numbers are the rotation's columns. */
  readonly axes: Float64Array = new Float64Array(PLACEMENT_LENGTH);
  /** Of mass; for a fixed body, of its bounds. */
  readonly centre: Float64Array = new Float64Array(3);
  /** Of the shape's bounds. */
  readonly middle: Float64Array = new Float64Array(3);
  readonly inverseInertia: Float64Array = new Float64Array(9);
  /** The linear velocity, then the angular. */
  readonly motion: Float64Array = new Float64Array(6);

  /** Its place among the awake bodies, from 1. Fixed and sleeping bodies share place 0, which never moves. */
  slot: number = 0;
  /** While it sleeps: the bodies that wake with it. */
  island: Body[] | undefined;
  /** How long it has stayed near `calmPlace`, which is a centre and a rotation. */
  calmTime: number = 0;
  readonly calmPlace: Float64Array = new Float64Array(7);
  /** A bound on how far its points have gone since the broad phase ran. */
  travel: number = 0;

  constructor(shape: Shape, pose: Pose, options: RigidBodyOptions) {
    writePlacement(this.axes, 0, pose);
    const size = this.axes[12];
    this.thickness = size * thicknessOf(shape);
    this.pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: size };
    this.shape = shape;
    this.isFixed = options.fixed ?? false;
    this.isCurved = shape.vertexCount === 0;
    this.friction = options.friction ?? 0.5;
    this.rollingFriction = options.rollingFriction ?? 0;
    this.restitution = options.restitution ?? 0;
    const { min, max } = shape.bounds;
    this.halfSize = Float64Array.from(scale(subtract(max, min), size / 2));
    this.#localCentre = this.#localMiddle = scale(add(max, min), size / 2);
    this.radius = length(this.halfSize);
    if (!this.isFixed) {
      const unit = massProperties(shape);
      const isSheet = !shape.shells.some(({ volume }): boolean => volume > 0);
      this.mass = options.mass ?? (options.density ?? 1) * unit.mass * size * size * (isSheet ? 1 : size);
      const inertia = unit.inertia.map((entry: number): number => (entry / unit.mass) * this.mass * size * size);
      this.#localInertia.set(inertia);
      this.#localInverseInertia.set(invertSymmetric(inertia));
      if (!this.#localInverseInertia.every(Number.isFinite)) {
        throw new UnclashError("invalid-shape", "this body is too thin, small or large to have an inertia");
      }
      this.#localCentre = scale(unit.centre, size);
      this.radius = size * radiusAbout(shape, unit.centre);
    }
    this.lever = shape.kind === "sphere" ? 0 : this.radius;
    this.place(pose);
  }

  /** Puts the body at a pose of its own scale. */
  place(pose: Pose): void {
    const placement = new Float64Array(PLACEMENT_LENGTH);
    writePlacement(placement, 0, pose);
    if (Math.abs(placement[12] / this.pose.scale - 1) > 1e-5) {
      throw new UnclashError("invalid-pose", `this body has the scale ${this.pose.scale}, which cannot change`);
    }
    this.pose.rotation = quaternionOf(placement);
    this.centre.set(add(placement.subarray(9), times(placement, this.#localCentre)));
    this.#derive();
  }

  /** Brings up to date what follows from the centre and the rotation. */
  #derive(): void {
    const { axes, centre, middle, pose } = this;
    writePlacement(axes, 0, pose);
    const toCentre = times(axes, this.#localCentre);
    const toMiddle = times(axes, this.#localMiddle);
    for (let k = 0; k < 3; k++) {
      pose.position[k] = centre[k] - toCentre[k];
      middle[k] = pose.position[k] + toMiddle[k];
    }
    writeTurnedTensor(this.inverseInertia, axes, this.#localInverseInertia);
  }

  angularMomentum(): Vec3 {
    return times(this.axes, times(this.#localInertia, transposedTimes(this.axes, this.motion.subarray(3))));
  }

  kineticEnergy(): number {
    return 0.5 * (this.mass * dot(this.motion, this.motion) + dot(this.angularMomentum(), this.motion.subarray(3)));
  }

  applyImpulse(impulse: Vec3Like, point: Vec3Like): void {
    const spin = times(this.inverseInertia, cross(subtract(point, this.centre), impulse));
    for (let k = 0; k < 3; k++) {
      this.motion[k] += impulse[k] / this.mass;
      this.motion[3 + k] += spin[k];
    }
  }

  /**
   * Moves the body for `seconds` at the six velocities from `drift[at]` on, while it tumbles by Euler's equations. The
   * implicit midpoint rule keeps both its energy and its angular momentum.
   */
  advance(drift: Float64Array, at: number, seconds: number): void {
    const { axes, motion } = this;
    const { rotation } = this.pose;
    for (let k = 0; k < 3; k++) this.centre[k] += seconds * drift[at + k];
    let spin = transposedTimes(axes, [motion[3], motion[4], motion[5]]);
    const extra = subtract(transposedTimes(axes, [drift[at + 3], drift[at + 4], drift[at + 5]]), spin);
    turnQuaternion(rotation, scale(extra, seconds));
    const needed = Math.ceil((seconds * length(spin)) / LONGEST_TURN);
    const turns = Math.min(needed, MOST_TURNS);
    const span = seconds / turns;
    // Far faster than that the iteration would diverge, so the body spins on about the same axis.
    const iterations = needed > 4 * turns ? 0 : MIDPOINT_ITERATIONS;
    for (let turn = 0; turn < turns; turn++) {
      let mean = spin;
      for (let iteration = 0; iteration < iterations; iteration++) {
        const change = times(this.#localInverseInertia, cross(times(this.#localInertia, mean), mean));
        mean = add(spin, scale(change, span / 2));
      }
      turnQuaternion(rotation, scale(mean, span));
      spin = subtract(scale(mean, 2), spin);
    }
    this.#derive();
    const turned = times(axes, spin);
    for (let k = 0; k < 3; k++) motion[3 + k] = turned[k];
  }
}
