import { dopsOverlap, fitDop } from "@unclash/bv";
import { bench, do_not_optimize, run } from "mitata";

const points = Float64Array.from({ length: 3000 }, (_, i) => Math.sin(i * i));
const home = { position: [0, 0, 0] };
const beside = { position: [1, 0.5, 0], rotation: [0.1, 0.2, 0.3, 0.9] };

for (const k of [6, 26] as const) {
  const dop = fitDop(points, k);
  bench(`fitDop, 1,000 points, k = ${k}`, () => do_not_optimize(fitDop(points, k)));
  bench(`dopsOverlap, k = ${k}`, () => do_not_optimize(dopsOverlap(dop, beside, dop, home)));
}

await run({ throw: true });
