import { poseToMatrix, transformPoint } from "@unclash/math";
import { PLACEMENT_LENGTH, writePlacement } from "@unclash/math/internal";
import { bench, do_not_optimize, run } from "mitata";

const pose = { position: [1, 2, 3], rotation: [0.1, 0.2, 0.3, 0.9] };
const matrix = poseToMatrix(pose);
const placement = new Float64Array(PLACEMENT_LENGTH);

bench("writePlacement, quaternion", () => writePlacement(placement, 0, pose));
bench("writePlacement, matrix", () => writePlacement(placement, 0, matrix));
bench("transformPoint", () => do_not_optimize(transformPoint(pose, [4, 5, 6])));

await run({ throw: true });
