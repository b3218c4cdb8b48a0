// Several pieces as one shape.
import { createShape, type Shape, type Mesh as Triangles } from "@unclash/core";
import { Matrix4, type Object3D } from "three";
import type { Entry } from "./cache.js";
import { collect } from "./collect.js";
import { merge } from "./merge.js";
import type { Piece, Placed } from "./piece.js";

/** How much two products of the same matrices can differ by rounding, as a share of their terms. */
const ROUNDING = 2 ** -48;

/** For each union, where its pieces stood in the first one's frame. */
const layouts = /* @__PURE__ */ new WeakMap<Shape, readonly Matrix4[]>();

/** `offset` is how far from the world's origin the frame is, in its own units. */
function isSameLayout(old: readonly Matrix4[], layout: readonly Matrix4[], offset: number): boolean {
  return layout.every(({ elements: m }: Matrix4, piece: number): boolean => {
    const [linear, shift] = [Math.hypot(m[0], m[1], m[2]), offset + Math.hypot(m[12], m[13], m[14])];
    const agrees = (item: number, at: number): boolean =>
      Math.abs(item - m[at]) <= ROUNDING * (at < 12 ? linear : shift);
    return old[piece].elements.every(agrees);
  });
}

/** It is kept in the first piece's frame, so it serves for as long as the pieces move as one. */
export function unite(pieces: readonly Piece[]): Placed {
  const { entry: first, pose } = pieces[0].placed;
  if (pieces.length === 1) return pieces[0].placed;
  const entries = pieces.map(({ placed }: Piece): Entry => placed.entry);
  const inverse = new Matrix4().fromArray(pose).setPosition(0, 0, 0).invert();
  const layout = pieces.map(
    ({ placed: { pose: own } }: Piece): Matrix4 =>
      new Matrix4()
        .fromArray(own)
        .setPosition(own[12] - pose[12], own[13] - pose[13], own[14] - pose[14])
        .premultiply(inverse),
  );
  const offset = Math.hypot(...pose.slice(12, 15)) / Math.hypot(...pose.slice(0, 3));
  const name = `union ${entries.map(({ id }: Entry): number => id)}`;
  const kept = [...first.store.entries].find(
    ([key, { shape }]: [string, Entry]): boolean =>
      key.startsWith(`${name} `) && isSameLayout(layouts.get(shape) as Matrix4[], layout, offset),
  );
  const make = (): Shape => {
    const shape = createShape(merge(entries, layout));
    layouts.set(shape, layout);
    return shape;
  };
  const key = kept?.[0] ?? `${name} ${layout.map(({ elements }: Matrix4): number[] => elements)}`;
  return { entry: first.store.fetch(key, make, entries), pose };
}

/** All the triangles of an object as it stands, in the world, for `createShape` and the rest of Unclash. */
export function worldMesh(object: Object3D): Triangles {
  const { pieces } = collect(object);
  if (pieces.length === 0) return { positions: new Float64Array(0), indices: new Uint32Array(0) };
  return merge(
    pieces.map(({ entry }: Piece): Entry => entry),
    pieces.map(({ matrix }: Piece): Matrix4 => matrix),
  );
}
