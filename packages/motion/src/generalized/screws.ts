// The screw motions of a body from one pose. On a screw each point keeps its speed, so the longest arc is the greatest
// speed: a norm of the six numbers that give the motion, and so a convex thing to minimise.

import type { Shape } from "@unclash/core";
import {
  add,
  cross,
  type FullPose,
  length,
  poseToMatrix,
  scale,
  subtract,
  type Vec3,
  type Vec3Like,
} from "@unclash/math";
import { diagonalOf, pointAt } from "@unclash/math/internal";
import { type Course, poseAt } from "../sweep/course.js";
import { extremesOf, outlineOf } from "./outline.js";

/** For one unit of time, the point of A that is at p has the velocity linear + angular × (p - pivot). In the world. */
export interface ScrewMotion {
  pivot: Vec3;
  linear: Vec3;
  /** Along the axis, and as long as the angle in radians. */
  angular: Vec3;
}

/** The linear velocity in radii of the body, then the angular velocity. */
export type Twist = readonly number[];

export const AT_REST: Twist = [0, 0, 0, 0, 0, 0];

export function velocityAt(twist: Twist, [x, y, z]: Vec3): Vec3 {
  return [
    twist[0] + twist[4] * z - twist[5] * y,
    twist[1] + twist[5] * x - twist[3] * z,
    twist[2] + twist[3] * y - twist[4] * x,
  ];
}

/** The fastest of some points, which are x y z for each. */
export function fastestOf(points: ArrayLike<number>, twist: Twist): { index: number; point: Vec3; speed: number } {
  let index = 0;
  let most = 0;
  for (let at = 0; at < points.length; at += 3) {
    const x = twist[0] + twist[4] * points[at + 2] - twist[5] * points[at + 1];
    const y = twist[1] + twist[5] * points[at] - twist[3] * points[at + 2];
    const z = twist[2] + twist[3] * points[at + 1] - twist[4] * points[at];
    const squared = x * x + y * y + z * z;
    if (squared <= most) continue;
    index = at / 3;
    most = squared;
  }
  return { index, point: pointAt(points, index), speed: Math.sqrt(most) };
}

/** v + first * (w × v) + second * (w × (w × v)) */
function series(w: Vec3Like, v: Vec3Like, first: number, second: number): Vec3 {
  const once = cross(w, v);
  return add(v, add(scale(once, first), scale(cross(w, once), second)));
}

/** Where the motion takes a point. With the twist negated, where it came from. */
export function displace(twist: Twist, point: Vec3): Vec3 {
  const angular = twist.slice(3);
  const angle = length(angular);
  const small = angle < 1e-3;
  const first = small ? 1 / 2 - angle ** 2 / 24 : (2 * Math.sin(angle / 2) ** 2) / angle ** 2;
  const second = small ? 1 / 6 - angle ** 2 / 120 : (angle - Math.sin(angle)) / angle ** 3;
  return add(point, series(angular, velocityAt(twist, point), first, second));
}

/** The twist that turns as `twist` does, and ends `shift` further on. */
export function shifted(twist: Twist, shift: Vec3): Twist {
  const angular = twist.slice(3);
  const angle = length(angular);
  const second = angle < 1e-3 ? 1 / 12 + angle ** 2 / 720 : (1 - angle / 2 / Math.tan(angle / 2)) / angle ** 2;
  return [...add(twist, series(angular, shift, -1 / 2, second)), ...angular];
}

/** Its points count from the pivot, along the world's axes, in radii of the body. */
export class Screws {
  /** In the world. */
  readonly radius: number;
  /** x y z for the points that steer a search. `longestArc` adds any that it finds to matter. */
  extremes: Float64Array;
  readonly #resting: Course;
  readonly #points: Float64Array;
  /** From the origin of the body's frame to the pivot, in the world. */
  readonly #offset: Vec3;
  readonly #known: Set<number>;

  /** `resting` is the course of a body that stays at its starting pose. */
  constructor(shape: Shape, resting: Course) {
    const start = poseAt(resting, 0);
    const outline = outlineOf(shape);
    const m = poseToMatrix(start);
    const turn = ([x, y, z]: Vec3): Vec3 => [
      m[0] * x + m[4] * y + m[8] * z,
      m[1] * x + m[5] * y + m[9] * z,
      m[2] * x + m[6] * y + m[10] * z,
    ];
    const { min, max } = shape.bounds;
    const middle = scale(add(min, max), 0.5);
    this.#resting = resting;
    this.radius = (start.scale * diagonalOf({ min, max })) / 2 || 1;
    this.#offset = turn(middle);
    this.#points = new Float64Array(outline.length);
    for (let index = 0; index < outline.length / 3; index++) {
      this.#points.set(scale(turn(subtract(pointAt(outline, index), middle)), 1 / this.radius), 3 * index);
    }
    this.#known = new Set(extremesOf(shape));
    this.extremes = Float64Array.from(extremesOf(shape).flatMap((index: number): Vec3 => pointAt(this.#points, index)));
  }

  fromWorld(point: Vec3Like): Vec3 {
    return scale(subtract(subtract(point, this.#resting.from), this.#offset), 1 / this.radius);
  }

  toWorld(point: Vec3): Vec3 {
    return add(this.#resting.from, add(this.#offset, scale(point, this.radius)));
  }

  /** No point of the body travels further, in radii. */
  longestArc(twist: Twist): number {
    const { index, point, speed } = fastestOf(this.#points, twist);
    if (!this.#known.has(index)) this.extremes = Float64Array.of(...this.extremes, ...point);
    this.#known.add(index);
    return speed;
  }

  poseAfter(twist: Twist): FullPose {
    const origin = scale(this.#offset, -1 / this.radius);
    const angular = twist.slice(3);
    const angle = length(angular);
    const to = add(this.#resting.from, scale(subtract(displace(twist, origin), origin), this.radius));
    return poseAt({ ...this.#resting, to, axis: angle > 0 ? scale(angular, 1 / angle) : [0, 0, 1], angle }, 1);
  }

  motionOf(twist: Twist): ScrewMotion {
    return {
      pivot: this.toWorld([0, 0, 0]),
      linear: scale(twist, this.radius),
      angular: [twist[3], twist[4], twist[5]],
    };
  }
}
