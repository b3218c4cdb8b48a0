import { PLACEMENT_LENGTH, writePlacement } from "./placement.js";
import type { FullPose, Pose, Quaternion } from "./pose.js";

/** The unit quaternion, with w >= 0, of a rotation that is nine numbers, column by column. */
export function quaternionOf(m: ArrayLike<number>): Quaternion {
  // Each row is the quaternion times four times one of its parts. The largest part gives the best-rounded one.
  const rows: Quaternion[] = [
    [1 + m[0] - m[4] - m[8], m[1] + m[3], m[2] + m[6], m[5] - m[7]],
    [m[1] + m[3], 1 - m[0] + m[4] - m[8], m[5] + m[7], m[6] - m[2]],
    [m[2] + m[6], m[5] + m[7], 1 - m[0] - m[4] + m[8], m[1] - m[3]],
    [m[5] - m[7], m[6] - m[2], m[1] - m[3], 1 + m[0] + m[4] + m[8]],
  ];
  let best = 3;
  for (let k = 0; k < 3; k++) if (rows[k][k] > rows[best][best]) best = k;
  const row = rows[best];
  const size = (row[3] < 0 ? -2 : 2) * Math.sqrt(row[best]);
  // Adding 0 turns -0 into 0.
  return [row[0] / size + 0, row[1] / size + 0, row[2] / size + 0, row[3] / size + 0];
}

const placement = /* @__PURE__ */ new Float64Array(PLACEMENT_LENGTH);

/** The pose, checked, as its position, unit quaternion and scale. */
export function poseToParts(pose: Pose): FullPose {
  writePlacement(placement, 0, pose);
  const position: FullPose["position"] = [placement[9], placement[10], placement[11]];
  return { position, rotation: quaternionOf(placement), scale: placement[12] };
}
