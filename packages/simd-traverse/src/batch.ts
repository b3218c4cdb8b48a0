// The loop of every batch query: many poses of one body against one pose of another.
import { type Pose, UnclashError } from "@unclash/math";
import {
  checkChoice,
  PLACEMENT_LENGTH,
  refuseArgument,
  refuseOption,
  refuseUnknownOptions,
  writePackedPlacement,
  writePlacement,
} from "@unclash/math/internal";
import { heap } from "@unclash/wasm";

export interface BatchOptions {
  /** Numbers for each pose: 7 (the default) for x y z qx qy qz qw, or 16 for a column-major matrix. */
  readonly stride?: 7 | 16;
}

/** A query on two bodies, as a batch needs it. */
export interface BatchQuery<Results> {
  /** The kind of array that holds the answers. */
  readonly Results: new (
    length: number,
  ) => Results;
  /** Where in the shared memory A's placement belongs. B's comes right after it. */
  readonly placementsAddress: number;
  /** Answers for the two placements, which it may overwrite. */
  readonly answer: () => number;
}

function strideOf(options: BatchOptions): 7 | 16 {
  refuseUnknownOptions("a batch", options, ["stride"]);
  const { stride = 7 } = options;
  checkChoice("stride", stride, [7, 16]);
  return stride;
}

function countPoses(poses: ArrayLike<number>, stride: number): number {
  if (typeof poses !== "object" || !Number.isInteger(poses?.length) || typeof (poses[0] ?? 0) !== "number") {
    refuseOption("the poses", `one flat array of numbers, ${stride} for each`, poses);
  }
  if (poses.length % stride !== 0)
    refuseArgument(`the poses have ${poses.length} numbers, which is no multiple of ${stride}`);
  return poses.length / stride;
}

function writePoseOfBatch(at: number, poses: ArrayLike<number>, stride: 7 | 16, index: number): void {
  try {
    writePackedPlacement(heap.f64, at, poses, stride, index);
  } catch (error) {
    throw error instanceof UnclashError
      ? new UnclashError(error.code, `pose ${index} of the batch: ${error.message}`)
      : error;
  }
}

/** Answers `query` for each pose of A. A longer `out` keeps its tail; after an error it holds the answers so far. */
export function runBatch<Results extends Uint8Array | Float64Array>(
  query: BatchQuery<Results>,
  posesA: ArrayLike<number>,
  poseB: Pose,
  options: BatchOptions = {},
  out?: Results,
): Results {
  const stride = strideOf(options);
  const count = countPoses(posesA, stride);
  if (out !== undefined && !(out instanceof query.Results && out.length >= count)) {
    refuseOption("out", `a ${query.Results.name} with room for ${count} answers`, out);
  }
  const placementB = new Float64Array(PLACEMENT_LENGTH);
  writePlacement(placementB, 0, poseB);

  const results = out ?? new query.Results(count);
  const at = query.placementsAddress >>> 3;
  for (let index = 0; index < count; index++) {
    writePoseOfBatch(at, posesA, stride, index);
    const numbers = heap.f64;
    for (let k = 0; k < PLACEMENT_LENGTH; k++) numbers[at + PLACEMENT_LENGTH + k] = placementB[k];
    results[index] = query.answer();
  }
  return results;
}
