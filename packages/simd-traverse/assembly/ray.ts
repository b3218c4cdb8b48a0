// The current ray, in tree coordinates. Exact signs come from its own origin. Lengths are measured from an anchor on it
// near the tree, in steps of `direction`, so that a far origin costs no precision.
import { Tree } from "@unclash/bvh-build/assembly/tree";
import { addProduct, addTripleProduct, clearSum, productError, signOfSum } from "@unclash/math/assembly/expansion";
import { DETERMINANT_ERROR, signOf } from "@unclash/math/assembly/predicates";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { nextCorner } from "@unclash/narrowphase/assembly/triangle";

export const origin = changetype<Vec3>(memory.data(24, 8));
/** From 1 to 4 long. */
export const direction = changetype<Vec3>(memory.data(24, 8));
export const anchor = changetype<Vec3>(memory.data(24, 8));
/** The steps from the origin to the anchor. */
export let lead: f64 = 0;

/** More than the rounding of the anchor, and of a float32 test of a box near it. @inline */
export function raySlack(tree: Tree): f64 {
  return 1e-5 * tree.radius + 8e-15 * tree.magnitude;
}

/** Coordinate `axis` of the ray's point whose coordinate `main` is `level`, however much of the origin cancels. */
function coordinateAt(axis: i32, main: i32, level: f64): f64 {
  const start = origin.component(axis);
  const rise = direction.component(axis);
  if (axis === main) return level;
  if (rise === 0) return start;
  const run = direction.component(main);
  const away = origin.component(main);
  const moment =
    start * run - away * rise + (productError(start, run, start * run) - productError(away, rise, away * rise));
  return (moment + level * rise) / run;
}

/** Call after writing `origin` and `direction`. Returns false if the ray passes the tree far off. */
export function setRay(tree: Tree): bool {
  const longest = direction.magnitude();
  const main = abs(direction.x) === longest ? 0 : abs(direction.y) === longest ? 1 : 2;
  const centre = tree.centre();
  const level = centre.component(main);
  const reach = 2 * (tree.radius + raySlack(tree));
  if (abs(level - origin.component(main)) <= reach) {
    lead = 0;
    anchor.copy(origin);
  } else {
    lead = (level - origin.component(main)) / direction.component(main);
    anchor.set(coordinateAt(0, main, level), coordinateAt(1, main, level), coordinateAt(2, main, level));
  }
  return lead >= 0 && anchor.distanceSquared(centre) <= 16 * reach * reach;
}

/** Coordinate `axis` of (to - from) x direction. */
export function sweepAlong(axis: i32, from: Vec3, to: Vec3): f64 {
  const u = nextCorner(axis);
  const v = nextCorner(u);
  return (
    (to.component(u) - from.component(u)) * direction.component(v) -
    (to.component(v) - from.component(v)) * direction.component(u)
  );
}

/** The exact sign of `sweepAlong`. */
export function signOfSweep(axis: i32, from: Vec3, to: Vec3): i32 {
  const u = nextCorner(axis);
  const v = nextCorner(u);
  clearSum();
  addProduct(to.component(u), direction.component(v));
  addProduct(-from.component(u), direction.component(v));
  addProduct(-to.component(v), direction.component(u));
  addProduct(from.component(v), direction.component(u));
  return signOfSum();
}

/** Adds (a x b) . direction to the exact sum. */
function addVolume(a: Vec3, b: Vec3): void {
  for (let axis = 0; axis < 3; axis++) {
    const u = nextCorner(axis);
    const v = nextCorner(u);
    addTripleProduct(a.component(u), b.component(v), direction.component(axis));
    addTripleProduct(-a.component(v), b.component(u), direction.component(axis));
  }
}

/** Which way an edge turns about the ray's line: the exact sign of ((from - origin) x (to - origin)) . direction. */
export function turnAboutRay(from: Vec3, to: Vec3): i32 {
  const ux = from.x - origin.x;
  const uy = from.y - origin.y;
  const uz = from.z - origin.z;
  const vx = to.x - from.x;
  const vy = to.y - from.y;
  const vz = to.z - from.z;
  const d = direction;
  const volume = (vy * d.z - vz * d.y) * ux + (vz * d.x - vx * d.z) * uy + (vx * d.y - vy * d.x) * uz;
  const termsX = (abs(vy * d.z) + abs(vz * d.y)) * abs(ux);
  const termsY = (abs(vz * d.x) + abs(vx * d.z)) * abs(uy);
  const termsZ = (abs(vx * d.y) + abs(vy * d.x)) * abs(uz);
  if (abs(volume) >= DETERMINANT_ERROR * (termsX + termsY + termsZ)) return signOf(volume);
  clearSum();
  addVolume(from, to);
  addVolume(to, origin);
  addVolume(origin, from);
  return signOfSum();
}
