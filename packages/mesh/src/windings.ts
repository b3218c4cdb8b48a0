// Which way the caller wound each shell, which is what tells a cavity from a buried solid. A lead is the area that is
// wound outward less the area that is wound inward.
import { add, scale } from "@unclash/math";
import { addMeasures, emptyMeasures, type Measures, type Patches } from "./patches.js";

/** As shares of the area. */
const PLAIN_LEAD = 3 / 4;
const LEAST_LEAD_OF_KNOT = 1 / 3;

export interface Winding {
  /** 1 if outward, -1 if inward, 0 for a surface. */
  sign: number;
  /** Nearly all of the shell's area agrees. */
  isPlain: boolean;
  /** The shell is in a knot that is near a tie. Its triangles may well make up bodies that are wound the other way. */
  isGuess: boolean;
}

/** Groups that share edges, where the order of the triangles does not say which body each belongs to. */
export interface Knot {
  groups: number[];
  /** 1 if they enclose a positive volume as the caller wound them, or else -1. */
  handedness: number;
}

export function handednessOf(parts: Measures[]): number {
  // Flipped walls leave a boundary, and then the volume depends on its origin. From the middle, most count alike.
  const sum = parts.map(({ origin }: Measures): number[] => origin).reduce(add);
  const whole = emptyMeasures(scale(sum, 1 / parts.length));
  for (const part of parts) addMeasures(whole, part, part.agreement / part.area || 0);
  return whole.volume < 0 ? -1 : 1;
}

/**
 * One for each group. The shells of a knot are only one of several ways to deal out its walls, and the deal can gather
 * a minority of flipped triangles into one shell's majority. So a shell there is wound as the whole knot is, unless
 * it is plain by itself.
 */
export function findWindings(totals: Measures[], knots: Knot[], patches: Patches): Winding[] {
  const isClosed = (group: number): boolean => !patches.isSurface[group];
  const leadOf = (group: number): number => Math.sign(totals[group].volume) * totals[group].agreement;
  const windings = totals.map(
    ({ area }: Measures, group: number): Winding => ({
      // A tie counts as outward.
      sign: isClosed(group) ? (leadOf(group) < -1e-9 * area ? -1 : 1) : 0,
      isPlain: Math.abs(leadOf(group)) > PLAIN_LEAD * area,
      isGuess: false,
    }),
  );
  for (const { groups, handedness } of knots) {
    const shells = [...new Set(groups.map((group: number): number => patches.groupOf(group)))].filter(isClosed);
    let [lead, area] = [0, 0];
    for (const shell of shells) {
      lead += leadOf(shell);
      area += totals[shell].area;
    }
    const isGuess = Math.abs(lead) <= LEAST_LEAD_OF_KNOT * area;
    const shared = { sign: isGuess ? handedness : Math.sign(lead), isPlain: false, isGuess };
    for (const shell of shells) if (!windings[shell].isPlain) windings[shell] = shared;
  }
  return windings;
}

/** Whether a shell is a cavity of a solid that holds it. A guess drops no material unless the inner shell is plain. */
export function hollows(inner: Winding, outer: Winding): boolean {
  return inner.sign !== outer.sign && (inner.isPlain || !(inner.isGuess || outer.isGuess));
}
