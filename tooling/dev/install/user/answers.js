// A question for each entry but the one for three.js. Every answer is known by hand.
import { createShape, distance, IDENTITY, intersects, penetration, UnclashError } from "unclash";
import { createRigidWorld } from "unclash/dynamics";
import { loadMesh } from "unclash/io";
import { sweep } from "unclash/motion";
import { DRACO_CUBE } from "./draco-cube.js";

const round = (value) => Number(value.toFixed(3));

export async function answers() {
  const bytes = Uint8Array.from(atob(DRACO_CUBE), (letter) => letter.charCodeAt(0));
  const { positions, indices } = await loadMesh(bytes);
  const cube = createShape({ positions, indices });
  // Two cubes, one above the other, which no shortcut for convex bodies serves.
  const pair = createShape({
    positions: Float64Array.from([...positions, ...positions.map((value, i) => (i % 3 === 2 ? value + 3 : value))]),
    indices: Uint32Array.from([...indices, ...indices.map((index) => index + positions.length / 3)]),
  });
  const at = (x) => ({ position: [x, 0, 0] });

  const world = createRigidWorld();
  world.add(cube, IDENTITY, { fixed: true });
  const falling = world.add(cube, { position: [0, 0, 1.25] });
  world.step(1);

  return {
    intersects: [intersects(pair, at(0.75), pair, IDENTITY), intersects(pair, at(3), pair, IDENTITY)],
    distance: round(distance(pair, at(3), pair, IDENTITY).distance),
    depth: round(penetration(pair, at(0.75), pair, IDENTITY).depth),
    timeOfImpact: round(sweep(pair, at(5), at(-3), pair, IDENTITY).time),
    restsAt: Number(world.poseOf(falling).position[2].toFixed(1)),
    sharesErrors: await loadMesh(new Uint8Array()).catch((error) => error instanceof UnclashError),
  };
}
