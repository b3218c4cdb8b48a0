import { createCapsule, createShape, IDENTITY } from "@unclash/core";
import { blobMesh, boxMesh } from "@unclash/mesh";
import { classifyPlanarCell, createPlanarSpace, moveAndSlide, plan, sweep } from "@unclash/motion";
import puzzle from "@unclash/motion/scenes/puzzle.json" with { type: "json" };
import { bench, do_not_optimize, run } from "mitata";

const blob = createShape(blobMesh(1, 96));
const from = { position: [5, 0.4, 0.2] };
const past = { position: [-5, 0.4, 0.2] };
const turned = { ...past, rotation: [0.5, 0.2, 0.6, 0.5] };
bench("sweep, straight", () => do_not_optimize(sweep(blob, from, past, blob, IDENTITY)));
bench("sweep, turning", () => do_not_optimize(sweep(blob, from, turned, blob, IDENTITY)));

const walker = createCapsule(0.5, 1);
const floor = [{ shape: createShape(boxMesh([20, 20, 1], 64), { convex: false }), pose: IDENTITY }];
const standing = { position: [0, 0, 1.5001] };
bench("moveAndSlide", () => do_not_optimize(moveAndSlide(walker, standing, [0.1, 0.05, -0.02], floor)));

const space = createPlanarSpace(puzzle);
const cell = { min: [48, 26, 0], max: [49, 27, 0.1] };
bench("classifyPlanarCell", () => do_not_optimize(classifyPlanarCell(space, cell)));
bench("plan, the puzzle", () => do_not_optimize(plan(puzzle)));

await run({ throw: true });
