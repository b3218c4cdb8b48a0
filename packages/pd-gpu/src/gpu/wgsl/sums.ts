/** The ray against the Minkowski sum of two triangles. */
export const SUMS: string = /* wgsl */ `
// The places of A's centre at which two triangles meet are an intersection of slabs. This is the ray's way through
// the slabs seen so far, in distances from where it is now.
struct Passage {
  // The triangles, along B's axes and each about its own body's centre.
  a: mat3x3f,
  b: mat3x3f,
  centre: vec3f,
  // How the sum moves when both faces sink into their solids.
  sunk: vec3f,
  // Whether the ray is within the tolerance of the sum now.
  touches: bool,
  exit: f32,
  // The stretch that is surely overlap: more than the tolerance inside the sum of the sunk faces.
  sureEntry: f32,
  sureExit: f32,
  // The same for the faces where they are.
  innerEntry: f32,
  innerExit: f32,
}

struct Jump {
  length: f32,
  // Whether the faces truly cross on the way. If they are only flush, the sum of their pieces is not to be trusted.
  piercing: bool,
}

fn smallest(v: vec3f) -> f32 { return min(v.x, min(v.y, v.z)); }
fn largest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }

// All six corners are projected, so the slab holds the sum however badly its normal was rounded.
fn clipToSlab(passage: ptr<function, Passage>, across: vec3f) {
  let unit = unitOrZero(across);
  if (all(unit == vec3f())) { return; }
  let normal = select(unit, -unit, dot(unit, ray.direction) < 0.0);
  let perLength = 1.0 / max(dot(normal, ray.direction), 1e-12);

  let a = normal * (*passage).a;
  let b = normal * (*passage).b;
  let here = dot(normal, (*passage).centre);
  let behind = smallest(b) - largest(a) - here;
  let ahead = largest(b) - smallest(a) - here;
  let sunk = dot(normal, (*passage).sunk);

  (*passage).touches &= behind <= scene.tolerance && ahead >= -scene.tolerance;
  (*passage).exit = min((*passage).exit, ahead * perLength);
  (*passage).sureEntry = max((*passage).sureEntry, (behind + sunk + scene.tolerance) * perLength);
  (*passage).sureExit = min((*passage).sureExit, (ahead + sunk - scene.tolerance) * perLength);
  (*passage).innerEntry = max((*passage).innerEntry, (behind + scene.tolerance) * perLength);
  (*passage).innerExit = min((*passage).innerExit, (ahead - scene.tolerance) * perLength);
}

// A sum holds the ray when the ray is in it, or is on its boundary and heads in. The second case carries the ray
// over the seam between two sums, where triangles only touch although the bodies overlap.
fn holds(passage: ptr<function, Passage>) -> bool {
  return (*passage).touches && (*passage).sureEntry < (*passage).sureExit;
}

fn edgesOf(corners: mat3x3f) -> mat3x3f {
  return mat3x3f(corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]);
}

// How far the ray can jump because of two faces: 0 unless their sum holds it.
fn jumpThroughSum(faceOfA: Face, faceOfB: Face) -> Jump {
  // Directions come from A's corners before they are scaled, which could make them vanish.
  let turned = scene.rotation * faceOfA.corners;
  let normalOfA = normalOf(turned);
  let normalOfB = normalOf(faceOfB.corners);
  let sunk = sinking(normalOfB, faceOfB.side) - sinking(normalOfA, faceOfA.side);
  var passage = Passage(scene.scale * turned, faceOfB.corners, centreOfA(), sunk, true, FAR, 0.0, FAR, 0.0, FAR);

  clipToSlab(&passage, normalOfA);
  clipToSlab(&passage, normalOfB);
  var edgesOfA = edgesOf(turned);
  var edgesOfB = edgesOf(faceOfB.corners);
  for (var i = 0; i < 3 && holds(&passage); i++) {
    clipToSlab(&passage, cross(edgesOfA[i], edgesOfB[0]));
    clipToSlab(&passage, cross(edgesOfA[i], edgesOfB[1]));
    clipToSlab(&passage, cross(edgesOfA[i], edgesOfB[2]));
    // Those 11 slabs are the whole sum, but for parallel faces they all coincide. These two bound it in the plane.
    clipToSlab(&passage, cross(edgesOfA[i], normalOfA));
    clipToSlab(&passage, cross(edgesOfB[i], normalOfB));
  }
  if (!holds(&passage)) { return Jump(); }
  // A ray that slides along flush faces is on the sum's boundary all the way, so only its sure exit means anything.
  return Jump(max(max(passage.exit, passage.sureExit), scene.tolerance), passage.innerEntry < passage.innerExit);
}
`;
