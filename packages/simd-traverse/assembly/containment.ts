// Shells that lie wholly in the other body's solid. Only meaningful once it is known that no faces cross.
import { HAS_SOLID, Tree } from "@unclash/bvh-build/assembly/tree";
import { Transform } from "@unclash/math/assembly/transform";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { treeA, treeB } from "./pair";
import { insideSolid, insideSolidOfAnyLayout, withinBounds } from "./winding";

/** A vertex of the shell that was found last, in the coordinates of the body that holds it. */
export const containedVertex = changetype<Vec3>(memory.data(24, 8));

/** @inline */
function isContained(anyLayout: bool, inner: Tree, shell: u32, outer: Tree, aToB: Transform, innerIsA: bool): bool {
  for (let extreme = 0; extreme < 6; extreme++) {
    const vertex = inner.vertex(load<u32>(inner.shellExtremes(shell) + 4 * extreme));
    if (innerIsA) aToB.apply(containedVertex, vertex);
    else aToB.unapply(containedVertex, vertex);
    if (!withinBounds(outer, containedVertex)) return false;
  }
  return anyLayout ? insideSolidOfAnyLayout(outer, containedVertex) : insideSolid(outer, containedVertex);
}

/** @inline */
function findShell(anyLayout: bool, aToB: Transform, innerIsA: bool, from: i32): i32 {
  const inner = innerIsA ? treeA : treeB;
  const outer = innerIsA ? treeB : treeA;
  if (!outer.has(HAS_SOLID)) return -1;
  for (let shell = from; shell < i32(inner.shellCount); shell++) {
    if (isContained(anyLayout, inner, shell, outer, aToB, innerIsA)) return shell;
  }
  return -1;
}

/**
 * With A placed by `aToB`, the first shell from number `from` on that has a vertex inside the other body, or -1.
 * Looks at the shells of A if `innerIsA`, and otherwise at B's.
 */
export function nextContainedShell(aToB: Transform, innerIsA: bool, from: i32): i32 {
  return findShell(false, aToB, innerIsA, from);
}

/** Whether either body has a shell inside the other. The only function here for trees that are not standard. */
export function hasContainedShellOfAnyLayout(aToB: Transform): bool {
  return findShell(true, aToB, true, 0) >= 0 || findShell(true, aToB, false, 0) >= 0;
}

/** Writes a vertex of either body that is inside the other, in B's coordinates, if there is one. */
export function findContainedPoint(out: Vec3, aToB: Transform): bool {
  if (nextContainedShell(aToB, true, 0) >= 0) out.copy(containedVertex);
  else if (nextContainedShell(aToB, false, 0) >= 0) aToB.apply(out, containedVertex);
  else return false;
  return true;
}
