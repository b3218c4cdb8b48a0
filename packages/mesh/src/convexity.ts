import { cross, dot, scale, subtract, type Vec3 } from "@unclash/math";
import { diagonalOf, pointAt } from "@unclash/math/internal";
import { endOf, linkEdges, triangleOf } from "./edges.js";
import type { PreparedMesh } from "./types.js";

/** How far a vertex may lie off its flat patch, as a share of the diagonal. */
const FLATNESS = 2e-12;
/** So many triangles are first tried against all vertices, which finds out most meshes before any edge is linked. */
const PROBES = 6;

interface Plane {
  /** Outward, of unit length; zero for a triangle without area. */
  normal: Vec3;
  centre: Vec3;
  area: number;
}

/** The mesh about the mean of its vertices, with a diagonal of 1. */
class Scaled {
  readonly mesh: PreparedMesh;
  readonly tolerance: number;
  readonly #mean: Vec3 = [0, 0, 0];
  readonly #shrink: number;

  constructor(mesh: PreparedMesh) {
    const { positions, min, max } = mesh;
    this.mesh = mesh;
    this.#shrink = 1 / diagonalOf({ min, max });
    this.tolerance = FLATNESS + 4 * Number.EPSILON * Math.max(...max, ...scale(min, -1)) * this.#shrink;
    for (let i = 0; i < positions.length; i++) this.#mean[i % 3] += positions[i] - min[i % 3];
    for (let k = 0; k < 3; k++) this.#mean[k] = min[k] + this.#mean[k] / (positions.length / 3);
  }

  vertex(index: number): Vec3 {
    const p = this.mesh.positions;
    return scale(subtract(pointAt(p, index), this.#mean), this.#shrink);
  }

  corner(use: number): Vec3 {
    return this.vertex(this.mesh.indices[use]);
  }

  plane(t: number): Plane {
    const [a, b, c] = [this.corner(3 * t), this.corner(3 * t + 1), this.corner(3 * t + 2)];
    const across = cross(subtract(b, a), subtract(c, a));
    const area = Math.sqrt(dot(across, across));
    const centre = (k: number): number => (a[k] + b[k] + c[k]) / 3;
    const normal = scale(across, area > 0 ? this.mesh.sides[t] / area : 0);
    return { normal, centre: [centre(0), centre(1), centre(2)], area };
  }
}

function heightOver({ normal, centre }: Plane, point: Vec3): number {
  return dot(normal, subtract(point, centre));
}

function probesPass(scaled: Scaled): boolean {
  const { positions, sides } = scaled.mesh;
  for (let k = 0; k < PROBES; k++) {
    const plane = scaled.plane(Math.floor(((k * 0.618) % 1) * sides.length));
    const slack = scaled.tolerance / plane.area;
    for (let i = 0; i < positions.length / 3; i++) if (heightOver(plane, scaled.vertex(i)) > slack) return false;
  }
  return true;
}

/**
 * Gathers triangles into patches that are flat within the tolerance, and checks that the patches' planes bend
 * outward wherever they meet. The planes get no tolerance, so slight dents cannot add up to a deep one.
 */
function patchesBendOutward(scaled: Scaled, ring: Int32Array): boolean {
  const { sides, indices } = scaled.mesh;
  const patchOf = new Int32Array(sides.length).fill(-1);
  const planes: Plane[] = [];
  const areas = Float64Array.from(sides, (_: number, t: number): number => scaled.plane(t).area);
  const mean = areas.reduce((sum: number, area: number): number => sum + area) / areas.length;
  const farCorner = (use: number): Vec3 => scaled.corner(endOf(endOf(use)));
  // Large triangles have the truest planes, so they go first.
  for (const least of [mean, 1e-3 * mean, Number.MIN_VALUE]) {
    for (let seed = 0; seed < sides.length; seed++) {
      if (patchOf[seed] >= 0 || areas[seed] < least) continue;
      const plane = scaled.plane(seed);
      if (heightOver(plane, [0, 0, 0]) >= -scaled.tolerance) return false;
      patchOf[seed] = planes.push(plane) - 1;
      const members = [seed];
      for (const t of members) {
        for (let use = 3 * t; use < 3 * t + 3; use++) {
          if (ring[use] < 0) continue;
          const beyond = triangleOf(ring[use]);
          const height = heightOver(plane, farCorner(ring[use]));
          if (height > scaled.tolerance) return false;
          if (patchOf[beyond] < 0 && height >= -scaled.tolerance)
            patchOf[members[members.push(beyond) - 1]] = patchOf[seed];
        }
      }
    }
  }
  for (let use = 0; use < indices.length; use++) {
    if (ring[use] < 0) continue;
    const here = patchOf[triangleOf(use)];
    const there = patchOf[triangleOf(ring[use])];
    if (here < 0 || there < 0 || heightOver(planes[here], planes[there].centre) > 0) return false;
  }
  return true;
}

/** Whether the triangles, seen from the mean, cover each direction once, whichever way they face. */
function wrapsOnce(scaled: Scaled): boolean {
  let angle = 0;
  for (let use = 0; use < scaled.mesh.indices.length; use += 3) {
    const [a, b, c] = [scaled.corner(use), scaled.corner(use + 1), scaled.corner(use + 2)];
    const [la, lb, lc] = [Math.sqrt(dot(a, a)), Math.sqrt(dot(b, b)), Math.sqrt(dot(c, c))];
    const volume = Math.abs(dot(a, cross(subtract(b, a), subtract(c, a))));
    angle += 2 * Math.atan2(volume, la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb);
  }
  return Math.abs(angle - 4 * Math.PI) < 1e-3;
}

/**
 * Whether a mesh is one closed solid that its hull can stand in for, to about 1e-11 of its diagonal or the rounding
 * of its coordinates. Takes linear time. When in doubt, as over a mesh of slivers, it says no.
 */
export function isConvex(mesh: PreparedMesh): boolean {
  if (mesh.shells.length !== 1 || mesh.shells[0].kind !== "solid") return false;
  const scaled = new Scaled(mesh);
  if (!probesPass(scaled)) return false;
  const ring = linkEdges(mesh.indices, mesh.positions.length / 3);
  const isPaired = (other: number, use: number): boolean =>
    other < 0 || (other !== use && ring[other] === use && mesh.sides[triangleOf(use)] !== 0);
  return ring.every(isPaired) && patchesBendOutward(scaled, ring) && wrapsOnce(scaled);
}
