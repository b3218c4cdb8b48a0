// Volumes inside the solid, near a piece. A convex region that holds an inner point and meets no face is all inside.

import type { Volume, VolumeKind } from "@unclash/bv";
import {
  type Axes,
  boxAround,
  extremePoints,
  formOf,
  furthestFrom,
  meanOf,
  moveVolume,
  type Plane,
  Polytope,
  principalAxes,
  supportOf,
  volumeFitter,
} from "@unclash/bv/internal";
import { add, cross, dot, length, scale, subtract, type Vec3 } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";
import { leastBy } from "./decompose.js";
import type { Candidate, Fitter } from "./leaves.js";
import { type Piece, pointsOf } from "./piece.js";
import { between, type Sequence } from "./random.js";

interface Region {
  readonly walls: readonly Plane[];
  readonly corners: Float64Array;
}

const SEEDS = 20;
const HULL_CORNERS = 96;

/** A point in the solid that is deep, and near the piece's middle. For thin walls, it looks just behind the faces. */
function findSeed({ part, chunks, extremes }: Piece, size: number, random: Sequence): Vec3 | undefined {
  const middle = meanOf(extremes);
  const worth = (point: Vec3): number => part.field.depthAt(point) / (1 + (3 * length(subtract(point, middle))) / size);
  const chord = (): Vec3 => between(random.pointOf(extremes), random.pointOf(extremes), 0.5);
  let seeds = [middle, ...Array.from({ length: SEEDS }, (): Vec3 => between(chord(), chord(), random.next()))];
  for (let step = size / 30; ; step /= 8) {
    const best = leastBy(seeds, (point: Vec3): number => -worth(point));
    if (worth(best) > 8 * part.padding) return best;
    if (step < part.padding) return undefined;
    seeds = Array.from({ length: SEEDS }, (_: unknown, k: number): Vec3 => {
      const { points, triangles } = chunks[random.below(chunks.length)];
      if (triangles.length === 0) return middle;
      const at = 4 * random.below(triangles.length / 4);
      const [a, b, c] = [0, 1, 2].map((corner: number): Vec3 => pointAt(points, triangles[at + corner]));
      const normal = cross(subtract(b, a), subtract(c, a));
      return add(
        between(between(a, b, 0.5), c, 1 / 3),
        scale(normal, (k % 2 ? step : -step) / (length(normal) + 1e-100)),
      );
    });
  }
}

/** `proportions` are along `axes`, as is the box around the piece that the region stays in. */
function carve({ part, extremes }: Piece, seed: Vec3, axes: Axes, proportions: Vec3): Region | undefined {
  const box = boxAround([...extremes, ...seed], axes);
  const half = box.half.map((side: number): number => side + 1e-3 * length(box.half)) as Vec3;
  const sides = axes.flatMap((axis: Vec3, k: number): Plane[] =>
    [axis, scale(axis, -1)].map((normal: Vec3): Plane => ({ normal, offset: dot(normal, box.centre) + half[k] })),
  );
  const least = 0.02 * length(proportions) + part.padding;
  const walls = part.field.carve(seed, axes, add(proportions, [least, least, least]), sides, part.padding);
  if (walls.length === 0) return undefined;
  let polytope = Polytope.box(box.centre, axes, half);
  for (const { normal, offset } of walls.slice(sides.length)) polytope = polytope.clip(normal, offset);
  return { walls, corners: Float64Array.from(polytope.corners.flat()) };
}

/** The volume, shrunk about its centre until it is behind all walls. Undefined if that centre is not. */
function shrinkInto(volume: Volume, walls: readonly Plane[]): Volume | undefined {
  const { centre } = formOf(volume);
  let factor = 1;
  for (const { normal, offset } of walls) {
    const start = dot(normal, centre);
    factor = Math.min(factor, (offset - start) / Math.max(1e-300, supportOf(volume, normal) - start));
  }
  return factor > 1e-3 ? moveVolume(volume, scale(centre, 1 - factor), factor) : undefined;
}

function volumesInside(piece: Piece, kinds: readonly VolumeKind[], random: Sequence): Volume[] {
  const { part, extremes } = piece;
  const axes = principalAxes(extremes);
  const { half } = boxAround(extremes, axes);
  const seed = findSeed(piece, length(half) + part.padding, random);
  if (!seed) return [];
  const first = carve(piece, seed, axes, half);
  // The middle of a first region is a better seed, and is inside as well.
  const second = first && carve(piece, meanOf(first.corners), axes, half);
  const hullOf = ({ corners }: Region): Volume => ({ kind: "hull", points: extremePoints(corners, HULL_CORNERS) });
  const regions = [first, second].filter((region): region is Region => region !== undefined);
  const region: Region | undefined = leastBy(regions, (own: Region): number => furthestFrom(hullOf(own), extremes));
  const fit = region && volumeFitter(region.corners);
  const middles = [seed, formOf(volumeFitter(extremes)("sphere")).centre, region ? meanOf(region.corners) : seed];
  const centre = leastBy(middles, (point: Vec3): number => -part.field.depthAt(point));
  const radius = part.field.depthAt(centre) * (1 - 1e-6) - 2 * part.padding;
  return kinds.map((kind: VolumeKind): Volume => {
    if (kind === "sphere") return { kind, centre, radius };
    const fitted = region && (kind === "hull" ? hullOf(region) : shrinkInto(fit(kind), region.walls));
    // Every kind's fit to a cube stays within three times its half side of the centre.
    const cube = Polytope.box(centre, axes, scale([1, 1, 1], radius / 3.1));
    return fitted ?? volumeFitter(cube.corners.flat())(kind);
  });
}

export function innerFitter(kinds: readonly VolumeKind[], random: Sequence): Fitter {
  return {
    candidates: (piece: Piece): Candidate[] =>
      volumesInside(piece, kinds, random).map(
        (volume: Volume): Candidate => ({ volume, estimate: furthestFrom(volume, piece.extremes) }),
      ),
    // The distance from a convex volume is convex, so over a piece it is greatest at one of its points.
    prove({ part, chunks }: Piece, volume: Volume, _: number, hopeless: number): number {
      const shortfall = furthestFrom(volume, pointsOf(chunks), hopeless) + part.padding;
      return shortfall <= hopeless ? shortfall : Infinity;
    },
  };
}
