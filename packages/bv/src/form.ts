// Every kind of volume in one form, so that what works on volumes needs no case for each.
import { add, dot, scale, subtract, unit, type Vec3, type Vec3Like } from "@unclash/math";
import { refuseArgument } from "@unclash/math/internal";
import { convexHull, cylinderMesh, type Mesh, sphereMesh } from "@unclash/mesh";
import { type Facet, facetsOf } from "./cloud.js";
import type { Dop } from "./dop.js";
import { type Axes, axesOf, boxAround, extentAlong, fromAxes, principalAxes, WORLD_AXES } from "./frame.js";
import { Polytope } from "./polytope.js";
import { checkVolume, type Volume } from "./volume.js";

/** A volume in a frame of its own, in which it fits the centred box that reaches `half` along each axis. */
export interface Form {
  readonly solid: "sphere" | "cylinder" | "box" | "polytope";
  readonly centre: Vec3;
  readonly axes: Axes;
  readonly half: Vec3;
  /** A polytope's or a box's, in that frame. */
  readonly corners: Float64Array;
}

/** The points p with normal . p <= offset. */
export interface Plane {
  readonly normal: Vec3;
  readonly offset: number;
}

// biome-ignore format: corners, then edges
const DOP_AXES: readonly Vec3[] = [
  [1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1],
  [1, 1, 0], [1, -1, 0], [1, 0, 1], [1, 0, -1], [0, 1, 1], [0, 1, -1],
];
const ROUND_SEGMENTS = 20;

const forms = /* @__PURE__ */ new WeakMap<Volume, Form>();
const planeLists = /* @__PURE__ */ new WeakMap<Form, Plane[]>();

/** About its centre. */
function dopCorners({ k, supports }: Dop): Vec3[] {
  const reach = (sign: number): number[] =>
    [0, 2, 4].map((at: number): number => (supports[at] + sign * supports[at + 1]) / 2);
  let polytope = Polytope.box(reach(-1), WORLD_AXES, reach(1));
  for (let at = 6; at < k; at++) {
    const axis = unit(DOP_AXES[(at >> 1) - 3 + (k === 18 ? 4 : 0)]);
    polytope = polytope.clip(scale(axis, at % 2 ? -1 : 1), supports[at]);
  }
  const { corners } = polytope;
  if (corners.length === 0 || Math.min(...reach(1)) < 0) {
    refuseArgument("the DOP's supports leave no point inside it");
  }
  return corners;
}

/** The points with these coordinates in the frame, outside it. */
function placePoints(points: ArrayLike<number>, centre: Vec3Like, [x, y, z]: Axes): Float64Array {
  const placed = new Float64Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    for (let k = 0; k < 3; k++) {
      placed[at + k] = centre[k] + (x[k] * points[at] + y[k] * points[at + 1] + z[k] * points[at + 2]);
    }
  }
  return placed;
}

/** `points` count from `origin` along `axes`. */
function polytopeForm(points: ArrayLike<number>, origin: Vec3Like, axes: Axes): Form {
  const { centre, half } = boxAround(points, WORLD_AXES);
  const corners = placePoints(points, scale(centre, -1), WORLD_AXES);
  return { solid: "polytope", centre: add(origin, fromAxes(axes, centre)), axes, half, corners };
}

function boxForm(centre: Vec3Like, axes: Axes, size: Vec3Like): Form {
  const half = scale(size, 0.5);
  const corners = Float64Array.from(Polytope.box([0, 0, 0], WORLD_AXES, half).corners.flat());
  return { solid: "box", centre: scale(centre, 1), axes, half, corners };
}

function roundForm(solid: "sphere" | "cylinder", centre: Vec3Like, axes: Axes, half: Vec3): Form {
  return { solid, centre: scale(centre, 1), axes, half, corners: new Float64Array(0) };
}

function makeForm(volume: Volume): Form {
  switch (volume.kind) {
    case "sphere":
      return roundForm("sphere", volume.centre, WORLD_AXES, scale([1, 1, 1], volume.radius));
    case "cylinder": {
      const { centre, rotation, radius, height } = volume;
      return roundForm("cylinder", centre, axesOf(rotation), [radius, radius, height / 2]);
    }
    case "aabb":
      return boxForm(scale(add(volume.min, volume.max), 0.5), WORLD_AXES, subtract(volume.max, volume.min));
    case "obb":
      return boxForm(volume.centre, axesOf(volume.rotation), volume.size);
    case "dop":
      return polytopeForm(dopCorners(volume).flat(), volume.centre, WORLD_AXES);
    case "prism": {
      const top = volume.height / 2;
      const points = volume.outline.flatMap(([x, y]: readonly number[]): number[] => [x, y, -top, x, y, top]);
      return polytopeForm(points, volume.centre, axesOf(volume.rotation));
    }
    case "hull": {
      const { centre, corners } = polytopeForm(volume.points, [0, 0, 0], WORLD_AXES);
      const axes = principalAxes(corners);
      const row = (k: number): Vec3 => [axes[0][k], axes[1][k], axes[2][k]];
      return polytopeForm(placePoints(corners, [0, 0, 0], [row(0), row(1), row(2)]), centre, axes);
    }
  }
}

/** Checks the volume when it first meets it. */
export function formOf(volume: Volume): Form {
  let form = forms.get(volume);
  if (!form) {
    checkVolume(volume);
    form = makeForm(volume);
    forms.set(volume, form);
  }
  return form;
}

/** The faces of a polytope or a box, in its frame. Each touches the corners, so the volume is behind them all. */
export function planesOf(form: Form): readonly Plane[] {
  let planes = planeLists.get(form);
  if (!planes) {
    const { corners, half } = form;
    const size = Math.max(...half, Number.MIN_VALUE);
    const { facets } = corners.length > 0 ? facetsOf(corners.map((x: number): number => x / size)) : { facets: [] };
    planes = [];
    for (const { normal } of facets as Facet[]) {
      if (planes.some((plane: Plane): boolean => dot(plane.normal, normal) > 1 - 1e-15)) continue;
      planes.push({ normal, offset: extentAlong(corners, normal)[1] });
    }
    planeLists.set(form, planes);
  }
  return planes;
}

/** How far the volume reaches along a unit vector. */
export function supportOf(volume: Volume, direction: Vec3Like): number {
  const { solid, centre, axes, half, corners } = formOf(volume);
  const local = axes.map((axis: Vec3): number => dot(axis, direction));
  const start = dot(centre, direction);
  if (solid === "sphere") return start + half[0];
  if (solid === "cylinder") return start + half[0] * Math.hypot(local[0], local[1]) + half[2] * Math.abs(local[2]);
  return start + extentAlong(corners, local)[1];
}

/** In the form's frame. A round one has its vertices on the surface, or `widening` times as far from its axis or centre. */
function localMesh({ solid, half, corners }: Form, segments: number, widening: number): Mesh {
  if (corners.length > 0) return convexHull(corners);
  const mesh = solid === "sphere" ? sphereMesh(1, segments) : cylinderMesh(1, 2, segments);
  const stretch = [half[0] * widening, half[1] * widening, solid === "sphere" ? half[2] * widening : half[2]];
  return {
    indices: mesh.indices,
    positions: mesh.positions.map((x: number, at: number): number => x * stretch[at % 3]),
  };
}

/** The volume's triangles, wound outward, for drawing. A sphere or a cylinder gets `segments` sides, inscribed. */
export function volumeMesh(volume: Volume, segments: number = 32): Mesh {
  const form = formOf(volume);
  const { positions, indices } = localMesh(form, segments, 1);
  return { positions: placePoints(positions, form.centre, form.axes), indices };
}

/**
 * Points whose hull holds the volume: its corners, or those of a polytope with an even number of `segments` around a
 * round one, which is wider by about (pi / segments)^2 of the radius at most: 3% by default.
 */
export function cornersAround(volume: Volume, segments: number = ROUND_SEGMENTS): Float64Array {
  const form = formOf(volume);
  const widening = Math.cos(Math.PI / segments) ** (form.solid === "sphere" ? -2 : -1);
  const corners = form.corners.length > 0 ? form.corners : localMesh(form, segments, widening).positions;
  return placePoints(corners, form.centre, form.axes);
}
