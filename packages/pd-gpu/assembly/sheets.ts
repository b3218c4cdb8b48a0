// Open surfaces that cross although no two triangles do, because one passes the other exactly at its edges.
//
// Take a path on A between two points that are off B. If it passes through B an odd number of times and stays clear
// of B's open edges, it does so under every small translation, and the surfaces cross. Paths are pieced together
// from the contacts: points on A are joined into groups, each point knowing its parity relative to its group.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { nextCorner } from "@unclash/narrowphase/assembly/triangle";
import { treeB } from "@unclash/simd-traverse/assembly/pair";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { clearanceOf } from "./bodies";
import { middleOfContact } from "./contact";
import { placedA, placedB, placeFaces } from "./flush";
import { epsilon } from "./search";
import { crossingParity, trace } from "./trace";

const STOP_BYTES = 48;
const NONE: u32 = 0;

/** A point on A, in a hash table that is also a forest of groups. */
@unmanaged
class Stop {
  /** An edge of A by its two vertices and the face of B that it touches; or a face of A, twice, and 1. */
  first: u32;
  second: u32;
  third: u32;
  /** The address of its parent; a group's root has its own. NONE in an unused entry. */
  parent: usize;
  /** Of the path to its parent. */
  parity: u32;
  /** At a root: the group's least distance from B's open edges. */
  clearance: f64;
  /** At a root: how far from B the furthest point at even and at odd parity is. */
  evenHeight: f64;
  oddHeight: f64;
}

const stops = changetype<List>(memory.data(LIST_BYTES, 4));
const contact = vec3At(memory.data(24, 8));
const point = vec3At(memory.data(24, 8));
const edge = memory.data(48, 8);
const hub = changetype<Stop>(memory.data(STOP_BYTES, 8));

/** Set by `rootOf`: the parity of the path from the stop to its root. */
let parityToRoot: u32 = 0;

/** Starts afresh, with room for the stops of `pairCount` touching pairs. */
export function clearSheets(pairCount: u32): void {
  stops.length = 0;
  while (stops.length < 8 * pairCount) changetype<Stop>(stops.push(STOP_BYTES)).parent = NONE;
}

function resetStop(stop: Stop): void {
  stop.parent = changetype<usize>(stop);
  stop.parity = 0;
  stop.clearance = Infinity;
  stop.evenHeight = 0;
  stop.oddHeight = 0;
}

function stopFor(first: u32, second: u32, third: u32): Stop {
  let index = ((first * 0x9e3779b1) ^ (second * 0x85ebca6b) ^ (third * 0xc2b2ae35)) % (stops.length - 1);
  let stop = changetype<Stop>(stops.at(index, STOP_BYTES));
  while (stop.parent !== NONE && !(stop.first === first && stop.second === second && stop.third === third)) {
    index = (index + 1) % stops.length;
    stop = changetype<Stop>(stops.at(index, STOP_BYTES));
  }
  if (stop.parent === NONE) {
    stop.first = first;
    stop.second = second;
    stop.third = third;
    resetStop(stop);
  }
  return stop;
}

function rootOf(stop: Stop): Stop {
  let at = stop;
  parityToRoot = 0;
  while (at.parent !== changetype<usize>(at)) {
    // Each stop on the way is moved up to its grandparent, which keeps paths short.
    const parent = changetype<Stop>(at.parent);
    at.parity ^= parent.parity;
    at.parent = parent.parent;
    parityToRoot ^= at.parity;
    at = changetype<Stop>(at.parent);
  }
  return at;
}

function addHeights(root: Stop, parity: u32, even: f64, odd: f64): void {
  root.evenHeight = max(root.evenHeight, parity === 0 ? even : odd);
  root.oddHeight = max(root.oddHeight, parity === 0 ? odd : even);
}

/** Joins the group of `contact` to that of a stop at `point`. `hub` stands for the contact: it is never a parent. */
function joinTo(stop: Stop, reach: f64): void {
  const clearance = trace(contact, point, reach);
  if (clearance <= 8 * epsilon) return;
  const other = rootOf(stop);
  const parity = parityToRoot ^ crossingParity;
  const own = rootOf(hub);
  if (own === other) return;
  own.parent = changetype<usize>(other);
  own.parity = parity ^ parityToRoot;
  other.clearance = min(clearance, min(other.clearance, own.clearance));
  addHeights(other, own.parity, own.evenHeight, own.oddHeight);
}

/** Adds `point`, which is on the same face of A as the contact, as an end of paths. Returns whether it is one. */
function addEnd(reach: f64): bool {
  const clearance = min(clearanceOf(false, point, reach, 0), trace(contact, point, reach));
  if (clearance <= 8 * epsilon) return false;
  const root = rootOf(hub);
  addHeights(root, parityToRoot ^ crossingParity, clearance, 0);
  return true;
}

/**
 * Takes in two faces of surfaces that touch with A at `t`. Returns a distance that A must move before the surfaces
 * can stop crossing, or 0 if no crossing has shown so far.
 */
export function sheetCrossing(faceA: Face, faceB: Face, t: Vec3): f64 {
  placeFaces(faceA, faceB, t);
  if (!middleOfContact(contact, changetype<usize>(placedA), 3, placedB)) return 0;
  const reach =
    0.5 *
    sqrt(
      max(placedA.corner(0).distanceSquared(placedA.corner(1)), placedA.corner(0).distanceSquared(placedA.corner(2))),
    );
  resetStop(hub);
  for (let k = 0; k < 3; k++) {
    // The lower vertex comes first, so that both faces at an edge find the very same point on it.
    const from = faceA.corner(k) < faceA.corner(nextCorner(k)) ? k : nextCorner(k);
    const to = k + nextCorner(k) - from;
    vec3At(edge).copy(placedA.corner(from));
    vec3At(edge + 24).copy(placedA.corner(to));
    if (middleOfContact(point, edge, 2, placedB)) {
      joinTo(
        stopFor(faceA.corner(from), faceA.corner(to), u32(changetype<usize>(faceB) - changetype<usize>(treeB))),
        reach,
      );
    }
  }
  placedA.centroid(point);
  joinTo(stopFor(faceA.id(), faceA.id(), 1), reach);
  for (let k = 0; k < 3; k++) {
    for (let share = 0.75; share > 1e-4; share /= 32) {
      point.setBetween(contact, placedA.corner(k), share);
      if (addEnd(reach)) break;
    }
  }
  const root = rootOf(hub);
  return max(0, min(root.clearance, min(root.evenHeight, root.oddHeight)) - 4 * epsilon);
}
