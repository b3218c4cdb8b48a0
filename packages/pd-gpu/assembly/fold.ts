import { Face, Tree } from "@unclash/bvh-build/assembly/tree";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { gatherFacesNear } from "@unclash/simd-traverse/assembly/nearest";
import { spend } from "./search";

/** The squared angle below which two faces in one place are layers of one sheet. */
export const SAME_LAYER: f64 = 1e-20;

const MAX_FACES = 64;
const faces = memory.data(4 * MAX_FACES, 4);
/** The different directions in which faces leave the edge, each as a unit normal. */
const leaves = memory.data(24 * MAX_FACES, 8);
const middle = changetype<Vec3>(memory.data(24, 8));
const edge = changetype<Vec3>(memory.data(24, 8));

/**
 * Whether a surface ends at an edge once its coinciding layers are taken as one: an odd number of them leave it.
 * Says yes when in doubt. The edge's ends are vertices of the tree.
 */
export function isFold(tree: Tree, from: Vec3, to: Vec3): bool {
  spend(0.25);
  middle.setBetween(from, to, 0.5);
  edge.setDifference(to, from);
  const count = gatherFacesNear(faces, MAX_FACES, tree, middle, 1e-15 * tree.magnitude);
  let layers = 0;
  for (let index = 0; index < count; index++) {
    const face = load<Face>(faces + 4 * index);
    const leaf = vec3At(leaves + 24 * layers);
    let ends = 0;
    leaf.set(0, 0, 0);
    for (let k = 0; k < 3; k++) {
      const corner = tree.vertex(face.corner(k));
      if (corner.distanceSquared(from) === 0 || corner.distanceSquared(to) === 0) ends++;
      else leaf.setDifference(corner, from);
    }
    leaf.setStableCross(edge, leaf);
    if (face.side() !== 0 || ends !== 2 || !(leaf.normalize() > 0)) continue;
    let same = 0;
    while (same < layers && vec3At(leaves + 24 * same).distanceSquared(leaf) > SAME_LAYER) same++;
    if (same === layers) layers++;
  }
  return count < 0 || (layers & 1) === 1;
}
