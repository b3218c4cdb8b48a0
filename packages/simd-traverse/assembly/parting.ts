// A plane between the two bodies, looked for among a few likely ones. That settles most pairs that are well apart for
// less than it costs to start a walk, and rules out containment too.
import { BLENDS_BYTES, Blends } from "@unclash/bv/assembly/dop";
import { STANDARD_K, Tree } from "@unclash/bvh-build/assembly/tree";
import { BLEND_ROUNDING } from "./alignment";
import { largest, mapped, rounded, total, xOfFour, yOfFour, zOfFour } from "./lanes";
import { aToB, centreOffset, transformRounding, treeA, treeB } from "./pair";
import { link } from "./step";

const blends = changetype<Blends>(memory.data(BLENDS_BYTES, 16));

/** How far a tree reaches along one of the blends, in every lane. @inline */
function reachOf(tree: Tree, lane: i32): v128 {
  return largest(blends.reachOfFour(lane, tree.node(link(tree.rootSlot())), 0));
}

/** For standard trees. Where float32 overflows, the slack does too, and the answer is no. */
export function planeParts(): bool {
  const x = rounded(aToB.column(0));
  const y = rounded(aToB.column(1));
  const z = rounded(aToB.column(2));
  const backX = xOfFour(x, y, z, f32x4.splat(0));
  const backY = yOfFour(x, y, z, f32x4.splat(0));
  const backZ = zOfFour(x, y, z, f32x4.splat(0));
  const scale = f32x4.splat(f32(aToB.scale));
  const halfA = f32x4.mul(scale, rounded(treeA.halfSize()));
  const halfB = rounded(treeB.halfSize());
  const offset = rounded(centreOffset);
  const offsetInA = mapped(offset, backX, backY, backZ);
  const lengths = total(f32x4.add(f32x4.abs(offset), f32x4.add(halfA, halfB)));
  const given = f32x4.splat(f32(4 * transformRounding() + 4e-15 * treeB.magnitude));
  const slack = f32x4.add(f32x4.mul(lengths, f32x4.splat(f32(BLEND_ROUNDING))), given);

  // The sides of either bounding box.
  const bothInB = f32x4.add(halfB, mapped(halfA, f32x4.abs(x), f32x4.abs(y), f32x4.abs(z)));
  const bothInA = f32x4.add(halfA, mapped(halfB, f32x4.abs(backX), f32x4.abs(backY), f32x4.abs(backZ)));
  const gaps = f32x4.pmax(f32x4.sub(f32x4.abs(offset), bothInB), f32x4.sub(f32x4.abs(offsetInA), bothInA));
  if (v128.any_true(f32x4.gt(gaps, slack))) return true;

  // Across the line between the centres: seen from B in the first lane, and from A in the second.
  const back = f32x4.neg(offsetInA);
  blends.decompose(
    STANDARD_K,
    xOfFour(offset, back, offset, back),
    yOfFour(offset, back, offset, back),
    zOfFour(offset, back, offset, back),
  );
  blends.useRowOffsets();
  const apart = total(f32x4.mul(f32x4.abs(offset), f32x4.sub(f32x4.abs(offset), slack)));
  const reach = f32x4.add(reachOf(treeB, 0), f32x4.mul(scale, reachOf(treeA, 1)));
  // The last term outweighs what underflow can lose.
  return f32x4.extract_lane(f32x4.sub(apart, reach), 0) > 1e-30;
}
