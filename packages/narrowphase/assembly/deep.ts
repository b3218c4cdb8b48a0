// DEEP (Kim, Lin and Manocha): a descent over the faces of the Minkowski difference of two polytopes, which is never
// built. A hub is a vertex of each body with a common supporting direction. The directions that a hub supports are a
// cell of the overlay of the two Gauss maps, and that cell's corners are the normals of the faces around the hub.
import { greater, lesser, Vec3 } from "@unclash/math/assembly/vec3";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { Vertex } from "./convex-body";
import { HalfEdge, sideA, sideB } from "./convex-edges";
import { frameA, overlapAlong, pair, ROUNDING } from "./convex-pair";
import { extremeVertex, floodPlateau } from "./convex-support";

/** A corner may lie outside its cell by this angle. */
const ANGLE_SLACK: f64 = 1e-13;
/** Vertices within this share of a body's reach of its supporting plane lie in that plane. */
const LEVEL_SLACK: f64 = 1e-13;
/** In a face of this area, rounding moves the foot by less than `FOOT_MARGIN` of its sides. */
const LEAST_AREA: f64 = 1e-9;
const FOOT_MARGIN: f64 = 1e-5;

/** Moving A by the returned depth against this unit vector frees it. */
export const deepAxis = changetype<Vec3>(memory.data(24, 8));
/** How many hubs the last descent looked at. */
export let hubCount = 0;

const hub = changetype<Vec3>(memory.data(24, 8));
const corner = changetype<Vec3>(memory.data(24, 8));
const bestCorner = changetype<Vec3>(memory.data(24, 8));
const inA = changetype<Vec3>(memory.data(24, 8));
const left = changetype<Vec3>(memory.data(24, 8));
const right = changetype<Vec3>(memory.data(24, 8));
const along = changetype<Vec3>(memory.data(24, 8));
const levelA = changetype<List>(memory.data(LIST_BYTES, 4));
const levelB = changetype<List>(memory.data(LIST_BYTES, 4));
let leastOffset: f64 = 0;

/** Whether no edge from the vertex rises along `sign * direction`, which is in the body's own axes. @inline */
function supportsVertex(start: HalfEdge, direction: Vec3, sign: f64): bool {
  let edge = start;
  while (sign * edge.dot(direction) <= ANGLE_SLACK) {
    edge = edge.sibling();
    if (edge === start) break;
  }
  return sign * edge.dot(direction) <= ANGLE_SLACK;
}

/** Whether `sign * direction`, which is across the edge, lies on the edge's arc of the Gauss map. @inline */
function supportsEdge(edge: HalfEdge, direction: Vec3, sign: f64): bool {
  const twin = edge.twin;
  if (sign * direction.dot(edge.inward()) > ANGLE_SLACK || sign * direction.dot(twin.inward()) > ANGLE_SLACK)
    return false;
  return sign * (direction.dot(edge.normal()) + direction.dot(twin.normal())) > -1;
}

/** @inline */
function keep(normal: Vec3, sign: f64, offset: f64): void {
  leastOffset = offset;
  bestCorner.setScaled(normal, sign);
}

/** `along` is A's edge in the pair's frame. */
function tryCrossing(edgeA: HalfEdge, edgeB: HalfEdge): void {
  corner.setStableCross(along, edgeB);
  if (corner.normalize() < ANGLE_SLACK) return;
  frameA.unrotate(inA, corner);
  const offset = corner.dot(hub);
  for (let sign: f64 = -1; sign <= 1; sign += 2) {
    if (sign * offset < leastOffset && supportsEdge(edgeB, corner, -sign) && supportsEdge(edgeA, inA, sign)) {
      keep(corner, sign, sign * offset);
    }
  }
}

/** Lowers `leastOffset` to the nearest face around a hub: a face of A, a face of B, or one from an edge of each. */
function examineHub(vertexA: Vertex, vertexB: Vertex): void {
  hubCount++;
  const startA = sideA.edgeFrom(vertexA);
  const startB = sideB.edgeFrom(vertexB);
  frameA.apply(hub, vertexA);
  hub.setStep(hub, vertexB, -pair.scaleB);

  let edgeB = startB;
  do {
    const normal = edgeB.normal();
    if (-normal.dot(hub) < leastOffset && normal.lengthSquared() > 0) {
      frameA.unrotate(inA, normal);
      if (supportsVertex(startA, inA, -1)) keep(normal, -1, -normal.dot(hub));
    }
    edgeB = edgeB.sibling();
  } while (edgeB !== startB);

  let edgeA = startA;
  frameA.rotate(left, edgeA.normal());
  do {
    if (left.dot(hub) < leastOffset && left.lengthSquared() > 0 && supportsVertex(startB, left, -1)) {
      keep(left, 1, left.dot(hub));
    }
    frameA.rotate(right, edgeA.twin.normal());
    frameA.rotate(along, edgeA);
    // Two arcs cross only if the ends of each lie on both sides of the other's great circle.
    do {
      if (left.dot(edgeB) * right.dot(edgeB) <= 0 && along.dot(edgeB.normal()) * along.dot(edgeB.twin.normal()) <= 0) {
        tryCrossing(edgeA, edgeB);
      }
      edgeB = edgeB.sibling();
    } while (edgeB !== startB);
    left.copy(right);
    edgeA = edgeA.sibling();
  } while (edgeA !== startA);
}

/** Lists each body's vertices in its supporting plane across `normal`, and returns the overlap along it. */
function findLevels(normal: Vec3): f64 {
  frameA.unrotate(inA, normal);
  let topA = extremeVertex(pair.a, inA.x, inA.y, inA.z);
  let topB = extremeVertex(pair.b, -normal.x, -normal.y, -normal.z);
  topA = floodPlateau(levelA, topA, inA.x, inA.y, inA.z, LEVEL_SLACK * pair.a.reach);
  topB = floodPlateau(levelB, topB, -normal.x, -normal.y, -normal.z, LEVEL_SLACK * pair.b.reach);
  return topA.dot(inA) * frameA.scale + frameA.position().dot(normal) - topB.dot(normal) * pair.scaleB;
}

/**
 * Whether the levels make a triangle or a parallelogram that clearly holds the origin's foot along `deepAxis`. Then
 * every nearby direction has a greater overlap, whatever lies around the face's hubs.
 */
function holdsFoot(): bool {
  const countA = levelA.length;
  if (countA + levelB.length !== 4) return false;
  const firstA = load<Vertex>(levelA.data);
  const firstB = load<Vertex>(levelB.data);
  frameA.apply(hub, firstA);
  hub.setStep(hub, firstB, -pair.scaleB);
  for (let k: u32 = 1; k < 3; k++) {
    const side = k === 1 ? left : right;
    if (k < countA) {
      frameA.apply(side, load<Vertex>(levelA.at(k, 4)));
      side.setStep(side, firstB, -pair.scaleB);
      side.setDifference(side, hub);
    } else {
      side.setDifference(firstB, load<Vertex>(levelB.at(k + 1 - countA, 4)));
      side.setScaled(side, pair.scaleB);
    }
  }
  corner.setCross(left, right);
  const area = corner.dot(deepAxis);
  if (abs(area) < LEAST_AREA) return false;
  corner.setCross(deepAxis, hub);
  const alongLeft = -corner.dot(right) / area;
  const alongRight = corner.dot(left) / area;
  const furthest = countA === 2 ? greater(alongLeft, alongRight) : alongLeft + alongRight;
  return lesser(lesser(alongLeft, alongRight), 1 - furthest) > FOOT_MARGIN;
}

/**
 * Descends from the unit vector `deepAxis` to a local minimum, and returns its depth. A cold descent goes on to a face
 * that is no further than any which shares a hub with it; a `warm` one takes the first lower face that it sees, and
 * stops at one that `holdsFoot`. Every step lowers the true overlap, so the descent ends.
 */
export function descend(warm: bool): f64 {
  hubCount = 0;
  let depth = findLevels(deepAxis);
  let doneA: usize = 0;
  let doneB: usize = 0;
  while (true) {
    const target = depth - ROUNDING;
    const lastA = doneA;
    const lastB = doneB;
    leastOffset = target;
    for (let i: u32 = 0; i < levelA.length; i++) {
      for (let j: u32 = 0; j < levelB.length && !(warm && leastOffset < target); j++) {
        const vertexA = load<usize>(levelA.at(i, 4));
        const vertexB = load<usize>(levelB.at(j, 4));
        if (vertexA === lastA && vertexB === lastB) continue;
        if (warm && hubCount > 0 && depth > 0 && holdsFoot()) return depth;
        const before = leastOffset;
        examineHub(changetype<Vertex>(vertexA), changetype<Vertex>(vertexB));
        if (leastOffset < before) {
          doneA = vertexA;
          doneB = vertexB;
        }
      }
    }
    if (leastOffset === target) break;
    const overlap = findLevels(bestCorner);
    if (overlap >= depth) break;
    depth = overlap;
    deepAxis.copy(bestCorner);
  }
  return depth;
}

/** Sets `deepAxis` to the best of the 26 directions to a cube's faces, edges and corners. */
export function sampleDirections(): void {
  let least: f64 = Infinity;
  for (let k = 0; k < 27; k++) {
    corner.set(f64((k % 3) - 1), f64(((k / 3) % 3) - 1), f64(k / 9 - 1));
    if (corner.normalize() === 0) continue;
    const overlap = overlapAlong(corner);
    if (overlap < least) {
      least = overlap;
      deepAxis.copy(corner);
    }
  }
}
