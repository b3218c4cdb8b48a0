// Poses at a chosen distance, as in Trenkel's benchmark: a body, turned at random, approaches a copy of itself from a
// random side. Bodies are centred, with a diagonal of at most 1.

import type { Tree } from "@unclash/bvh-build";
import { IDENTITY, scale, UnclashError, type Vec3 } from "@unclash/math";
import { isClear } from "@unclash/simd-traverse";
import { type Rotation, randomRotation } from "@unclash/testkit/poses";
import { createRandom } from "@unclash/testkit/random";

export interface RigidPose {
  readonly position: Vec3;
  readonly rotation: Rotation;
}

/** Whether the posed copy is apart from the one at the origin, by at least `clearance`. */
export type ClearanceTest = (pose: RigidPose, clearance: number) => boolean;

const STRIDE = 0.02;
const HALVINGS = 24;
const ATTEMPTS_FOR_A_POSE = 50;

/** How far out the approach is first found blocked, just on the blocked side; undefined if it never is. */
function firstBlocked(isFree: (reach: number) => boolean, start: number): number | undefined {
  let blocked = start;
  while (isFree(blocked)) {
    blocked -= STRIDE;
    if (blocked < -STRIDE) return undefined;
  }
  let free = blocked + STRIDE;
  for (let i = 0; i < HALVINGS; i++) {
    const middle = (blocked + free) / 2;
    if (isFree(middle)) free = middle;
    else blocked = middle;
  }
  return blocked;
}

/** At 0 the bodies just touch. At a negative distance, the moving one has gone that far past its first contact. */
export function posesAt(distance: number, count: number, test: ClearanceTest): RigidPose[] {
  const random = createRandom(1);
  const clearance = Math.max(0, distance);
  const poses: RigidPose[] = [];
  for (let attempt = 0; poses.length < count; attempt++) {
    if (attempt === ATTEMPTS_FOR_A_POSE * count) {
      throw new UnclashError("invalid-mesh", "a mesh is too sparse to meet a copy of itself in random poses");
    }
    const [direction, rotation] = [random.direction(), randomRotation(random)];
    const at = (reach: number): RigidPose => ({ position: scale(direction, reach), rotation });
    const contact = firstBlocked((reach) => test(at(reach), clearance), 1 + clearance);
    if (contact !== undefined) poses.push(at(contact + Math.min(0, distance)));
  }
  return poses;
}

export function meshClearance(tree: Tree): ClearanceTest {
  return (pose, clearance) => isClear(tree, pose, tree, IDENTITY, clearance);
}

export function distanceLabel(distance: number): string {
  return `${Number((100 * distance).toPrecision(3))}%`;
}
