import type { Vec3Like } from "@unclash/math";
import {
  createConvexBox,
  createConvexCapsule,
  createConvexCone,
  createConvexCylinder,
  createConvexHull,
  createConvexPrism,
  createConvexSphere,
} from "@unclash/narrowphase";
import { PrimitiveGeometry } from "./primitive-geometry.js";
import { Shape } from "./shape.js";

/** A ball about the origin. */
export function createSphere(radius: number): Shape {
  const body = createConvexSphere(radius);
  const area = 4 * Math.PI * radius ** 2;
  const measures = { radius, length: 2 * radius, area, volume: (area * radius) / 3 };
  return new Shape(new PrimitiveGeometry("sphere", body, [radius], measures));
}

/** All within `radius` of a centred segment along z. `height` is the segment's, without the caps. */
export function createCapsule(radius: number, height: number): Shape {
  const body = createConvexCapsule(radius, height);
  const length = height + 2 * radius;
  const volume = Math.PI * radius ** 2 * (height + (4 / 3) * radius);
  const measures = { radius, length, area: 2 * Math.PI * radius * length, volume };
  return new Shape(new PrimitiveGeometry("capsule", body, [radius, height], measures));
}

/** A centred cylinder along z. */
export function createCylinder(radius: number, height: number): Shape {
  const body = createConvexCylinder(radius, height);
  const area = 2 * Math.PI * radius * (radius + height);
  const measures = { radius, length: height, area, volume: Math.PI * radius ** 2 * height };
  return new Shape(new PrimitiveGeometry("cylinder", body, [radius, height], measures));
}

/** A cone with its base at z = -height / 2 and its apex at z = height / 2. */
export function createCone(radius: number, height: number): Shape {
  const body = createConvexCone(radius, height);
  const area = Math.PI * radius * (radius + Math.hypot(radius, height));
  const measures = { radius, length: height, area, volume: (Math.PI * radius ** 2 * height) / 3 };
  return new Shape(new PrimitiveGeometry("cone", body, [radius, height], measures));
}

/** A centred box with sides of these lengths, which may be 0. */
export function createBox(size: Vec3Like): Shape {
  return new Shape(new PrimitiveGeometry("box", createConvexBox(size), Array.from(size)));
}

/** A convex polygon of [x, y] corners, in either order, extruded from z = -height / 2 to height / 2. */
export function createPrism(outline: readonly ArrayLike<number>[], height: number): Shape {
  const body = createConvexPrism(outline, height);
  const corners = outline.flatMap((corner: ArrayLike<number>): number[] => [corner[0], corner[1]]);
  return new Shape(new PrimitiveGeometry("prism", body, [...corners, height]));
}

/** The convex hull of points, given as x y z for each. It may be flat, a segment or a single point. */
export function createHull(points: ArrayLike<number>): Shape {
  const body = createConvexHull(points);
  return new Shape(new PrimitiveGeometry("hull", body, body.toMesh().positions));
}
