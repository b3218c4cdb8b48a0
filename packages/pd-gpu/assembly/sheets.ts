// Open surfaces that cross although no two triangles do, because one passes the other exactly at its edges.
//
// Take a path on one body between two points that are off the other, the sheet. If it passes through the sheet an odd
// number of times and stays clear of its open edges, it does so under every small translation, and the surfaces
// cross. Paths are pieced together from the contacts: points are joined into groups, each knowing its parity.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { nextCorner, TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { clearanceOf, facesNear, readFace } from "./bodies";
import { middleOfContact } from "./contact";
import { epsilon } from "./search";
import { crossingParity, lastPassage, trace } from "./trace";

const STOP_BYTES = 48;
const NONE: u32 = 0;
/** After this many ever nearer ends on the sheet, the way to a corner is taken to lie in it. */
const MOST_ENDS_ON_SHEET = 3;

/** A point of a path, in a hash table that is also a forest of groups. */
@unmanaged
class Stop {
  /** An edge by its two vertices, and twice the number of the face that it touches; or a face, twice, and 1. */
  first: u32;
  second: u32;
  third: u32;
  /** The address of its parent; a group's root has its own. NONE in an unused entry. */
  parent: usize;
  /** Of the path to its parent. */
  parity: u32;
  /** At a root: the group's least distance from the sheet's open edges. */
  clearance: f64;
  /** At a root: how far from the sheet the furthest point at even and at odd parity is. */
  evenHeight: f64;
  oddHeight: f64;
}

const stops = changetype<List>(memory.data(LIST_BYTES, 4));
const contact = changetype<Vec3>(memory.data(24, 8));
const point = changetype<Vec3>(memory.data(24, 8));
const pivot = changetype<Vec3>(memory.data(24, 8));
const normal = changetype<Vec3>(memory.data(24, 8));
const edge = memory.data(48, 8);
/** The face that the path is on and the face of the sheet, both as the sheet's body sees them. */
const ground = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const sheet = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const MAX_NEIGHBOURS = 64;
const neighbours = memory.data(4 * MAX_NEIGHBOURS, 4);
const hub = changetype<Stop>(memory.data(STOP_BYTES, 8));

/** Paths that come nearer to an open edge than this share of their face are not used. */
let berth: f64 = 0;
let sheetIsA = false;
/** Set by `rootOf`: the parity of the path from the stop to its root. */
let parityToRoot: u32 = 0;

/** Faces this near count as in contact. A face that pokes through by more has a point clearly on the far side. */
export function sheetReach(): f64 {
  return 16 * epsilon;
}

/** Starts afresh, with room for the stops of `pairCount` touching pairs. */
export function clearSheets(pairCount: u32, againstA: bool, leastBerth: f64): void {
  sheetIsA = againstA;
  berth = leastBerth;
  stops.length = 0;
  while (stops.length < 12 * pairCount) changetype<Stop>(stops.push(STOP_BYTES)).parent = NONE;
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
  const clearance = trace(sheetIsA, contact, point, reach);
  if (clearance <= max(8 * epsilon, berth * reach)) return;
  const other = rootOf(stop);
  const parity = parityToRoot ^ crossingParity;
  const own = rootOf(hub);
  if (own === other) return;
  own.parent = changetype<usize>(other);
  own.parity = parity ^ parityToRoot;
  other.clearance = min(clearance, min(other.clearance, own.clearance));
  addHeights(other, own.parity, own.evenHeight, own.oddHeight);
}

/** Adds ends from `pivot` towards each corner of `ground`, given the parity and clearance of the path to the pivot. */
function addEnds(parity: u32, clearance: f64): void {
  if (trace(sheetIsA, pivot, pivot, clearance) <= 8 * epsilon) return;
  for (let k = 0; k < 3; k++) {
    const span = sqrt(pivot.distanceSquared(ground.corner(k)));
    for (let share = 0.75, onSheet = 0; onSheet < MOST_ENDS_ON_SHEET && share * span > 8 * epsilon; ) {
      point.setBetween(pivot, ground.corner(k), share);
      let height = clearanceOf(sheetIsA, point, clearance, 0);
      if (height <= 8 * epsilon) onSheet++;
      else height = min(height, trace(sheetIsA, pivot, point, clearance));
      if (height <= 8 * epsilon) {
        share /= 32;
        continue;
      }
      const root = rootOf(hub);
      addHeights(root, parityToRoot ^ parity ^ crossingParity, height, 0);
      // A path that goes in and out again ends on the side where it began, so a shorter one must end in between.
      share *= 0.4 * lastPassage;
    }
  }
}

/** Adds ends on each face through `pivot`, which is on the contact's face. They need not share an edge with it. */
function addEndsAroundPivot(t: Vec3, reach: f64): void {
  const clearance = trace(sheetIsA, contact, pivot, reach);
  const parity = crossingParity;
  point.setStep(pivot, t, sheetIsA ? 1 : -1);
  const count = clearance > 8 * epsilon ? facesNear(neighbours, MAX_NEIGHBOURS, !sheetIsA, point, epsilon) : 0;
  for (let index = 0; index < count; index++) {
    readGround(load<Face>(neighbours + 4 * index), t);
    if (closestOnTriangle(point, pivot, ground) <= epsilon * epsilon) addEnds(parity, clearance);
  }
}

function readGround(face: Face, t: Vec3): void {
  readFace(ground, !sheetIsA, face);
  for (let k = 0; k < 3; k++) ground.corner(k).setStep(ground.corner(k), t, sheetIsA ? -1 : 1);
}

/**
 * Takes in two faces of surfaces that touch with A at `t`. Returns a distance that A must move before the surfaces
 * can stop crossing, or 0 if no crossing has shown so far.
 */
export function sheetCrossing(faceA: Face, faceB: Face, t: Vec3): f64 {
  const groundFace = sheetIsA ? faceB : faceA;
  const sheetFace = sheetIsA ? faceA : faceB;
  readGround(groundFace, t);
  readFace(sheet, sheetIsA, sheetFace);
  if (!middleOfContact(contact, changetype<usize>(ground), 3, sheet, 2 * sheetReach())) return 0;
  const origin = ground.corner(0);
  const reach = 0.5 * sqrt(max(origin.distanceSquared(ground.corner(1)), origin.distanceSquared(ground.corner(2))));
  resetStop(hub);
  // Three edges, then three corners as edges from a vertex to itself.
  for (let part = 0; part < 6; part++) {
    const start = part % 3;
    const end = part < 3 ? nextCorner(start) : start;
    // The lower vertex comes first, so that both faces at an edge find the very same point on it.
    const from = groundFace.corner(start) < groundFace.corner(end) ? start : end;
    const to = start + end - from;
    vec3At(edge).copy(ground.corner(from));
    vec3At(edge + 24).copy(ground.corner(to));
    if (!middleOfContact(point, edge, 2, sheet, 2 * sheetReach())) continue;
    joinTo(stopFor(groundFace.corner(from), groundFace.corner(to), 2 * sheetFace.id()), reach);
  }
  ground.centroid(point);
  joinTo(stopFor(groundFace.id(), groundFace.id(), 1), reach);
  // Around the contact, for the joint of a wire or a T-junction.
  pivot.copy(contact);
  addEnds(0, reach);
  addEndsAroundPivot(t, reach);
  // Past a corner that is only just through the sheet, for an end that is well clear of it.
  sheet.normal(normal);
  normal.normalize();
  for (let k = 0; k < 3; k++) {
    readGround(groundFace, t);
    pivot.copy(ground.corner(k));
    const height = abs(normal.dot(pivot) - normal.dot(contact));
    if (height > 2 * sheetReach() && height < reach / 8) addEndsAroundPivot(t, reach);
  }
  const root = rootOf(hub);
  return max(0, min(root.clearance, min(root.evenHeight, root.oddHeight)) - 4 * epsilon);
}
