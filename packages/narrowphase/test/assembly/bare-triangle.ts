// Uses GJK and EPA as another package's kernel would: between a body and a triangle in scratch memory.
import { transformAt } from "@unclash/math/assembly/transform";
import { vec3At } from "@unclash/math/assembly/vec3";
import { BARE_BODY_BYTES, Body, bodyAt } from "@unclash/narrowphase/assembly/convex-body";
import { between, pair, placePair, UNMOVED } from "@unclash/narrowphase/assembly/convex-pair";
import { depth, searchDepth } from "@unclash/narrowphase/assembly/epa";
import { faceAt, faces } from "@unclash/narrowphase/assembly/epa-polytope";

const triangle = changetype<Body>(memory.data(BARE_BODY_BYTES, 16));

/** Returns the upper bound on the depth, or -1 for bodies that are apart. */
export function depthIntoTriangle(body: usize, pose: usize, corners: usize, share: f64): f64 {
  triangle.setTriangle(vec3At(corners), vec3At(corners + 24), vec3At(corners + 48));
  placePair(bodyAt(body), transformAt(pose), triangle, UNMOVED);
  return searchDepth(between, share) ? depth.upper * pair.unit : -1;
}

/** How far EPA's polytope reaches from the origin along a unit vector. */
export function polytopeReach(x: f64, y: f64, z: f64): f64 {
  let reach: f64 = Infinity;
  for (let k: u32 = 0; k < faces.length; k++) {
    const face = faceAt(k);
    const slope = face.x * x + face.y * y + face.z * z;
    if (!face.isBuried() && slope > 0) reach = min(reach, face.offset / slope);
  }
  return reach * pair.unit;
}
