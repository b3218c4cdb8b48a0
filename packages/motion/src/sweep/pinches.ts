// Where solids meet along a bare edge, or faces of opposite sides meet at a vertex, no one direction leads into the solid
// from all of them. Such a vertex is cut off instead: each edge ends a little short of it, and is drawn into its own
// wedge of solid. The faces of a wedge share that end, so the only opening is a hole of a few insets around the vertex.
// The faces of a thin wedge or groove retreat only when its edge moves far, so there the whole cut is stretched.
import { Tree } from "@unclash/bvh-build/internal";
import { add, cross, dot, length, scale, subtract, unit, type Vec3 } from "@unclash/math";
import { allocate, Block, heap } from "@unclash/wasm";
import { solidFacesOf, vertexOf } from "../faces.js";
import { kernel } from "../generated/sweep.js";

/** This mirrors assembly/inset.ts. */
const CUT_BYTES = 56;
/** In insets: how far short of a pinched vertex its edges end, and how far each face should retreat. */
const CUT_LENGTH = 8;
const RETREAT = 0.5;
const MOST_STRETCH = 2 ** 14;
/** In radians. Faces that are nearer than this around an edge lie on each other. */
const FLUSH = 1e-9;
/** Of more faces around a vertex, only about this many are kept clear of. */
const MOST_COMPARED = 64;

/** A face's corner at a pinched vertex. */
interface Corner {
  readonly face: number;
  /** The vertices that its two edges lead to, in the order of its winding. */
  readonly ends: readonly [number, number];
  /** 1 when the winding faces out of the solid, -1 when into it. */
  readonly side: number;
  /** A unit vector, or 0 for a face without area. */
  readonly outward: Vec3;
  /** For each edge, the move into the solid, and at last that from the vertex to its new end. In insets. */
  readonly inward: [Vec3, Vec3];
}

/** One of the faces around an edge. */
interface Blade {
  readonly corner: Corner;
  readonly edge: number;
}

function directionOf(v: Vec3): Vec3 {
  return length(v) > 1e-140 ? unit(v) : [0, 0, 0];
}

/** Points each face around an edge to the middle of the wedge of solid that it bounds, or lies in. */
function bisectWedges(blades: readonly Blade[], along: Vec3): void {
  const sum = blades.reduce((total: Vec3, { corner }: Blade): Vec3 => subtract(total, corner.outward), [0, 0, 0]);
  for (const { corner, edge } of blades) corner.inward[edge] = directionOf(sum);
  if (blades.some(({ corner }: Blade): boolean => length(corner.outward) === 0)) return;

  const x = blades[0].corner.outward;
  const y = cross(along, x);
  const sorted = blades
    .map(({ corner, edge }: Blade) => {
      // Turning about the edge, one enters the solid at some faces (1) and leaves it at the others (-1).
      const enters = edge === 0 ? -corner.side : corner.side;
      const spoke = scale(cross(along, corner.outward), enters);
      // Entering comes first among flush faces, so that a seam stays shut.
      const angle = Math.atan2(dot(spoke, y), dot(spoke, x)) - enters * FLUSH;
      return { corner, edge, enters, angle: (angle + 2 * Math.PI) % (2 * Math.PI) };
    })
    .sort((p, q): number => p.angle - q.angle);
  let [depth, least, first] = [0, 0, 0];
  for (const [i, { enters }] of sorted.entries()) {
    depth += enters;
    if (depth < least) [least, first] = [depth, i + 1];
  }
  if (depth !== 0) return;

  let wedge: typeof sorted = [];
  for (let i = first; i < first + sorted.length; i++) {
    const blade = sorted[i % sorted.length];
    wedge.push(blade);
    depth += blade.enters;
    if (depth > 0) continue;
    const middle = (wedge[0].angle + blade.angle) / 2 + (blade.angle < wedge[0].angle ? Math.PI : 0);
    const bisector = add(scale(x, Math.cos(middle)), scale(y, Math.sin(middle)));
    const sine = Math.abs(dot(bisector, blade.corner.outward));
    const inward = scale(bisector, sine > FLUSH ? Math.min(Math.max(1, RETREAT / sine), MOST_STRETCH) : 1);
    for (const { corner, edge } of wedge) corner.inward[edge] = inward;
    wedge = [];
  }
}

/** Shortens the move of an edge's new end, so that in a thin spike it does not come out on the other side. */
function keptInside(inward: Vec3, toEnd: Vec3, corners: readonly Corner[]): Vec3 {
  let share = 1;
  for (let i = 0; i < corners.length; i += Math.ceil(corners.length / MOST_COMPARED)) {
    const room = -dot(corners[i].outward, toEnd);
    const rise = dot(corners[i].outward, inward);
    if (room > length(toEnd) * FLUSH && rise > 0) share = Math.min(share, room / (2 * rise));
  }
  return scale(inward, share);
}

function pushTo<Item>(lists: Map<number, Item[]>, key: number, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/**
 * Works out the cuts of a tree whose insets are fitted, and links those to them. They are freed with the tree.
 * Returns the most that any is stretched.
 */
export function cutPinches(tree: Tree, insets: number): number {
  const { isPinched, linkCuts } = kernel();
  const edgeOf = (from: number, to: number): Vec3 => directionOf(subtract(vertexOf(tree, to), vertexOf(tree, from)));

  const fans = new Map<number, Corner[]>();
  let count = 0;
  for (const { face, corners, side } of solidFacesOf(tree)) {
    for (const [k, vertex] of corners.entries()) {
      if (!isPinched(insets, vertex)) continue;
      const ends = [corners[(k + 1) % 3], corners[(k + 2) % 3]] as const;
      const normal = scale(cross(edgeOf(vertex, ends[0]), edgeOf(vertex, ends[1])), side);
      const outward: Vec3 = length(normal) > 1e-12 ? unit(normal) : [0, 0, 0];
      pushTo(fans, vertex, { face, ends, side, outward, inward: [outward, outward] });
      count++;
    }
  }

  const block = new Block(allocate(CUT_BYTES * count), "shape");
  Tree.attach(tree, block);
  let at = block.address;
  let mostStretch = 1;
  for (const [vertex, corners] of fans) {
    const edges = new Map<number, Blade[]>();
    for (const corner of corners) for (const edge of [0, 1]) pushTo(edges, corner.ends[edge], { corner, edge });
    let stretch = 1;
    for (const [end, blades] of edges) {
      bisectWedges(blades, edgeOf(vertex, end));
      for (const { corner, edge } of blades) stretch = Math.max(stretch, length(corner.inward[edge]));
    }
    mostStretch = Math.max(mostStretch, stretch);
    for (const [end, blades] of edges) {
      const toEnd = scale(edgeOf(vertex, end), CUT_LENGTH * stretch);
      for (const { corner, edge } of blades)
        corner.inward[edge] = add(toEnd, keptInside(corner.inward[edge], toEnd, corners));
    }
    linkCuts(insets, vertex, at);
    for (const { face, inward } of corners) {
      heap.f64.set([...inward[0], ...inward[1], face], at >>> 3);
      at += CUT_BYTES;
    }
  }
  return mostStretch;
}
