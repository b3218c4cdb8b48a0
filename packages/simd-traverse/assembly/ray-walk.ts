// The first face of a standard tree that the current ray meets: depth first, nearest box first.
import { Face, isLeaf, linkOf, MAX_DEPTH, STANDARD_DEGREE, STANDARD_K, Tree } from "@unclash/bvh-build/assembly/tree";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { anchor, direction, lead, raySlack } from "./ray";
import { edgeOn, hitTriangle } from "./ray-triangle";

/** Entries are a link and the float32 steps at which the ray enters its box. */
const stack = memory.data(8 * STANDARD_DEGREE * MAX_DEPTH, 8);
const entries = memory.data(16, 16);
const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));

/** How the ray crosses the slabs of one axis. */
@unmanaged
class Crossing {
  /** The offset in a node of the row of supports that the ray leaves by. */
  exitRow: usize;
  stepsPerUnit: f32;
  /** Added to a support, these give its distance from the anchor, with slack. */
  ahead: f32;
  behind: f32;
}
const crossings = memory.data(3 * 16, 16);

export let firstFace = changetype<Face>(0);

function prepareCrossings(tree: Tree): void {
  for (let axis = 0; axis < 3; axis++) {
    const crossing = changetype<Crossing>(crossings + 16 * axis);
    const speed = direction.component(axis);
    const start = (anchor.component(axis) - tree.centre().component(axis)) * (speed < 0 ? -1 : 1);
    crossing.exitRow = 32 * axis + (speed < 0 ? 16 : 0);
    crossing.stepsPerUnit = f32(1 / max(1e-20, abs(speed)));
    crossing.ahead = f32(raySlack(tree) - start);
    crossing.behind = f32(raySlack(tree) + start);
  }
}

/** Writes `entries`, and returns one bit for each slot whose box the ray is in between two numbers of steps. @inline */
function crossSlots(node: usize, from: f32, to: f32): u32 {
  let enter = f32x4.splat(from);
  let exit = f32x4.splat(to);
  for (let axis = 0; axis < 3; axis++) {
    const crossing = changetype<Crossing>(crossings + 16 * axis);
    const rate = f32x4.splat(crossing.stepsPerUnit);
    const behind = f32x4.add(v128.load(node + (crossing.exitRow ^ 16)), f32x4.splat(crossing.behind));
    const ahead = f32x4.add(v128.load(node + crossing.exitRow), f32x4.splat(crossing.ahead));
    enter = f32x4.pmax(enter, f32x4.neg(f32x4.mul(behind, rate)));
    exit = f32x4.pmin(exit, f32x4.mul(ahead, rate));
  }
  v128.store(entries, enter);
  return i32x4.bitmask(f32x4.le(enter, exit));
}

/** Sets `firstFace` and returns its steps from the anchor, or Infinity. Hits beyond `limit` may be passed over. */
export function findFirstHit(tree: Tree, limit: f64): f64 {
  prepareCrossings(tree);
  const start = f32(max(-1e30, -lead));
  let cutoff = f32(min(1e30, limit));
  let least = Infinity;
  store<u32>(stack, linkOf(tree.rootSlot(), STANDARD_DEGREE, STANDARD_K));
  store<f32>(stack, start, 4);
  for (let top = stack + 8; top !== stack; ) {
    top -= 8;
    if (load<f32>(top, 4) > cutoff) continue;
    const link = load<u32>(top);
    if (isLeaf(link)) {
      tree.readTriangle(triangle, tree.leaf(link));
      const steps = hitTriangle(triangle);
      // In a tie, a face that the ray crosses has the more useful normal.
      if (steps === Infinity || steps > least || (steps === least && edgeOn)) continue;
      least = steps;
      cutoff = min(cutoff, f32(steps));
      firstFace = tree.leaf(link);
      continue;
    }
    const node = tree.node(link);
    const base = top;
    for (let hits = crossSlots(node, start, cutoff); hits !== 0; hits &= hits - 1) {
      const entry = load<f32>(entries + 4 * ctz(hits));
      let at = top;
      for (; at !== base && load<f32>(at - 4) < entry; at -= 8) store<u64>(at, load<u64>(at - 8));
      store<u32>(at, linkOf(node + 4 * ctz(hits), STANDARD_DEGREE, STANDARD_K));
      store<f32>(at, entry, 4);
      top += 8;
    }
  }
  return least;
}
