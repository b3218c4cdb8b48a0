// What lies inside a convex body without reaching its surface. All of these replace the narrow phase's pair.
import { TRANSFORM_BYTES, Transform } from "@unclash/math/assembly/transform";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { BARE_BODY_BYTES, Body, bodyAt, CAPSULE, CONE } from "@unclash/narrowphase/assembly/convex-body";
import { between, placePair, ROUNDING, UNMOVED } from "@unclash/narrowphase/assembly/convex-pair";
import { signedDistance } from "@unclash/narrowphase/assembly/convex-point";
import { bodiesIntersect } from "@unclash/narrowphase/assembly/gjk";

/** A quarter circle that is halved this often is within 1e-10 radii of its chords. */
const MAX_HALVINGS = 16;

const pointBody = changetype<Body>(memory.data(BARE_BODY_BYTES, 16));
const innerToOuter = changetype<Transform>(memory.data(TRANSFORM_BYTES, 8));
const point = changetype<Vec3>(memory.data(24, 8));
const spoke = changetype<Vec3>(memory.data(24, 8));
let outer = bodyAt(0);
let rounding: f64 = 0;

/** What rounding may do to a point of the body, in its own frame. @inline */
export function roundingOf(body: Body): f64 {
  return 4 * ROUNDING * body.reach + f64.EPSILON * body.offset;
}

/** Whether a point, in the body's frame, is in it or on it, to within rounding. */
export function touchesPoint(body: Body, local: Vec3): bool {
  if (body.kind <= CONE) return signedDistance(spoke, body, local) <= roundingOf(body);
  pointBody.setPoint(local);
  placePair(pointBody, UNMOVED, body, UNMOVED);
  return bodiesIntersect(between);
}

/** Whether a point, in the body's frame, is inside it by more than a few times `slack`. Overwrites the point. */
export function holdsPoint(body: Body, local: Vec3, slack: f64): bool {
  if (body.kind <= CONE) return signedDistance(spoke, body, local) < -slack;
  if (!(body.inner > slack)) return false;
  // Pushed away from the middle, a point on the surface leaves the body. That spares a search for its depth.
  spoke.setDifference(local, body.origin());
  spoke.setDifference(spoke, body.middle());
  local.setStep(local, spoke, (2 * slack) / body.inner);
  return touchesPoint(body, local);
}

function holds(x: f64, y: f64, z: f64): bool {
  point.set(x, y, z);
  innerToOuter.apply(point, point);
  return holdsPoint(outer, point, rounding);
}

/** For an arc about the z axis between two unit vectors, whose ends are inside. Its tangents enclose it. */
function holdsArc(radius: f64, z: f64, x0: f64, y0: f64, x1: f64, y1: f64, halvings: i32): bool {
  const x = x0 + x1;
  const y = y0 + y1;
  const squared = x * x + y * y;
  if (holds((2 * radius * x) / squared, (2 * radius * y) / squared, z)) return true;
  const middleX = x / sqrt(squared);
  const middleY = y / sqrt(squared);
  return (
    halvings < MAX_HALVINGS &&
    holds(radius * middleX, radius * middleY, z) &&
    holdsArc(radius, z, x0, y0, middleX, middleY, halvings + 1) &&
    holdsArc(radius, z, middleX, middleY, x1, y1, halvings + 1)
  );
}

function holdsRim(radius: f64, z: f64): bool {
  if (!(holds(radius, 0, z) && holds(-radius, 0, z) && holds(0, radius, z) && holds(0, -radius, z))) return false;
  for (let quarter = 0; quarter < 4; quarter++) {
    if (!holdsArc(radius, z, quarter & 1 ? -1 : 1, 0, 0, quarter & 2 ? -1 : 1, 0)) return false;
  }
  return true;
}

function holdsBall(radius: f64, z: f64): bool {
  point.set(0, 0, z);
  innerToOuter.apply(point, point);
  return signedDistance(spoke, outer, point) < -radius * innerToOuter.scale - rounding;
}

/** Whether `inner` lies in `body` and nowhere reaches its surface. The two must intersect. */
export function holdsBody(body: Body, pose: Transform, inner: Body, innerPose: Transform): bool {
  if (inner.outer * innerPose.scale > 2 * body.outer * pose.scale) return false;
  outer = body;
  innerToOuter.setRelative(innerPose, pose);
  rounding = roundingOf(body) + roundingOf(inner) * innerToOuter.scale;
  const half = inner.halfZ;
  if (inner.kind <= CAPSULE) return holdsBall(inner.margin, half) && holdsBall(inner.margin, -half);
  if (inner.kind === CONE) return holds(0, 0, half) && holdsRim(inner.halfX, -half);
  if (inner.kind < CONE) return holdsRim(inner.halfX, half) && holdsRim(inner.halfX, -half);
  for (let index = 0; index < inner.vertexCount; index++) {
    point.setSum(inner.origin(), inner.vertex(index));
    if (!holds(point.x, point.y, point.z)) return false;
  }
  return true;
}
