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
  kind("intersects", 150_000, 100, 0.01, () => checkIntersects),
  kind("intersectingPairs", 50_000, 100, 0.01, () => checkPairs),
  kind("distance", 100_000, 100, 0.01, () => checkDistance),
  kind("isClear", 80_000, 100, 0.005, () => checkIsClear),
  kind("batches", 10_000, 50, 0.02, () => checkBatches),
  kind("raycast", 100_000, 100, 0.02, () => checkRaycast),
  kind("closestPoint", 140_000, 100, 0.02, () => checkClosestPoint),
  kind("signedDistance", 130_000, 100, 0.02, () => checkSignedDistance),
  kind("containsPoint", 140_000, 100, 0.02, () => checkContainsPoint),
  kind("penetration", 12_000, 10, 0.1, () => checkPenetration),
  kind("depthOptions", 8000, 10, 0.1, () => checkDepthOptions),
  kind("trackedDepth", 10_000, 20, 0.05, checkTracking),
  kind("solver", 2000, 10, 0.1, checkSolver),
  kind("interference", 4000, 10, 0.1, () => checkInterference),
  kind("contacts", 15_000, 20, 0.1, () => checkContacts),
  kind("approximate", 2000, 1, 0.1, checkApproximate),
  kind("bounds", 25_000, 250, 0.01, checkBounds),
  kind("scene", 4000, 20, 0.2, checkScene),
  kind("saving", 4000, 10, 0.05, checkSaving),
  kind("sweep", 9000, 10, 0.05, () => checkSweep),
  kind("moveAndSlide", 3000, 10, 0.1, () => checkSlide),
  kind("generalized", 2000, 4, 0.2, () => checkGeneralized),
];
