// The kernel behind `createTraversal`: the walk, compiled once for each method, degree and k.
// Each entry point reads the two placements at `placementsAddress()`.
import { align, testedAxes } from "./alignment";
import { hasContainedShellOfAnyLayout } from "./containment";
import { facesIntersect } from "./intersect";
import { BinaryNodes, NodesOfFour, NodesOfSixteen } from "./opening";
import { aToB, boundsApart, placements, setPair } from "./pair";
import { listFaces, pairs } from "./pair-list";
import {
  faceOfA,
  faceOfB,
  LARGE_STACK_BYTES,
  MANY_VS_MANY,
  nextFacesBy,
  ONE_VS_MANY,
  ONE_VS_ONE,
  SCALAR,
  startWalkBy,
} from "./variant-walk";

export { pairsAddress, releasePairs } from "./pair-list";
export { setLargeStack } from "./variant-walk";

/** The degree is one factor here, so only k needs compiling in. */
function alignByK(degree: i32, k: i32): void {
  if (k === 6) align(degree, 6, testedAxes(6));
  else if (k === 14) align(degree, 14, testedAxes(14));
  else if (k === 18) align(degree, 18, testedAxes(18));
  else align(degree, 26, testedAxes(26));
}

/** Starts a walk or goes on with it, up to the next pair of faces. @inline */
function advance<Nodes>(method: i32, degree: i32, k: i32, starts: bool): bool {
  if (starts) {
    alignByK(degree, k);
    startWalkBy<Nodes>(method, degree, k);
  }
  return nextFacesBy<Nodes>(method, degree, k);
}

/** In the order of TRAVERSALS in src/traversals.ts. */
const VARIANTS: StaticArray<(starts: bool) => bool> = [
  (starts: bool): bool => advance<BinaryNodes>(SCALAR, 2, 6, starts),
  (starts: bool): bool => advance<BinaryNodes>(SCALAR, 2, 14, starts),
  (starts: bool): bool => advance<BinaryNodes>(SCALAR, 2, 18, starts),
  (starts: bool): bool => advance<BinaryNodes>(SCALAR, 2, 26, starts),
  (starts: bool): bool => advance<BinaryNodes>(ONE_VS_ONE, 2, 6, starts),
  (starts: bool): bool => advance<BinaryNodes>(ONE_VS_ONE, 2, 14, starts),
  (starts: bool): bool => advance<BinaryNodes>(ONE_VS_ONE, 2, 18, starts),
  (starts: bool): bool => advance<BinaryNodes>(ONE_VS_ONE, 2, 26, starts),
  (starts: bool): bool => advance<NodesOfFour>(ONE_VS_MANY, 4, 6, starts),
  (starts: bool): bool => advance<NodesOfFour>(ONE_VS_MANY, 4, 14, starts),
  (starts: bool): bool => advance<NodesOfFour>(ONE_VS_MANY, 4, 18, starts),
  (starts: bool): bool => advance<NodesOfFour>(ONE_VS_MANY, 4, 26, starts),
  (starts: bool): bool => advance<NodesOfSixteen>(ONE_VS_MANY, 16, 6, starts),
  (starts: bool): bool => advance<NodesOfSixteen>(ONE_VS_MANY, 16, 14, starts),
  (starts: bool): bool => advance<NodesOfSixteen>(ONE_VS_MANY, 16, 18, starts),
  (starts: bool): bool => advance<NodesOfSixteen>(ONE_VS_MANY, 16, 26, starts),
  (starts: bool): bool => advance<NodesOfFour>(MANY_VS_MANY, 4, 6, starts),
  (starts: bool): bool => advance<NodesOfFour>(MANY_VS_MANY, 4, 14, starts),
  (starts: bool): bool => advance<NodesOfFour>(MANY_VS_MANY, 4, 18, starts),
  (starts: bool): bool => advance<NodesOfFour>(MANY_VS_MANY, 4, 26, starts),
  (starts: bool): bool => advance<NodesOfSixteen>(MANY_VS_MANY, 16, 6, starts),
  (starts: bool): bool => advance<NodesOfSixteen>(MANY_VS_MANY, 16, 14, starts),
  (starts: bool): bool => advance<NodesOfSixteen>(MANY_VS_MANY, 16, 18, starts),
  (starts: bool): bool => advance<NodesOfSixteen>(MANY_VS_MANY, 16, 26, starts),
];

function nextIntersection(variant: i32, starts: bool): bool {
  const advanceVariant = unchecked(VARIANTS[variant]);
  for (let found = advanceVariant(starts); found; found = advanceVariant(false))
    if (facesIntersect(faceOfA, faceOfB)) return true;
  return false;
}

export function placementsAddress(): usize {
  return placements;
}

export function largeStackBytes(): u32 {
  return LARGE_STACK_BYTES;
}

export function intersects(first: usize, second: usize, variant: i32): bool {
  setPair(first, second);
  if (boundsApart(0)) return false;
  return nextIntersection(variant, true) || hasContainedShellOfAnyLayout(aToB);
}

/** Returns the number of pairs. */
export function intersectingPairs(first: usize, second: usize, variant: i32): u32 {
  setPair(first, second);
  pairs.length = 0;
  if (boundsApart(0)) return 0;
  for (let starts = true; nextIntersection(variant, starts); starts = false) listFaces(faceOfA, faceOfB);
  return pairs.length;
}
