// Shapes as bytes. docs/formats.md describes them.
import { loadTree, type SavedBytes, saveTree } from "@unclash/bvh-build";
import { damaged, openEnvelope, SAVED_KINDS, savedKind, sealEnvelope } from "@unclash/bvh-build/internal";
import { UnclashError } from "@unclash/math";
import { heap } from "@unclash/wasm";
import type { PrimitiveKind } from "./geometry.js";
import { checkShapeOptions, MeshGeometry, type ShapeOptions } from "./mesh-shape.js";
import { PrimitiveGeometry } from "./primitive-geometry.js";
import {
  createBox,
  createCapsule,
  createCone,
  createCylinder,
  createHull,
  createPrism,
  createSphere,
} from "./primitives.js";
import { Shape } from "./shape.js";

/** A kind's place here is its number in a file, and stays so in every release. */
const STORED_KINDS: readonly PrimitiveKind[] = ["sphere", "box", "capsule", "cylinder", "cone", "prism", "hull"];
const HEAD_BYTES = 8;
/** The envelope pads a body by less than this. */
const PADDING_BYTES = 32;

/** The shape as bytes for `loadShape`, in a buffer of their own that may be transferred. */
export function saveShape(shape: Shape): Uint8Array<ArrayBuffer> {
  const geometry = Shape.geometryOf(shape);
  if (!(geometry instanceof PrimitiveGeometry)) return saveTree(geometry.tree());
  const { kind, parameters } = geometry;
  return sealEnvelope(SAVED_KINDS.primitive, HEAD_BYTES + 8 * parameters.length, (body: number): void => {
    heap.u32.set([STORED_KINDS.indexOf(kind), parameters.length], body / 4);
    heap.f64.set(parameters, (body + HEAD_BYTES) / 8);
  });
}

function readPrimitive(body: number, length: number): [PrimitiveKind, Float64Array] {
  const [number, count] = heap.u32.subarray(body / 4, body / 4 + 2);
  if (number >= STORED_KINDS.length) {
    throw new UnclashError("unsupported-format", `the buffer holds a primitive of unknown kind ${number}`);
  }
  const spare = length - HEAD_BYTES - 8 * count;
  if (spare < 0 || spare >= PADDING_BYTES) throw damaged("its count does not fit its length");
  const start = (body + HEAD_BYTES) / 8;
  return [STORED_KINDS[number], heap.f64.slice(start, start + count)];
}

function makePrimitive(kind: PrimitiveKind, numbers: Float64Array): Shape {
  const count = numbers.length;
  if (kind === "hull") return createHull(numbers);
  if (kind === "box") return createBox(numbers);
  if (kind === "sphere" && count === 1) return createSphere(numbers[0]);
  if (kind === "capsule" && count === 2) return createCapsule(numbers[0], numbers[1]);
  if (kind === "cylinder" && count === 2) return createCylinder(numbers[0], numbers[1]);
  if (kind === "cone" && count === 2) return createCone(numbers[0], numbers[1]);
  if (kind !== "prism" || count % 2 === 0) throw damaged(`a ${kind} cannot have ${count} numbers`);
  const corner = (_: unknown, at: number): Float64Array => numbers.subarray(2 * at, 2 * at + 2);
  return createPrism(Array.from({ length: count >> 1 }, corner), numbers[count - 1]);
}

/**
 * The shape that `saveShape` made these bytes from. They are neither changed nor kept, and need not be trusted:
 * a primitive goes through its maker again, and a mesh's convexity is found anew, under `options`.
 */
export function loadShape(bytes: SavedBytes, options: ShapeOptions = {}): Shape {
  const noticesConvexity = checkShapeOptions(options);
  if (savedKind(bytes) !== SAVED_KINDS.primitive) return new Shape(new MeshGeometry(loadTree(bytes), noticesConvexity));
  const [kind, numbers] = openEnvelope(bytes, SAVED_KINDS.primitive, readPrimitive);
  try {
    return makePrimitive(kind, numbers);
  } catch (error) {
    throw error instanceof UnclashError && error.code === "invalid-argument" ? damaged(error.message) : error;
  }
}
