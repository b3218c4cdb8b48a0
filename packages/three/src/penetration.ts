import * as core from "@unclash/core";
import { checkPenetrationOptions } from "@unclash/core/internal";
import { type Object3D, Vector3, type Vector3Like } from "three";
import { collectBoth } from "./collect.js";
import { visitNearPairs } from "./near-pairs.js";
import { operands, type Piece } from "./piece.js";
import { meetingParts, type PartPair } from "./proximity.js";
import { unite } from "./union.js";

export interface Penetration extends Omit<core.Penetration, "translation"> {
  /** In the world. It moves all of A to a pose that is free of all of B, and its length is `depth`. */
  translation: Vector3;
  /** The parts that intersect before the move. */
  parts: PartPair[];
}

export interface PenetrationOptions extends Omit<core.PenetrationOptions, "previous" | "direction" | "planeNormal"> {
  /** A result for a nearby pose. The search starts from its translation. */
  readonly previous?: Penetration;
  /** A may move only this way in the world, and not against it. */
  readonly direction?: Vector3Like;
  /** A may move only at right angles to this. */
  readonly planeNormal?: Vector3Like;
}

/** Anything but a vector is left for core to judge. */
function toArray<T>(value: Vector3Like | T): core.Vec3 | T {
  const vector = value as Vector3Like | undefined;
  return vector?.x === undefined ? (value as T) : [vector.x, vector.y, vector.z];
}

function toCoreOptions(options: PenetrationOptions): core.PenetrationOptions {
  if (typeof options !== "object" || options === null) return options;
  const { previous, direction, planeNormal } = options;
  return {
    ...options,
    previous: previous && { ...previous, translation: toArray<never>(previous.translation) },
    direction: toArray<undefined>(direction),
    planeNormal: toArray<undefined>(planeNormal),
  };
}

/** Once a move is blocked, every piece within this many times its length joins the search, so rounds are few. */
const WIDENING = 1.5;

/**
 * The shortest move that frees the whole of A from the whole of B, with a proof.
 *
 * Only the pieces that matter are united. Fewer pieces are never harder to free, so their lower bound holds for the
 * whole; and their move is the answer as soon as it runs into none of the others.
 */
export function penetration(a: Object3D, b: Object3D, options: PenetrationOptions = {}): Penetration {
  const settings = toCoreOptions(options);
  checkPenetrationOptions(settings);
  const start = performance.now();
  const [first, second] = collectBoth(a, b);
  const chosen = new Set<Piece>();
  const choose = (p: Piece, q: Piece): void => void chosen.add(p).add(q);
  const parts: PartPair[] = [];
  visitNearPairs(first, second, { reach: 0 }, (p: Piece, q: Piece): void => {
    if (!core.intersects(...operands(p.placed, q.placed))) return;
    choose(p, q);
    parts.push(...meetingParts(p, q));
  });
  if (parts.length === 0)
    return { status: "apart", depth: 0, lower: 0, translation: new Vector3(), backend: "wasm", parts };

  const isChosen = (piece: Piece): boolean => chosen.has(piece);
  const isBlocked = (offset: Vector3): boolean => {
    const search = { reach: 0, offset };
    visitNearPairs(first, second, search, (p: Piece, q: Piece): void => {
      if (isChosen(p) && isChosen(q)) return;
      const pose = [...p.placed.pose];
      for (let k = 0; k < 3; k++) pose[12 + k] += offset.getComponent(k);
      if (core.intersects(...operands({ ...p.placed, pose }, q.placed))) search.reach = -1;
    });
    return search.reach < 0;
  };
  for (;;) {
    const pair = operands(unite(first.pieces.filter(isChosen)), unite(second.pieces.filter(isChosen)));
    const timeLimit = settings.timeLimit && Math.max(1e-3, settings.timeLimit - (performance.now() - start));
    const result = core.penetration(...pair, { ...settings, timeLimit });
    const translation = new Vector3(...result.translation);
    // Uniting rounds the vertices anew, which can open a contact by a hair.
    if (result.depth === 0)
      return { ...result, status: result.status === "apart" ? "touching" : result.status, translation, parts };
    if (!isBlocked(translation)) return { ...result, translation, parts };
    visitNearPairs(first, second, { reach: WIDENING * result.depth }, choose);
  }
}
