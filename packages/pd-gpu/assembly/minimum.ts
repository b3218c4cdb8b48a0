// From any free translation to an exact local minimum.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { Descent, descend } from "./descent";
import { ALONG_DIRECTION } from "./freedom";
import { probe, probeRadius, proveNextCell, startProof } from "./proof";
import { QUEUE_BYTES, Queue } from "./queue";
import { epsilon, offer, outOfBudget, search } from "./search";

const MAX_ESCAPES = 32;
const MAX_NEARBY_CELLS = 400;

const nearby = changetype<Queue>(memory.data(QUEUE_BYTES, 8));
const current = changetype<Vec3>(memory.data(24, 8));

/** Where the walk is unsure, runs the proof in a small cube around it. Returns true if `probe` is a shorter move. */
function findEscape(): bool {
  const length = current.length();
  const reach = length - max(4 * epsilon, 1e-8 * length);
  const halfSide = max(64 * epsilon, 1e-3 * length);
  // A half-line ends at the origin, and so must the cube.
  startProof(nearby, current, search.freedom === ALONG_DIRECTION ? min(halfSide, length) : halfSide);
  for (let cells = 0; cells < MAX_NEARBY_CELLS && nearby.nearest() < reach && !outOfBudget(); cells++) {
    if (proveNextCell(nearby, reach) && probe.length() < reach) return true;
  }
  return false;
}

/**
 * Walks from the free translation `start`, about `stride` from contact, and offers where it ends. The last costly
 * check is skipped for a minimum that is no better than the best.
 */
export function settle(start: Vec3, stride: f64): void {
  current.copy(start);
  let descent = descend(current, stride);
  for (let escapes = 0; descent === Descent.Halted && escapes < MAX_ESCAPES; escapes++) {
    const length = current.length();
    if (length > 1.1 * search.upper || !findEscape()) break;
    const halted = changetype<Vec3>(memory.data(24, 8));
    halted.copy(current);
    current.copy(probe);
    descent = descend(current, probeRadius);
    // An escape that only used up the tolerance leads back to where it began.
    if (current.length() > length - 4 * epsilon) {
      current.copy(halted);
      break;
    }
  }
  offer(current, true);
}
