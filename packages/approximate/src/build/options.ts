import { VOLUME_KINDS, type VolumeKind } from "@unclash/bv";
import { checkKind } from "@unclash/bv/internal";
import { checkChoice, checkCount, checkPositive, refuseOption, refuseUnknownOptions } from "@unclash/math/internal";

export interface ApproximateOptions {
  /** The most nodes to store, from 1 to 4,095. By default 255, or 4,095 if there is an `error`. */
  readonly maxNodes?: number;
  /** The error to reach with few nodes, in the shape's units. */
  readonly error?: number;
  /** "outer", the default, covers the shape. "inner" stays inside its solid. */
  readonly side?: "outer" | "inner";
  /** The kinds of volume to choose from. All by default. */
  readonly kinds?: readonly VolumeKind[];
}

export interface Settings {
  readonly maxNodes: number;
  readonly error: number | undefined;
  readonly inner: boolean;
  /** The cheapest first. */
  readonly kinds: readonly VolumeKind[];
}

export const MAX_NODES = 4095;
const DEFAULT_NODES = 255;

export function checkOptions(options: ApproximateOptions): Settings {
  refuseUnknownOptions("approximate", options, ["maxNodes", "error", "side", "kinds"]);
  const {
    error,
    maxNodes = error === undefined ? DEFAULT_NODES : MAX_NODES,
    side = "outer",
    kinds = VOLUME_KINDS,
  } = options;
  checkCount("maxNodes", maxNodes, 1, MAX_NODES);
  if (error !== undefined) checkPositive("error", error);
  checkChoice("side", side, ["outer", "inner"]);
  if (!(Array.isArray(kinds) && kinds.length > 0)) refuseOption("kinds", "a list of one or more kinds", kinds);
  for (const kind of kinds) checkKind(kind);
  const ordered = VOLUME_KINDS.filter((kind: VolumeKind): boolean => kinds.includes(kind));
  return { maxNodes, error, inner: side === "inner", kinds: ordered };
}
