import { dopsMayIntersect, fitDop, fitVolume, VOLUME_KINDS, volumeDistance } from "@unclash/bv";
import { bench, do_not_optimize, run } from "mitata";

const points = Float64Array.from({ length: 3000 }, (_, i) => Math.sin(i * i));
const home = { position: [0, 0, 0] };
const beside = { position: [1, 0.5, 0], rotation: [0.1, 0.2, 0.3, 0.9] };

for (const k of [6, 26] as const) {
  const dop = fitDop(points, k);
  bench(`fitDop, 1,000 points, k = ${k}`, () => do_not_optimize(fitDop(points, k)));
  bench(`dopsMayIntersect, k = ${k}`, () => do_not_optimize(dopsMayIntersect(dop, beside, dop, home)));
}

for (const kind of VOLUME_KINDS) {
  const volume = fitVolume(points, kind, { tolerance: 0.02 });
  bench(`fitVolume, 1,000 points, ${kind}`, () => do_not_optimize(fitVolume(points, kind, { tolerance: 0.02 })));
  bench(`volumeDistance, ${kind}`, () =>
    do_not_optimize(volumeDistance(volume, { position: [5, 1, 0] }, volume, home)),
  );
}

await run({ throw: true });
