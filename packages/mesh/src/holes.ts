import { cross, dot, length, scale, subtract, type Vec3 } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";
import { capLoop } from "./cap.js";
import { isSliver } from "./cells.js";
import { endOf, linkEdges, triangleOf } from "./edges.js";
import { measureExtent } from "./extent.js";
import { Patches } from "./patches.js";
import { prepareMesh } from "./prepare.js";
import type { Mesh, MeshInput, PreparedMesh } from "./types.js";

/** Open edges that leave a vertex within this angle of each other are the two sides of a crack. */
const CRACK_ANGLE = 1e-3;
/** Where more open edges than this meet, no crack is looked for. It is then capped as any hole is. */
const MAX_CRACK_EDGES = 32;

export interface ClosedMesh extends Mesh {
  /** How many holes and cracks were closed. */
  holeCount: number;
}

/** Open edges. For each vertex, its neighbours: true if the edge runs to the neighbour, false if from it. */
type Rim = Map<number, Map<number, boolean>>;

/** The corners of new triangles, and for each hole, where in `corners` one of its triangles starts. */
interface Filling {
  corners: number[];
  holes: number[];
}

/**
 * Welds a mesh as `prepareMesh` does, seals its cracks and caps its holes. The caller's triangles keep their numbers, and
 * new ones follow them. A shell that would still enclose nothing gets none. The input is neither changed nor kept.
 */
export function closeHoles(input: MeshInput): ClosedMesh {
  let mesh = prepareMesh(input);
  const given = mesh.indices.length;
  const { unit } = measureExtent(mesh.positions);
  const holes: number[] = [];
  for (const fill of [sealCracks, capHoles]) {
    const filling: Filling = { corners: [], holes: [] };
    if (mesh.openEdges.some(Boolean)) fill(filling, mesh, unit);
    if (filling.corners.length === 0) continue;
    const start = mesh.indices.length;
    for (const at of filling.holes) holes.push(start + at);
    const indices = new Uint32Array(start + filling.corners.length);
    indices.set(mesh.indices);
    indices.set(filling.corners, start);
    mesh = prepareMesh({ positions: mesh.positions, indices });
  }
  const { positions, indices, shells, shellOf } = mesh;
  // A surface has no volume, so it is a sliver too.
  const isKept = (at: number): boolean => at < given || !isSliver(shells[shellOf[triangleOf(at)]]);
  return {
    positions,
    indices: indices.filter((_: number, at: number): boolean => isKept(at)),
    holeCount: holes.filter(isKept).length,
  };
}

function pointOf({ positions }: Mesh, vertex: number, unit: number): Vec3 {
  return scale(pointAt(positions, vertex), unit);
}

/** Adds an edge, or removes it if it is there. Returns whether it was there. */
function toggle(rim: Rim, from: number, to: number): boolean {
  let wasThere = false;
  for (const vertex of [from, to]) {
    const neighbours = rim.get(vertex) ?? new Map<number, boolean>();
    rim.set(vertex, neighbours);
    wasThere = neighbours.delete(from + to - vertex);
    if (!wasThere) neighbours.set(from + to - vertex, vertex === from);
  }
  return wasThere;
}

function forOpenUses({ indices, openEdges }: PreparedMesh, visit: (triangle: number, ends: number[]) => void): void {
  for (let use = 0; use < indices.length; use++) {
    if ((openEdges[triangleOf(use)] >> (use % 3)) & 1) visit(triangleOf(use), [indices[use], indices[endOf(use)]]);
  }
}

/** Zips each crack from one end with triangles of next to no area. Its two sides may be of different shells. */
function sealCracks({ corners, holes }: Filling, mesh: PreparedMesh, unit: number): void {
  const rim: Rim = new Map();
  forOpenUses(mesh, (_: number, [from, to]: number[]): void => void toggle(rim, from, to));
  const pending = [...rim.keys()];
  for (const vertex of pending) {
    const neighbours = rim.get(vertex);
    if (!neighbours || neighbours.size > MAX_CRACK_EDGES) continue;
    const ends = [...neighbours.keys()];
    const origin = pointOf(mesh, vertex, unit);
    const edges = ends.map((end: number): Vec3 => subtract(pointOf(mesh, end, unit), origin));
    ends.forEach((a: number, i: number): void => {
      ends.forEach((b: number, j: number): void => {
        if (j >= i || !neighbours.has(a) || !neighbours.has(b)) return;
        if (length(cross(edges[i], edges[j])) >= CRACK_ANGLE * dot(edges[i], edges[j])) return;
        toggle(rim, vertex, a);
        toggle(rim, vertex, b);
        if (toggle(rim, a, b)) holes.push(corners.length);
        corners.push(vertex, a, b);
        pending.push(a, b);
      });
    });
  }
}

function capHoles({ corners, holes }: Filling, mesh: PreparedMesh, unit: number): void {
  const ring = linkEdges(mesh.indices, mesh.positions.length / 3);
  const { patchOf, turns, measures, oneSided } = new Patches(mesh, ring, unit);
  const rims = new Map<number, Rim>();
  forOpenUses(mesh, (triangle: number, [from, to]: number[]): void => {
    if (oneSided.has(patchOf[triangle])) return;
    const shell = mesh.shellOf[triangle];
    const { normal, area, agreement } = measures[patchOf[triangle]];
    // A flat sheet: all of the shell faces one way.
    if (length(normal) >= (1 - 1e-9) * Math.max(area, mesh.shells[shell].area * unit * unit)) return;
    const rim = rims.get(shell) ?? new Map();
    rims.set(shell, rim);
    // The rim runs against the way that most of the patch is wound, so that caps are wound as the patch is.
    if (turns[triangle] * (agreement || 1) > 0) toggle(rim, to, from);
    else toggle(rim, from, to);
  });
  for (const rim of rims.values()) {
    for (const loop of loopsOf(rim)) {
      holes.push(corners.length);
      const points = loop.map((vertex: number): Vec3 => pointOf(mesh, vertex, unit));
      capLoop(corners, loop, points);
    }
  }
}

/** Uses up a rim, as loops that pass no vertex twice. Holes that touch at a vertex so come apart. */
function* loopsOf(rim: Rim): Generator<number[]> {
  for (const start of rim.keys()) {
    const path = [start];
    const places = new Map([[start, 0]]);
    for (let at = start; rim.get(at)?.size; ) {
      // An edge is followed backward only where a junction leaves no other.
      let next = at;
      for (const [neighbour, isForward] of rim.get(at) ?? []) {
        next = neighbour;
        if (isForward) break;
      }
      toggle(rim, at, next);
      const place = places.get(next);
      if (place !== undefined) {
        const loop = path.splice(place);
        for (const vertex of loop) places.delete(vertex);
        yield loop;
      }
      places.set(next, path.push(next) - 1);
      at = next;
    }
  }
}
