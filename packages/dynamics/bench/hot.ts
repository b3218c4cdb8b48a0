import { createPoolMatch, poloScene, simplePoolStrategy } from "@unclash/dynamics";
import { bench, do_not_optimize, run } from "mitata";

const polo = createPoolMatch(poloScene());

bench("pool: a period of polo, with its strategies", () => {
  if (polo.isOver) polo.reset();
  polo.step([simplePoolStrategy, simplePoolStrategy]);
});
bench("pool: state", () => do_not_optimize(polo.state()));
bench("pool: clone", () => do_not_optimize(polo.clone()));

await run({ throw: true });
