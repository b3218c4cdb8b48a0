import { createShape, distance, IDENTITY, intersects } from "@unclash/core";
import { blobMesh, boxMesh } from "@unclash/mesh";
import { bench, do_not_optimize, run } from "mitata";

const sunk = { position: [1.5, 0.4, 0.2], rotation: [0.1, 0.2, 0.3, 0.9] };
const apart = { ...sunk, position: [3.2, 0.4, 0.2] };

for (const [name, mesh] of Object.entries({ box: boxMesh([2, 2, 2]), blob: blobMesh(1, 96) })) {
  const shape = createShape(mesh);
  bench(`createShape, ${name}`, () => createShape(mesh).dispose());
  bench(`intersects, ${name}`, () => do_not_optimize(intersects(shape, sunk, shape, IDENTITY)));
  bench(`distance, ${name}`, () => do_not_optimize(distance(shape, apart, shape, IDENTITY)));
}

await run({ throw: true });
