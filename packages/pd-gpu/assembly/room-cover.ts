// Chooses the points around which rooms are tried.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { nearestFace } from "@unclash/simd-traverse/assembly/nearest";
import { ballAt } from "./balls";
import { clearanceOf, hasSolid, readFace, treeOf } from "./bodies";
import { Cell } from "./cell";
import { buildRoom } from "./room";
import { hasBody, nextRandom } from "./search";
import { SUM_BYTES, Sum } from "./sum";
import { coverage } from "./sum-cover";

const rooms = memory.data(2 * SUM_BYTES, 8);
const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const point = changetype<Vec3>(memory.data(24, 8));

/** The room that covers the most so far, and how much. */
export let bestRoom = changetype<Sum>(rooms);
let bestCoverage: f64 = 0;

function tryRoom(pointIsOfA: bool, around: Vec3, cell: Cell, probe: Vec3, size: f64): void {
  if (bestCoverage === 1 || !hasSolid(!pointIsOfA)) return;
  const room = changetype<Sum>(changetype<usize>(bestRoom) === rooms ? rooms + SUM_BYTES : rooms);
  if (!buildRoom(room, !pointIsOfA, around, cell, probe, size)) return;
  const share = coverage(cell, room, bestCoverage);
  if (share <= bestCoverage) return;
  bestCoverage = share;
  bestRoom = room;
}

/**
 * A point drawn at random, so that the seam which one room leaves along a wall inside the solid is covered by the
 * next room.
 */
function tryFace(isA: bool, face: Face, cell: Cell, probe: Vec3, size: f64): void {
  readFace(triangle, isA, face);
  point.setBetween(triangle.corner(1), triangle.corner(2), nextRandom());
  point.setBetween(triangle.corner(0), point, sqrt(nextRandom()));
  tryRoom(isA, point, cell, probe, size);
}

/**
 * Tries rooms around the cell's balls, and around the faces nearest to `shared`, a point of both bodies with A moved
 * by `probe`. Returns the share of the cell that `bestRoom` covers, or 0 if there is none.
 */
export function findRoom(cell: Cell, shared: Vec3, probe: Vec3, size: f64): f64 {
  bestCoverage = 0;
  for (let side = 0; side < 2; side++) {
    const isA = side === 0;
    if (!hasSolid(!isA) || (!isA && hasBody())) continue;
    const ball = isA ? cell.ballOfA : cell.ballOfB;
    if (ball >= 0) tryRoom(isA, ballAt(isA, ball).centre(), cell, probe, size);
    if (hasBody()) continue;
    point.setStep(shared, probe, isA ? -1 : 0);
    clearanceOf(isA, point, Infinity, 0);
    tryFace(isA, nearestFace, cell, probe, size);
    tryFace(isA, treeOf(isA).face(u32(nextRandom() * treeOf(isA).faceCount)), cell, probe, size);
  }
  return bestCoverage;
}
