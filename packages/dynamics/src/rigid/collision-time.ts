// When a contact closes, from its features at the two ends of a substep (Kim, Otaduy, Lin and Manocha, 2002).
import { add, cross, dot, scale, subtract, type Vec3, type Vec3Like } from "@unclash/math";
import type { Body } from "./body.js";
import { NORMAL, OFFSET, type Pair, POINT } from "./pair.js";
import { times, turnVector } from "./rotation.js";

/** A contact's gap, and how fast that opens. */
export interface Approach {
  readonly gap: number;
  readonly rate: number;
}

const BISECTIONS = 30;

function fly(body: Body, gravity: Vec3Like, seconds: number): { centre: Vec3; velocity: Vec3; spin: Vec3 } {
  const { motion } = body;
  const gain = scale(gravity, body.isFixed ? 0 : seconds);
  const centre = add(body.centre, scale(add(motion, scale(gain, 0.5)), seconds));
  return { centre, velocity: add(motion, gain), spin: [motion[3], motion[4], motion[5]] };
}

/** How a kept contact would stand if its bodies flew freely for `seconds`. */
export function approachAfter({ a, b, kept }: Pair, at: number, gravity: Vec3Like, seconds: number): Approach {
  const first = fly(a, gravity, seconds);
  const second = fly(b, gravity, seconds);
  // On a curved body the contact does not turn with the material.
  const turned = (body: Body, field: number, spin: Vec3): Vec3 =>
    turnVector(times(body.axes, kept.subarray(at + field)), scale(spin, a.isCurved || b.isCurved ? 0 : seconds));
  const armA = turned(a, POINT, first.spin);
  const normal = turned(b, NORMAL, second.spin);
  const armB = add(armA, subtract(first.centre, second.centre));
  const velocity = subtract(
    add(first.velocity, cross(first.spin, armA)),
    add(second.velocity, cross(second.spin, armB)),
  );
  return { gap: dot(normal, armB) - kept[at + OFFSET], rate: dot(normal, velocity) };
}

/**
 * Where the cubic through both ends' gaps and rates reaches 0, and its rate there. A gap that starts closed gives the
 * start, and one that ends open gives the end.
 */
export function collisionTime(start: Approach, end: Approach, seconds: number): { time: number; rate: number } {
  if (start.gap <= 0) return { time: 0, rate: start.rate };
  if (end.gap >= 0) return { time: seconds, rate: end.rate };
  const linear = seconds * start.rate;
  const cubic = 2 * (start.gap - end.gap) + seconds * (start.rate + end.rate);
  const square = end.gap - start.gap - linear - cubic;
  let share = 0;
  for (let round = 0, width = 0.5; round < BISECTIONS; round++, width /= 2) {
    const middle = share + width;
    if (start.gap + middle * (linear + middle * (square + middle * cubic)) > 0) share = middle;
  }
  return { time: share * seconds, rate: (linear + share * (2 * square + 3 * share * cubic)) / seconds };
}
