import * as kit from "@unclash/testkit";
import * as core from "../src/index.js";

export const HOME = core.IDENTITY;
export const at = (x, y = 0, z = 0) => ({ position: [x, y, z] });
export const stretch = (x, y = x, z = x) => [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1];
export const general = (mesh) => core.createShape(mesh, { convex: false });

/** Set UNCLASH_TEST_EFFORT to try that many times more seeds. */
export function* seeds(count, salt = 0) {
  for (let seed = 1; seed <= count * Number(process.env.UNCLASH_TEST_EFFORT ?? 1); seed++) {
    yield { random: kit.createRandom(seed + 100_000 * salt), label: `seed ${seed}` };
  }
}

const SEGMENTS = 48;
const cap = (radius, z, sign) =>
  Array.from({ length: 13 }, (_, i) => [
    i === 12 ? 0 : radius * Math.cos((i * Math.PI) / 24),
    sign * (z + radius * Math.sin((i * Math.PI) / 24)),
  ]);

/** `inner` lies in the shape and `outer` holds it. Both are meshes that take the general path. */
function curved(shape, mesh) {
  return { name: shape.kind, shape, inner: general(mesh), outer: general(core.transformMesh(mesh, stretch(1.006))) };
}

function faceted(name, shape) {
  const twin = general(shape.toMesh());
  return { name, shape, inner: twin, outer: twin };
}

export const OUTLINE = [
  [-0.8, -0.5],
  [0.9, -0.4],
  [0.6, 0.7],
  [-0.5, 0.6],
];

export const BODIES = [
  curved(core.createSphere(0.9), core.sphereMesh(0.9, SEGMENTS)),
  curved(
    core.createCapsule(0.4, 1.5),
    core.latheMesh([...cap(0.4, 0.75, -1).reverse(), ...cap(0.4, 0.75, 1)], SEGMENTS),
  ),
  curved(core.createCylinder(0.7, 1.2), core.cylinderMesh(0.7, 1.2, SEGMENTS)),
  curved(
    core.createCone(0.8, 1.6),
    core.latheMesh(
      [
        [0, -0.8],
        [0.8, -0.8],
        [0, 0.8],
      ],
      SEGMENTS,
    ),
  ),
  faceted("box", core.createBox([1.6, 1, 0.7])),
  faceted("prism", core.createPrism(OUTLINE, 1.1)),
  faceted("hull", core.createHull(core.blobMesh(4, 10).positions)),
  faceted("convex mesh", core.createShape(core.sphereMesh(0.8, 9))),
  faceted("mesh", core.createShape(core.torusMesh(0.8, 0.3, 14, 8))),
];

export function randomPose(random, reach = 1.2) {
  const rotation = [0, 0, 0, 0].map(() => random.between(-1, 1));
  const position = [0, 0, 0].map(() => random.between(-reach, reach));
  return { position, rotation, scale: random.pick([1, 1, 1, 0.1, 3]) };
}
