/** The ray against the Minkowski sum of two convex sets of points, as `packPieces` lays them out. */
export const PIECES: string = /* wgsl */ `
const MAX_PIVOTS = 20u;
// Looking at this many points costs about a step.
const POINTS_PER_STEP = 16u;

// A set of points is named by its first row, whose last lane holds their number.
fn pointCount(body: bool, first: u32) -> u32 {
  return u32(floatsOf(body, first).w);
}

fn supportOf(body: bool, first: u32, along: vec3f) -> vec3f {
  var furthest = vec4f(0.0, 0.0, 0.0, -FAR);
  let end = first + pointCount(body, first);
  for (var row = first; row < end; row++) {
    let point = floatsOf(body, row).xyz;
    let reach = dot(point, along);
    furthest = select(furthest, vec4f(point, reach), reach > furthest.w);
  }
  return furthest.xyz;
}

// Bounds on how far the ray goes until it leaves the hull of a sum and the ray's own point. Both hold however early
// the search for them stops.
struct ExitBounds {
  inside: f32,
  outside: f32,
}

// The simplex method: a triangle that the ray passes through climbs, one corner at a time, to the facet at which the
// ray leaves. The sum is never built. Coordinates are in tolerances, about the ray's point, with z along the ray.
fn exitOfSum(pointsOfA: u32, pointsOfB: u32) -> ExitBounds {
  let view = axesAlong(ray.direction);
  let centre = centreOfA();
  let stepsPerPivot = 1u + (pointCount(A, pointsOfA) + pointCount(B, pointsOfB)) / POINTS_PER_STEP;
  // Counter-clockwise, and at first so small that it stands for the ray's point.
  var p = vec3f(0.25, 0.02, 0.0);
  var q = vec3f(-0.14, 0.21, 0.0);
  var r = vec3f(-0.11, -0.23, 0.0);
  var bounds = ExitBounds(0.0, FAR);
  for (var pivot = 0u; pivot < MAX_PIVOTS; pivot++) {
    ray.steps += stepsPerPivot;
    // A blend of the corners is in the hull whatever its weights, so it counts if it is on the ray.
    let weights = max(vec3f(cross(q, r).z, cross(r, p).z, cross(p, q).z), vec3f(1e-20));
    let blend = mat3x3f(p, q, r) * (weights / (weights.x + weights.y + weights.z));
    if (dot(blend.xy, blend.xy) > 1.0) { break; }
    bounds.inside = max(bounds.inside, blend.z * scene.tolerance);

    let normal = unitOrZero(cross(p, q) + cross(q, r) + cross(r, p));
    if (normal.z <= 0.0) { break; }
    let along = view * normal;
    let ofA = scene.rotation * (scene.scale * supportOf(A, pointsOfA, -along * scene.rotation));
    let support = (supportOf(B, pointsOfB, along) - ofA - centre) * view / scene.tolerance;
    let reach = dot(normal, support);
    bounds.outside = min(bounds.outside, (max(reach, 0.0) + 1.0) * scene.tolerance / max(normal.z, 1e-20));
    if (reach <= dot(normal, blend) + 0.5) { break; }

    let left = vec3f(cross(support, p).z, cross(support, q).z, cross(support, r).z) >= vec3f();
    if (left.x && !left.y) {
      r = support;
    } else if (left.y && !left.z) {
      p = support;
    } else {
      q = support;
    }
  }
  return bounds;
}

fn pieceOf(body: bool, faceRow: u32) -> u32 {
  let face = faceRow - select(scene.b.firstFaceRow, scene.a.firstFaceRow, body == A);
  return rowOf(body, select(scene.b.hullRow, scene.a.hullRow, body == A) + 1u + face / 4u)[face % 4u];
}

// How far the ray can jump, given two faces whose sum holds it. That sum is part of the sum of their pieces.
fn jumpThroughPieces(faceRowOfA: u32, faceRowOfB: u32) -> f32 {
  let pieceOfA = pieceOf(A, faceRowOfA);
  let pieceOfB = pieceOf(B, faceRowOfB);
  if (pointCount(A, pieceOfA) + pointCount(B, pieceOfB) <= 6u) { return 0.0; }
  return exitOfSum(pieceOfA, pieceOfB).inside;
}

// The coarse stage. Past its last exit from the sums of the hulls, a ray meets no face again, so it is free.
@compute @workgroup_size(WORKGROUP_SIZE)
fn bound(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= work.rayCount) { return; }
  enterRay(id.x);
  if (scene.a.hullRow == 0u) { return; }
  let hullsOfA = rowOf(A, scene.a.hullRow);
  let hullsOfB = rowOf(B, scene.b.hullRow);
  var lastExit = 0.0;
  for (var pair = 0u; pair < 16u; pair++) {
    let hulls = vec2u(hullsOfA[pair / 4u], hullsOfB[pair % 4u]);
    if (all(hulls != vec2u())) { lastExit = max(lastExit, exitOfSum(hulls.x, hulls.y).outside); }
  }
  offerLength(lastExit + 16.0 * scene.tolerance);
}
`;
