import type { Shape, Shell } from "@unclash/core";
import { add, cross, dot, length, scale, subtract, UnclashError, type Vec3 } from "@unclash/math";
import { checkPositive } from "@unclash/math/internal";
import { prepareMesh } from "@unclash/mesh";

/** In the shape's own frame. */
export interface MassProperties {
  mass: number;
  /** The centre of mass. */
  centre: Vec3;
  /** The inertia tensor about that centre: nine numbers, symmetric. */
  inertia: number[];
}

/** About the z axis, and about any axis across it through the centre of mass, for a unit of mass. */
function roundInertia({ kind, bounds }: Shape): [along: number, across: number] {
  const [radius, , top] = bounds.max;
  const squared = radius * radius;
  if (kind === "cylinder") return [squared / 2, squared / 4 + (top * top) / 3];
  if (kind === "cone") return [0.3 * squared, 0.15 * (squared + top * top)];
  // A sphere is a capsule with no middle.
  const half = top - radius;
  const caps = radius / (radius + 1.5 * half);
  return [
    squared * (0.4 * caps + 0.5 * (1 - caps)),
    caps * (0.4 * squared + half * half + 0.75 * half * radius) + (1 - caps) * (squared / 4 + (half * half) / 3),
  ];
}

function roundMass(shape: Shape): MassProperties {
  const mass = shape.shells[0]?.volume ?? 0;
  const [along, across] = roundInertia(shape);
  const centre: Vec3 = [0, 0, shape.kind === "cone" ? -shape.bounds.max[2] / 2 : 0];
  return { mass, centre, inertia: [mass * across, 0, 0, 0, mass * across, 0, 0, 0, mass * along] };
}

/** Sums over the tetrahedra from the middle of the bounds to each triangle, or over the triangles of a surface. */
function meshMass(shape: Shape): MassProperties {
  const { positions, indices, sides, shells } = prepareMesh(shape.toMesh());
  const isSolid = shells.some(({ kind }: Shell): boolean => kind === "solid");
  const cornerCount = isSolid ? 4 : 3;
  // A flat primitive has triangles on both of its sides.
  const layers = shape.kind === "mesh" ? 1 : 2;
  const origin = scale(add(shape.bounds.min, shape.bounds.max), 0.5);
  const corner = (at: number): Vec3 => subtract(positions.subarray(3 * indices[at], 3 * indices[at] + 3), origin);
  let mass = 0;
  let moment: Vec3 = [0, 0, 0];
  const products: number[] = new Array(9).fill(0);
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [corner(at), corner(at + 1), corner(at + 2)];
    const normal = cross(subtract(b, a), subtract(c, a));
    const weight = isSolid ? (sides[at / 3] * dot(a, normal)) / 6 : length(normal) / (2 * layers);
    const sum = add(add(a, b), c);
    mass += weight;
    moment = add(moment, scale(sum, weight / cornerCount));
    for (let k = 0; k < 9; k++) {
      const i = k % 3;
      const j = (k - i) / 3;
      const terms = a[i] * a[j] + b[i] * b[j] + c[i] * c[j] + sum[i] * sum[j];
      products[k] += (weight * terms) / (cornerCount * (cornerCount + 1));
    }
  }
  const offset = scale(moment, 1 / mass);
  const spread = products.map((sum: number, k: number): number => sum - mass * (offset[k % 3] * offset[(k / 3) | 0]));
  const trace = spread[0] + spread[4] + spread[8];
  const inertia = spread.map((entry: number, k: number): number => (k % 4 === 0 ? trace : 0) - entry);
  return { mass, centre: add(origin, offset), inertia };
}

const atUnitDensity = /* @__PURE__ */ new WeakMap<Shape, MassProperties>();

/** The shape's connected parts. Anything but a living shape is refused. */
export function shellsOf(shape: Shape): readonly Readonly<Shell>[] {
  if (!Array.isArray(shape?.shells)) {
    throw new UnclashError("invalid-shape", "expected a shape; make one with createShape, createSphere or their like");
  }
  return shape.shells;
}

/**
 * The mass of a shape of even density, and how it is spread. A shape with no solid part is a thin sheet, whose density
 * is per unit of area. Where solid shells overlap, the shared part counts once for each.
 */
export function massProperties(shape: Shape, density: number = 1): MassProperties {
  shellsOf(shape);
  checkPositive("density", density);
  const unit = atUnitDensity.get(shape) ?? (shape.triangleCount > 0 ? meshMass(shape) : roundMass(shape));
  if (!(unit.mass > 0)) throw new UnclashError("invalid-shape", "this shape has no volume and no area, so no mass");
  atUnitDensity.set(shape, unit);
  const inertia = unit.inertia.map((entry: number): number => entry * density);
  return { mass: unit.mass * density, centre: [...unit.centre], inertia };
}
