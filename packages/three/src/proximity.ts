import * as core from "@unclash/core";
import { checkContactOptions } from "@unclash/core/internal";
import { type Object3D, Vector3 } from "three";
import { collectBoth } from "./collect.js";
import { Cluster, type Search, visitNearPairs } from "./near-pairs.js";
import { describeObject, operands, type Part, type Piece } from "./piece.js";

export interface PartPair {
  partA: Part;
  partB: Part;
}

/** In the world. For objects that intersect, the distance is 0 and both points are one that they share. */
export interface Distance extends PartPair {
  distance: number;
  pointA: Vector3;
  pointB: Vector3;
}

/** In the world, with `pointA - pointB = distance * normal`. A negative distance is the local depth. */
export interface Contact extends Distance {
  /** Among the contacts of these two parts, it stays the same while the same two features touch. */
  id: number;
  /** Of length 1, from B to A. */
  normal: Vector3;
}

function searchObjects(a: Object3D, b: Object3D, search: Search, visit: (a: Piece, b: Piece) => void): void {
  visitNearPairs(...collectBoth(a, b), search, visit);
}

function describe(a: Piece, b: Piece, { distance, pointA, pointB }: core.Distance): Distance {
  const parts = { partA: a.partAt(pointA), partB: b.partAt(pointB) };
  return { distance, pointA: new Vector3(...pointA), pointB: new Vector3(...pointB), ...parts };
}

/** Whether two objects share a point: they touch, cross, or one is inside a solid of the other. */
export function intersects(a: Object3D, b: Object3D): boolean {
  const search = { reach: 0 };
  searchObjects(a, b, search, (first: Piece, second: Piece): void => {
    if (core.intersects(...operands(first.placed, second.placed))) search.reach = -1;
  });
  return search.reach < 0;
}

/** The parts of two intersecting pieces that meet, or where one only contains the other, the nearest two. */
export function meetingParts(a: Piece, b: Piece): PartPair[] {
  if (a.members.length + b.members.length === 0) return [{ partA: a.part, partB: b.part }];
  const clusterOf = (piece: Piece): Cluster => new Cluster(piece.members.length > 0 ? piece.members : [piece]);
  const pairs: PartPair[] = [];
  visitNearPairs(clusterOf(a), clusterOf(b), { reach: 0 }, (first: Piece, second: Piece): void => {
    if (core.intersects(...operands(first.placed, second.placed)))
      pairs.push({ partA: first.part, partB: second.part });
  });
  if (pairs.length > 0) return pairs;
  const { partA, partB } = describe(a, b, core.distance(...operands(a.placed, b.placed)));
  return [{ partA, partB }];
}

/** Every mesh or instance of A with each one of B that it intersects, in no promised order. */
export function intersectingParts(a: Object3D, b: Object3D): PartPair[] {
  const pairs: PartPair[] = [];
  searchObjects(a, b, { reach: 0 }, (first: Piece, second: Piece): void => {
    if (core.intersects(...operands(first.placed, second.placed))) pairs.push(...meetingParts(first, second));
  });
  return pairs;
}

/** How far apart two objects are, where, and between which of their parts. */
export function distance(a: Object3D, b: Object3D): Distance {
  const search = { reach: Infinity };
  let nearest: [Piece, Piece, core.Distance] | undefined;
  searchObjects(a, b, search, (first: Piece, second: Piece): void => {
    const pair = operands(first.placed, second.placed);
    if (nearest && core.isClear(...pair, search.reach)) return;
    nearest = [first, second, core.distance(...pair)];
    search.reach = nearest[2].distance || -1;
  });
  if (nearest) return describe(...nearest);
  const names = `${describeObject(a)} or ${describeObject(b)}`;
  throw new core.UnclashError("invalid-mesh", `there is no distance, since ${names} draws no triangle`);
}

/** The contacts of each two parts, the deepest first. With `max`, each two get one before any get a second. */
export function contacts(a: Object3D, b: Object3D, options: core.ContactOptions = {}): Contact[] {
  const { margin, max } = checkContactOptions(options);
  const found: { rank: number; contact: Contact }[] = [];
  searchObjects(a, b, { reach: margin }, (first: Piece, second: Piece): void => {
    for (const [rank, own] of core.contacts(...operands(first.placed, second.placed), options).entries()) {
      found.push({
        rank,
        contact: { id: own.id, normal: new Vector3(...own.normal), ...describe(first, second, own) },
      });
    }
  });
  return found
    .sort((p, q): number => p.rank - q.rank || p.contact.distance - q.contact.distance)
    .slice(0, max)
    .map(({ contact }): Contact => contact)
    .sort((p: Contact, q: Contact): number => p.distance - q.distance);
}
