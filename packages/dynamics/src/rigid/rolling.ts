// Rolling friction: a torque against the bodies' relative turning, of at most a length times the force between them.
import { IMPULSE, ROW_LENGTH, type Rows } from "./rows.js";

/**
 * Goes by the rows' impulses so far, and only takes energy away. A pass must follow, to bring the centres into step:
 * without one, a pile never settles.
 */
export function resistRolling({ count, data, pairs }: Rows, velocities: Float64Array): void {
  for (let index = 0; index < count; index++) {
    const { a, b } = pairs[index];
    const limit = Math.max(a.rollingFriction, b.rollingFriction) * data[ROW_LENGTH * index + IMPULSE];
    if (!(limit > 0)) continue;
    const ofA = 6 * a.slot + 3;
    const ofB = 6 * b.slot + 3;
    const x = velocities[ofA] - velocities[ofB];
    const y = velocities[ofA + 1] - velocities[ofB + 1];
    const z = velocities[ofA + 2] - velocities[ofB + 2];
    const squared = x * x + y * y + z * z;
    const inverseMoment = along(a.inverseInertia, x, y, z) + along(b.inverseInertia, x, y, z);
    if (!(inverseMoment > 0)) continue;
    // The angular impulse is this multiple of (x, y, z): what stops the turning, or else the limit.
    const share = Math.min(squared / inverseMoment, limit / Math.sqrt(squared));
    twist(velocities, ofA, a.inverseInertia, -share * x, -share * y, -share * z);
    twist(velocities, ofB, b.inverseInertia, share * x, share * y, share * z);
  }
}

/** The quadratic form of a symmetric matrix. */
function along(m: Float64Array, x: number, y: number, z: number): number {
  return m[0] * x * x + m[4] * y * y + m[8] * z * z + 2 * (m[1] * x * y + m[2] * x * z + m[5] * y * z);
}

function twist(velocities: Float64Array, at: number, m: Float64Array, x: number, y: number, z: number): void {
  for (let k = 0; k < 3; k++) velocities[at + k] += m[k] * x + m[3 + k] * y + m[6 + k] * z;
}
