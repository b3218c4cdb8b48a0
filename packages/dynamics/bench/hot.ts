import { createShape } from "@unclash/core";
import {
  createHapticRenderer,
  createPoolMatch,
  createRigidWorld,
  hapticProbeMesh,
  lettersScene,
  massProperties,
  poloScene,
  simplePoolStrategy,
  windingTubeMesh,
  windingTubePose,
} from "@unclash/dynamics";
import { transformPoint } from "@unclash/math";
import { bench, do_not_optimize, run } from "mitata";

const polo = createPoolMatch(poloScene());

bench("pool: a period of polo, with its strategies", () => {
  if (polo.isOver) polo.reset();
  polo.step([simplePoolStrategy, simplePoolStrategy]);
});
bench("pool: state", () => do_not_optimize(polo.state()));
bench("pool: clone", () => do_not_optimize(polo.clone()));

const renderer = createHapticRenderer(createShape(hapticProbeMesh()), createShape(windingTubeMesh()));
let tick = 0;
renderer.tick(windingTubePose(0.5));

bench("haptics: a tick, sliding on the tube's wall", () => {
  const middle = windingTubePose(0.5 + 0.2 * Math.sin(tick++ / 2000));
  do_not_optimize(renderer.tick({ ...middle, position: transformPoint(middle, [0.011, 0, 0]) }));
});

const { meshes, bodies } = lettersScene({ count: 20 });
for (const response of ["impulse", "penalty"] as const) {
  const world = createRigidWorld({ response, sleeping: false });
  for (const { name, pose, options } of bodies) world.add(createShape(meshes[name]), pose, options);
  world.step(5);
  bench(`rigid: a frame of 20 letters that lie awake, ${response}`, () => do_not_optimize(world.step(1 / 60)));
}
bench("rigid: a letter's shape and its mass", () => do_not_optimize(massProperties(createShape(meshes.B))));

await run({ throw: true });
