// How a saved approximation recognises its shape. The numbers are stored, so they stay the same in every release.
import type { Mesh } from "@unclash/mesh";
import type { ShapeKind } from "../geometry.js";
import { Shape } from "../shape.js";

/** The place of each is saved. */
const CURVED_KINDS: readonly ShapeKind[] = ["sphere", "capsule", "cylinder", "cone"];

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Of the triangles in their order, however each is wound and the vertices are numbered. */
function hashOf({ positions, indices }: Mesh): number {
  // Adding 0 makes the two zeros one.
  const words = new Uint32Array(positions.map((x: number): number => x + 0).buffer);
  const vertices = new Int32Array(words.length / 6);
  for (let at = 0; at < words.length; at++) vertices[(at / 6) | 0] = mix(vertices[(at / 6) | 0], words[at]);
  let hash = 0;
  for (let at = 0; at < indices.length; at += 3) {
    hash = mix(hash, vertices[indices[at]] + vertices[indices[at + 1]] + vertices[indices[at + 2]]);
  }
  return hash >>> 0;
}

/** Counts and bounds alone would not tell a part from its mirror image, nor a ball from a can. */
export function fingerprintOf(shape: Shape): number[] {
  const geometry = Shape.geometryOf(shape);
  const { kind, triangleCount, vertexCount, bounds } = geometry;
  const content = vertexCount > 1 ? hashOf(geometry.tree().toMesh()) : CURVED_KINDS.indexOf(kind);
  return [triangleCount, vertexCount, ...bounds.min, ...bounds.max, content];
}
