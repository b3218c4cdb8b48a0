import { buildTree } from "@unclash/bvh-build";
import { blobMesh, boxMesh, cylinderMesh, knotMesh, torusMesh } from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { distance, intersectingPairs, intersects } from "../src/index.js";

export const HOME = kit.translation([0, 0, 0]);

/** Set UNCLASH_TEST_EFFORT to try that many times more seeds. */
export function* seeds(count) {
  for (let seed = 1; seed <= count * Number(process.env.UNCLASH_TEST_EFFORT ?? 1); seed++) {
    yield { random: kit.createRandom(seed), label: `seed ${seed}` };
  }
}

export function mapCoordinates(mesh, change) {
  return { positions: mesh.positions.map((x, at) => change(x, at % 3)), indices: mesh.indices };
}

export const scaled = (mesh, factor) => mapCoordinates(mesh, (x) => x * factor);

/** Closed, and each about two units across. */
export const SOLIDS = [
  blobMesh(3, 10),
  boxMesh([2, 1, 0.5], 2),
  cylinderMesh(0.1, 3, 8),
  torusMesh(1, 0.3, 10, 6),
  scaled(knotMesh(24, 4), 0.4),
  scaled(blobMesh(5, 6), 0.2),
];

export function randomScene(random) {
  return {
    a: random.pick(SOLIDS),
    poseA: kit.randomPose(random),
    b: random.pick(SOLIDS),
    poseB: kit.randomPose(random),
  };
}

/** All three queries on a scene of meshes. */
export function ask({ a, poseA = HOME, b, poseB = HOME }) {
  const [treeA, treeB] = [buildTree(a), buildTree(b)];
  const bodies = [treeA, poseA, treeB, poseB];
  const answer = {
    hit: intersects(...bodies),
    pairs: kit.sortedPairs(intersectingPairs(...bodies)),
    ...distance(...bodies),
  };
  treeA.dispose();
  treeB.dispose();
  return answer;
}
