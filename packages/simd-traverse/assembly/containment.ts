// Shells that lie wholly in the other body's solid. Only meaningful once it is known that no faces meet.
import { HAS_SOLID, Tree } from "@unclash/bvh-build/assembly/tree";
import { Transform } from "@unclash/math/assembly/transform";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { treeA, treeB } from "./pair";
import { insideSolid, withinBounds } from "./winding";

const probe = vec3At(memory.data(24, 8));

/** Leaves a vertex of the shell in `probe`, in the coordinates of `outer`. @inline */
function shellFitsBounds(inner: Tree, shell: u32, outer: Tree, aToB: Transform, innerIsA: bool): bool {
  for (let extreme = 0; extreme < 6; extreme++) {
    const vertex = inner.vertex(load<u32>(inner.shellExtremes(shell) + 4 * extreme));
    if (innerIsA) aToB.apply(probe, vertex);
    else aToB.unapply(probe, vertex);
    if (!withinBounds(outer, probe)) return false;
  }
  return true;
}

function findInside(out: Vec3, inner: Tree, outer: Tree, aToB: Transform, innerIsA: bool): bool {
  if (!outer.has(HAS_SOLID)) return false;
  for (let shell: u32 = 0; shell < inner.shellCount; shell++) {
    if (!shellFitsBounds(inner, shell, outer, aToB, innerIsA) || !insideSolid(outer, probe)) continue;
    if (innerIsA) out.copy(probe);
    else aToB.apply(out, probe);
    return true;
  }
  return false;
}

/** With A placed by `aToB`, writes a vertex of either body that is inside the other, in B's coordinates. */
export function findContainedPoint(out: Vec3, aToB: Transform): bool {
  return findInside(out, treeA, treeB, aToB, true) || findInside(out, treeB, treeA, aToB, false);
}
