// Contacts between the volumes of two approximations. The walk finds the pairs, and each pair is two convex shapes.

import type { DistanceBounds } from "@unclash/approximate";
import { Approximation, nearVolumes } from "@unclash/approximate/internal";
import { transformVolume, type Volume, volumeMesh } from "@unclash/bv";
import { type Pose, poseToMatrix, poseToParts } from "@unclash/math";
import { checkCountLimit, refuseUnknownOptions } from "@unclash/math/internal";
import { type Contact, type ContactOptions, contacts } from "../contacts/index.js";
import { createBox, createCylinder, createHull, createSphere } from "../primitives.js";
import type { Shape } from "../shape.js";
import { BOUNDS_OPTIONS, type BoundsOptions, shapesFor, walkOptionsOf } from "./bounds.js";

export interface ContactBoundsOptions extends BoundsOptions, ContactOptions {}

export interface BoundedContact extends Contact {
  /** The true shapes come this close, at least, about the contact's points. 0 or more. */
  upper: number;
  /** The parts of the shapes that its two volumes stand for are no closer than this. 0 or more. */
  lower: number;
}

export interface ContactBounds extends DistanceBounds {
  /** The deepest first. */
  contacts: BoundedContact[];
}

/** A volume as a shape, and the matrix that places it in its approximation's frame. */
interface Stand {
  readonly shape: Shape;
  readonly matrix: number[];
  readonly excess: number;
  readonly shortfall: number;
}

/** Made on first need, and freed some time after the approximation is collected. */
const stands = /* @__PURE__ */ new WeakMap<Approximation, Map<number, Stand>>();

function shapeAndPose(volume: Volume): [Shape, Pose] {
  if (volume.kind === "sphere") return [createSphere(volume.radius), { position: volume.centre }];
  if (volume.kind !== "obb" && volume.kind !== "cylinder") {
    return [createHull(volumeMesh(volume).positions), { position: [0, 0, 0] }];
  }
  const shape = volume.kind === "obb" ? createBox(volume.size) : createCylinder(volume.radius, volume.height);
  return [shape, { position: volume.centre, rotation: volume.rotation }];
}

function standOf(approximation: Approximation, instance: number): Stand {
  const known = stands.get(approximation) ?? new Map<number, Stand>();
  stands.set(approximation, known);
  let stand = known.get(instance);
  if (!stand) {
    const { node, copy } = Approximation.instancesOf(approximation)[instance];
    const { volume, excess, shortfall } = approximation.nodes[node];
    const [shape, pose] = shapeAndPose(copy ? transformVolume(volume, copy) : volume);
    stand = { shape, matrix: poseToMatrix(pose), excess, shortfall };
    known.set(instance, stand);
  }
  return stand;
}

function placeStand({ matrix }: Stand, outer: readonly number[]): number[] {
  return matrix.map((_: number, at: number): number => {
    const [row, column] = [at % 4, at - (at % 4)];
    let sum = 0;
    for (let k = 0; k < 4; k++) sum += outer[4 * k + row] * matrix[column + k];
    return sum;
  });
}

/** A whole number below 2^53 that differs from pair to pair of volumes. */
function idOf(a: number, b: number, feature: number): number {
  const mixed = Math.imul(feature % 2 ** 32, 0x9e3779b1) ^ Math.imul(Math.floor(feature / 2 ** 32), 0x85ebca6b);
  return ((a * 4099 + b) % 2 ** 25) * 2 ** 28 + (mixed >>> 4);
}

/**
 * Contacts between the volumes that are within the margin, with bounds on the true distance at each and overall.
 * With `exact`, the contacts of the true shapes, which are only looked for if some volumes are near.
 */
export function contactBounds(
  a: Approximation,
  poseA: Pose,
  b: Approximation,
  poseB: Pose,
  options: ContactBoundsOptions = {},
): ContactBounds {
  refuseUnknownOptions("contactBounds", options, [...BOUNDS_OPTIONS, "margin", "max"]);
  const { margin = 0, max = Infinity, timeLimit = Infinity } = options;
  checkCountLimit("max", max, 1);
  const start = performance.now();
  const { pairs, ...bounds } = nearVolumes(a, poseA, b, poseB, margin, walkOptionsOf(options));
  const shapes = shapesFor(a, b, options);
  if (pairs.length === 0) return { ...bounds, contacts: [] };
  if (shapes) {
    const exact = contacts(shapes[0], poseA, shapes[1], poseB, { margin, max });
    if (exact.length === 0) return { ...bounds, contacts: [] };
    const gapOf = (contact: Contact): number => Math.max(0, contact.distance);
    const bounded = exact.map((own: Contact): BoundedContact => ({ ...own, lower: gapOf(own), upper: gapOf(own) }));
    return { status: "complete", lower: gapOf(exact[0]), upper: gapOf(exact[0]), contacts: bounded };
  }

  const [matrixA, matrixB, scaleA, scaleB] = [
    poseToMatrix(poseA),
    poseToMatrix(poseB),
    poseToParts(poseA).scale,
    poseToParts(poseB).scale,
  ];
  const found: [rank: number, contact: BoundedContact][] = [];
  for (let at = 0; at < pairs.length; at += 2) {
    if (at > 0 && performance.now() - start >= timeLimit) {
      bounds.status = "budget";
      break;
    }
    const [first, second] = [standOf(a, pairs[at]), standOf(b, pairs[at + 1])];
    const excess = first.excess * scaleA + second.excess * scaleB;
    const shortfall = first.shortfall * scaleA + second.shortfall * scaleB;
    const own = contacts(first.shape, placeStand(first, matrixA), second.shape, placeStand(second, matrixB), {
      margin,
    });
    for (const [rank, contact] of own.entries()) {
      const [lower, upper] = [Math.max(0, own[0].distance - shortfall), Math.max(0, contact.distance) + excess];
      found.push([rank, { ...contact, id: idOf(pairs[at], pairs[at + 1], contact.id), lower, upper }]);
    }
  }
  // Each pair of volumes gets one contact before any gets a second.
  const kept = found.sort((p, q): number => p[0] - q[0] || p[1].distance - q[1].distance).slice(0, max);
  const all = kept.map(([, contact]): BoundedContact => contact);
  return { ...bounds, contacts: all.sort((p: Contact, q: Contact): number => p.distance - q.distance) };
}
