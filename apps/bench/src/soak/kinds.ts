import { checkApproximate, checkBounds } from "./checks/approximations.js";
import { checkContacts } from "./checks/contacts.js";
import { checkDepthOptions, checkInterference, checkPenetration, checkSolver, checkTracking } from "./checks/depth.js";
import { checkSaving, checkScene } from "./checks/keeping.js";
import { checkGeneralized, checkSlide, checkSweep } from "./checks/motion.js";
import { checkClosestPoint, checkContainsPoint, checkRaycast, checkSignedDistance } from "./checks/probes.js";
import { checkBatches, checkDistance, checkIntersects, checkIsClear, checkPairs } from "./checks/proximity.js";
import type { Case, Check } from "./trial.js";

/** A case makes two shapes, and asks one kind of query about them at several poses. */
export interface Kind {
  readonly name: string;
  /** In a full run. */
  readonly queries: number;
  readonly queriesPerCase: number;
  /** The share of the queries that is offered to the oracles. */
  readonly sample: number;
  prepare(shared: Case): Check | Promise<Check>;
}

function kind(name: string, queries: number, queriesPerCase: number, sample: number, prepare: Kind["prepare"]): Kind {
  return { name, queries, queriesPerCase, sample, prepare };
}

/** A million queries. The further queries that a check asks, to compare with, are not counted. */
export const KINDS: readonly Kind[] = [
  kind("intersects", 160_000, 50, 0.02, () => checkIntersects),
  kind("intersectingPairs", 50_000, 50, 0.02, () => checkPairs),
  kind("distance", 140_000, 50, 0.02, () => checkDistance),
  kind("isClear", 80_000, 50, 0.01, () => checkIsClear),
  kind("batches", 15_000, 25, 0.02, () => checkBatches),
  kind("raycast", 110_000, 50, 0.04, () => checkRaycast),
  kind("closestPoint", 110_000, 50, 0.04, () => checkClosestPoint),
  kind("signedDistance", 100_000, 50, 0.04, () => checkSignedDistance),
  kind("containsPoint", 100_000, 50, 0.04, () => checkContainsPoint),
  kind("penetration", 20_000, 10, 0.1, () => checkPenetration),
  kind("depthOptions", 10_000, 10, 0.1, () => checkDepthOptions),
  kind("trackedDepth", 10_000, 20, 0.1, checkTracking),
  kind("solver", 3000, 10, 0.1, checkSolver),
  kind("interference", 6000, 10, 0.2, () => checkInterference),
  kind("contacts", 20_000, 20, 0.1, () => checkContacts),
  kind("approximate", 2000, 1, 0.2, checkApproximate),
  kind("bounds", 25_000, 100, 0.02, checkBounds),
  kind("scene", 8000, 20, 0.1, checkScene),
  kind("saving", 10_000, 10, 0.05, checkSaving),
  kind("sweep", 15_000, 10, 0.05, () => checkSweep),
  kind("moveAndSlide", 4000, 10, 0.1, () => checkSlide),
  kind("generalized", 2000, 4, 0.5, () => checkGeneralized),
];
