import { createShape } from "@unclash/core";
import {
  createHapticRenderer,
  createPoolMatch,
  hapticProbeMesh,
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

await run({ throw: true });
