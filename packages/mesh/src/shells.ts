import { type Edges, triangleOf } from "./edges.js";
import { resolveJunctions } from "./junctions.js";
import { type Measures, Patches } from "./patches.js";
import type { Mesh, PreparedMesh, Shell } from "./types.js";
import { findWindings, type Winding } from "./windings.js";

export interface Shells extends Pick<PreparedMesh, "sides" | "openEdges" | "shellOf" | "shells"> {
  /** For each shell: how the caller wound it. */
  windings: Winding[];
}

/** Splits a welded mesh into surfaces and closed shells, and takes each closed one for a solid. */
export function findShells(mesh: Mesh, edges: Edges, unit: number): Shells {
  const patches = new Patches(mesh, edges.ring, unit);
  const knots = resolveJunctions(mesh, edges.junctions, patches, unit);
  patches.groupMeasures().forEach((total: Measures, patch: number): void => {
    if (!hasVolume(total)) patches.isSurface[patch] = true;
  });
  const open = joinSurfaces(edges, patches);
  const totals = patches.groupMeasures();
  const windingOf = findWindings(totals, knots, patches);
  const hosts = hostCollapsed(mesh, edges.ring, patches);

  const shells: Shell[] = [];
  const windings: Winding[] = [];
  const shellOfPatch = new Uint32Array(totals.length);
  const sideOfPatch = new Int8Array(totals.length);
  for (let patch = 0; patch < totals.length; patch++) {
    const group = patches.groupOf(patch);
    const { area, volume } = totals[group];
    const outward = patches.isSurface[group] ? 0 : Math.sign(volume);
    sideOfPatch[patch] = outward * patches.signOf(patch);
    shellOfPatch[patch] = group === patch ? shells.length : shellOfPatch[group];
    if (group !== patch || hosts.has(patch)) continue;
    windings.push(windingOf[group]);
    shells.push({
      kind: outward === 0 ? "surface" : "solid",
      triangleCount: 0,
      openEdgeCount: 0,
      area: area / unit ** 2,
      volume: Math.abs(outward * volume) / unit ** 3,
    });
  }
  for (const [patch, host] of hosts) shellOfPatch[patch] = shellOfPatch[host];
  patches.measures.forEach(({ triangleCount }: Measures, patch: number): void => {
    shells[shellOfPatch[patch]].triangleCount += triangleCount;
  });

  const { patchOf, turns } = patches;
  const shellOf = new Uint32Array(turns.length);
  const sides = new Int8Array(turns.length);
  for (let triangle = 0; triangle < turns.length; triangle++) {
    shellOf[triangle] = shellOfPatch[patchOf[triangle]];
    sides[triangle] = sideOfPatch[patchOf[triangle]] * turns[triangle];
  }
  const openEdges = new Uint8Array(turns.length);
  const markOpen = (use: number): void => {
    openEdges[triangleOf(use)] |= 1 << (use % 3);
  };
  for (const use of edges.lone) {
    markOpen(use);
    shells[shellOf[triangleOf(use)]].openEdgeCount++;
  }
  for (const uses of open) {
    uses.forEach(markOpen);
    shells[shellOf[triangleOf(uses[0])]].openEdgeCount++;
  }
  return { sides, openEdges, shellOf, shells, windings };
}

/** Whether a volume is more than the rounding of the coordinates and of the sum could have made. */
function hasVolume({ volume, area, origin, reach, triangleCount }: Measures): boolean {
  const magnitude = Math.abs(origin[0]) + Math.abs(origin[1]) + Math.abs(origin[2]);
  return Math.abs(volume) > Number.EPSILON * area * (magnitude + (reach + Math.sqrt(area)) * Math.sqrt(triangleCount));
}

/** Joins the surfaces that meet at a junction. Returns their uses of each junction where those are odd in number. */
function joinSurfaces({ junctions }: Edges, patches: Patches): number[][] {
  const open: number[][] = [];
  for (const junction of junctions) {
    const uses = junction.filter((use: number): boolean => patches.isSurface[patches.groupAt(use)]);
    for (const use of uses) patches.join(patches.groupAt(uses[0]), patches.groupAt(use), 1);
    if (uses.length % 2 === 1) open.push(uses);
  }
  return open;
}

/**
 * A triangle with a repeated vertex has no edges, so it is a patch alone. Maps each such patch to one that shares a
 * vertex with it, whose shell it is counted in.
 */
function hostCollapsed({ positions, indices }: Mesh, ring: Int32Array, { patchOf }: Patches): Map<number, number> {
  const hosts = new Map<number, number>();
  if (!ring.includes(-1)) return hosts;
  const patchAt = new Int32Array(positions.length / 3).fill(-1);
  for (let use = 0; use < ring.length; use++) if (ring[use] >= 0) patchAt[indices[use]] = patchOf[triangleOf(use)];
  for (let use = 0; use < ring.length; use++) {
    if (ring[use] < 0 && patchAt[indices[use]] >= 0) hosts.set(patchOf[triangleOf(use)], patchAt[indices[use]]);
  }
  return hosts;
}
