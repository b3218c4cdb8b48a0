// Cuts flat regions into convex polygons. A region that is not convex is cut along the line of an edge at a notch,
// which on a grid follows the mesh's own edges, and its parts are tried again.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { hasArea } from "./piece-faces";
import { fitPlane, gatherRegions, leadsToGroup, regionEnd } from "./piece-regions";
import {
  bulge,
  edgeStarts,
  faceGroups,
  faceOrder,
  heightOver,
  isOnSegment,
  NONE,
  nextEdge,
  Polygon,
  polygonAt,
  polygonCorners,
  startOf,
  tolerance,
  tree,
  vertexWords,
} from "./piece-work";
import { MAX_HULL_POINTS } from "./pieces";

/** What is still not convex after so many cuts falls into single faces, so no face is handled more often. */
const MAX_CUTS = 40;

let polygonCount: u32 = 0;
let cornerTotal: u32 = 0;

const middle = changetype<Vec3>(memory.data(24, 8));
const cutNormal = changetype<Vec3>(memory.data(24, 8));
const centroid = changetype<Vec3>(memory.data(24, 8));

/** The vertex that follows on the rim that was last traced. @inline */
function after(vertex: u32): u32 {
  return vertexWords.get(2 * vertex + 1);
}

let rimStart: u32 = 0;

/** Links a region's rim. Returns how many edges it has, or 0 if it touches itself. */
function traceRim(start: u32, end: u32): u32 {
  const group = faceGroups.get(faceOrder.get(start));
  let length: u32 = 0;
  let simple = true;
  for (let at = start; at < end; at++) {
    const face = faceOrder.get(at);
    for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
      if (leadsToGroup(edge, group)) continue;
      rimStart = edgeStarts.get(edge);
      if (vertexWords.get(2 * rimStart) === group) simple = false;
      vertexWords.set(2 * rimStart, group);
      vertexWords.set(2 * rimStart + 1, edgeStarts.get(nextEdge(edge)));
      length++;
    }
  }
  return simple ? length : 0;
}

/** Writes the corners of a rim that is one loop of `length` edges and never turns right; otherwise returns false. */
function findCorners(polygon: Polygon, length: u32): bool {
  let vertex = rimStart;
  polygon.cornerCount = 0;
  for (let step: u32 = 0; step < length; step++) {
    if (step > 0 && vertex === rimStart) return false;
    const corner = after(vertex);
    const turn = bulge(polygon, tree.vertex(vertex), tree.vertex(corner), tree.vertex(after(corner)));
    if (turn < -tolerance) return false;
    if (turn > tolerance) {
      if (polygon.cornerCount === MAX_HULL_POINTS) return false;
      polygon.corners.set(polygon.cornerCount++, corner);
    }
    vertex = corner;
  }
  return polygon.cornerCount >= 3;
}

/** Whether the rim runs straight from corner to corner, and goes round once. Its faces then tile the polygon. */
function cornersSpanRim(polygon: Polygon): bool {
  const count = polygon.cornerCount;
  for (let i: u32 = 0; i < count; i++) {
    const last = polygon.corners.get((i + 1) % count);
    const from = tree.vertex(polygon.corners.get(i));
    const to = tree.vertex(last);
    for (let vertex = after(polygon.corners.get(i)); vertex !== last; vertex = after(vertex)) {
      if (!isOnSegment(from, tree.vertex(vertex), to)) return false;
    }
    for (let j: u32 = 2; j < count; j++) {
      if (bulge(polygon, from, tree.vertex(polygon.corners.get((i + j) % count)), to) >= 0) return false;
    }
  }
  return true;
}

function openPolygon(start: u32, end: u32): Polygon {
  const polygon = polygonAt(polygonCount);
  polygon.start = start;
  polygon.end = end;
  polygon.corners = polygonCorners.from(cornerTotal);
  polygon.piece = NONE;
  polygon.offeredBy = NONE;
  return polygon;
}

function keepPolygon(polygon: Polygon): void {
  polygonCount++;
  cornerTotal += polygon.cornerCount;
}

/** A face without area keeps the ends of its longest edge. */
function keepFace(at: u32): void {
  const polygon = openPolygon(at, at + 1);
  const face = faceOrder.get(at);
  fitPlane(polygon, at, at + 1);
  polygon.corners.copy(edgeStarts.from(3 * face), 3);
  polygon.cornerCount = 3;
  if (!hasArea(face)) {
    let longest: f64 = 0;
    for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
      const squared = startOf(edge).distanceSquared(startOf(nextEdge(edge)));
      if (squared <= longest) continue;
      longest = squared;
      polygon.corners.set(0, edgeStarts.get(edge));
      polygon.corners.set(1, edgeStarts.get(nextEdge(edge)));
    }
    polygon.cornerCount = longest > 0 ? 2 : 1;
  }
  keepPolygon(polygon);
}

function centroidAt(at: u32): Vec3 {
  const edge = 3 * faceOrder.get(at);
  centroid.setSum(startOf(edge), startOf(edge + 1));
  centroid.setSum(centroid, startOf(edge + 2));
  centroid.setScaled(centroid, 1.0 / 3);
  return centroid;
}

/** Moves the faces behind `cutNormal` at `origin` to the front, and returns where the others start. */
function partition(start: u32, end: u32, origin: Vec3): u32 {
  let split = start;
  for (let at = start; at < end; at++) {
    if (heightOver(cutNormal, origin, centroidAt(at)) >= 0) continue;
    const face = faceOrder.get(at);
    faceOrder.set(at, faceOrder.get(split));
    faceOrder.set(split++, face);
  }
  return split;
}

/** Cuts along the rim's edge into the notch that is nearest the middle. Returns `start` if there is no notch. */
function cutAtNotch(normal: Vec3, start: u32, end: u32): u32 {
  const group = faceGroups.get(faceOrder.get(start));
  let best = NONE;
  let nearest: f64 = Infinity;
  for (let at = start; at < end; at++) {
    const face = faceOrder.get(at);
    for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
      if (leadsToGroup(edge, group)) continue;
      const vertex = edgeStarts.get(nextEdge(edge));
      const squared = tree.vertex(vertex).distanceSquared(middle);
      if (squared >= nearest) continue;
      if (bulge(normal, startOf(edge), tree.vertex(vertex), tree.vertex(after(vertex))) >= -tolerance) continue;
      nearest = squared;
      best = edge;
    }
  }
  if (best === NONE) return start;
  cutNormal.setDifference(startOf(nextEdge(best)), startOf(best));
  cutNormal.setCross(cutNormal, normal);
  return partition(start, end, startOf(best));
}

/** Cuts through the middle, across the way to the furthest face. */
function cutInHalf(start: u32, end: u32): u32 {
  cutNormal.set(0, 0, 0);
  for (let at = start; at < end; at++) {
    if (centroidAt(at).distanceSquared(middle) > cutNormal.lengthSquared()) cutNormal.setDifference(centroid, middle);
  }
  return partition(start, end, middle);
}

function cutRegion(start: u32, end: u32, cuts: i32): void {
  if (end - start > 1 && cuts < MAX_CUTS) {
    const polygon = openPolygon(start, end);
    const rimLength = traceRim(start, end);
    if (fitPlane(polygon, start, end) && findCorners(polygon, rimLength) && cornersSpanRim(polygon)) {
      keepPolygon(polygon);
      return;
    }
    middle.set(0, 0, 0);
    for (let at = start; at < end; at++) middle.setStep(middle, centroidAt(at), 1 / f64(end - start));
    let split = cutAtNotch(polygon, start, end);
    if (split === start || split === end) split = cutInHalf(start, end);
    if (split !== start && split !== end) {
      gatherRegions(start, split);
      gatherRegions(split, end);
      cutRegions(start, end, cuts + 1);
      return;
    }
  }
  for (let at = start; at < end; at++) keepFace(at);
}

function cutRegions(from: u32, to: u32, cuts: i32): void {
  for (let start = from, end = from; start < to; start = end) {
    end = regionEnd(start, to);
    cutRegion(start, end, cuts);
  }
}

/** Turns the regions into polygons, and counts them. Leaves each face's polygon in `faceGroups`. */
export function findPolygons(): u32 {
  polygonCount = 0;
  cornerTotal = 0;
  vertexWords.clear(2 * tree.vertexCount);
  cutRegions(0, tree.faceCount, 0);
  for (let index: u32 = 0; index < polygonCount; index++) {
    const polygon = polygonAt(index);
    for (let at = polygon.start; at < polygon.end; at++) faceGroups.set(faceOrder.get(at), index);
  }
  return polygonCount;
}
