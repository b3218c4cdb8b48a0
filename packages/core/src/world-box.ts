import type { Bounds, Pose } from "@unclash/math";
import { PLACEMENT_LENGTH, writePlacement } from "@unclash/math/internal";

/** As a share of the coordinates' size. It covers the rounding here, and the gap that GJK takes for touching. */
const SLACK = 2e-14;

const placement = /* @__PURE__ */ new Float64Array(PLACEMENT_LENGTH);

/**
 * Writes at `out[at]` a world box, minima and then maxima, that holds `bounds` at `pose`. A ball's bounds need not turn
 * with it. A bad pose is refused before anything is written.
 */
export function writeWorldBox(out: Float64Array, at: number, { min, max }: Bounds, pose: Pose, isBall: boolean): void {
  writePlacement(placement, 0, pose);
  const scale = placement[12];
  let size = 0;
  for (let k = 0; k < 3; k++) size += scale * (Math.abs(min[k]) + Math.abs(max[k])) + Math.abs(placement[9 + k]);
  for (let row = 0; row < 3; row++) {
    let centre = placement[9 + row];
    let reach = 0;
    for (let k = 0; k < 3; k++) {
      const entry = (scale * placement[3 * k + row]) / 2;
      centre += entry * (min[k] + max[k]);
      reach += Math.abs(entry) * (max[k] - min[k]);
    }
    if (isBall) reach = scale * max[0];
    out[at + row] = centre - reach - SLACK * size;
    out[at + row + 3] = centre + reach + SLACK * size;
  }
}
