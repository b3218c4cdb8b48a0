import type { ApproximateOptions, Approximation } from "@unclash/approximate";
import { approximateKnowing, readApproximation, writeApproximation } from "@unclash/approximate/internal";
import { buildTree, type SavedBytes } from "@unclash/bvh-build";
import { UnclashError } from "@unclash/math";
import { latheMesh } from "@unclash/mesh";
import type { Geometry } from "../geometry.js";
import type { PrimitiveGeometry } from "../primitive-geometry.js";
import { Shape } from "../shape.js";
import { fingerprintOf } from "./fingerprint.js";

/** Which shape each approximation stands for, for the exact queries; or after loading, only how to recognise it. */
const shapes = /* @__PURE__ */ new WeakMap<Approximation, Shape>();
const fingerprints = /* @__PURE__ */ new WeakMap<Approximation, readonly number[]>();

/** A curved body is meshed with this many sides, which leaves it within 0.06% of its radius. */
const SEGMENTS = 128;

function outlineOf({ kind, parameters }: PrimitiveGeometry): number[][] {
  const [radius, top] = [parameters[0], kind === "sphere" ? 0 : parameters[1] / 2];
  if (kind === "cone")
    return [
      [0, -top],
      [radius, -top],
      [0, top],
    ];
  if (kind === "cylinder")
    return [
      [0, -top],
      [radius, -top],
      [radius, top],
      [0, top],
    ];
  const cap = Array.from({ length: SEGMENTS / 4 + 1 }, (_: unknown, k: number): number[] => {
    const angle = (2 * Math.PI * k) / SEGMENTS;
    return [radius * Math.sin(angle), top + radius * Math.cos(angle)];
  });
  const lower = cap.map(([r, z]: number[]): number[] => [r, -z]);
  return [...(top > 1e-9 * radius ? lower : lower.slice(0, -1)), ...cap.reverse()];
}

function approximateGeometry(geometry: Geometry, options: ApproximateOptions | undefined): Approximation {
  if (geometry.vertexCount === 1) throw new UnclashError("invalid-shape", "a single point needs no approximation");
  if (geometry.vertexCount > 0) return approximateKnowing({ convex: geometry.isConvex() }, geometry.tree(), options);
  const curved = geometry as PrimitiveGeometry;
  const tree = buildTree(latheMesh(outlineOf(curved), SEGMENTS));
  try {
    const deviation = curved.parameters[0] * (Math.sin(Math.PI / SEGMENTS) ** 2 + 1e-8);
    return approximateKnowing({ convex: true, deviation }, tree, options);
  } finally {
    tree.dispose();
  }
}

/**
 * A small hierarchy of spheres, boxes, cylinders, prisms and hulls that stands for the shape, with a true bound on
 * its error. It needs the shape again only for queries with `exact`.
 */
export function approximate(shape: Shape, options?: ApproximateOptions): Approximation {
  const approximation = approximateGeometry(Shape.geometryOf(shape), options);
  shapes.set(approximation, shape);
  fingerprints.set(approximation, fingerprintOf(shape));
  return approximation;
}

/** The living shape behind an approximation. */
export function shapeOf(approximation: Approximation): Shape {
  const shape = shapes.get(approximation);
  if (!shape) throw new UnclashError("invalid-shape", "an exact query needs the shape: pass it to loadApproximation");
  Shape.geometryOf(shape);
  return shape;
}

/** The approximation as bytes for `loadApproximation`, without its shape, in a buffer that may be transferred. */
export function saveApproximation(approximation: Approximation): Uint8Array<ArrayBuffer> {
  return writeApproximation(approximation, fingerprints.get(approximation));
}

/** With the `shape` that it was made from, which is checked, exact queries work too. */
export function loadApproximation(bytes: SavedBytes, shape?: Shape): Approximation {
  const expected = shape === undefined ? [] : fingerprintOf(shape);
  const { approximation, source } = readApproximation(bytes);
  if (expected.some((value: number, k: number): boolean => value !== source[k])) {
    approximation.dispose();
    throw new UnclashError("invalid-shape", "the approximation was made from another shape");
  }
  if (shape) shapes.set(approximation, shape);
  fingerprints.set(approximation, source);
  return approximation;
}
