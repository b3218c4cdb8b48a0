// Grows pieces from polygons, breadth first. A piece is flat until a polygon bends it into the solid.
import { dropRedundantVertices, HULL_BYTES, Hull } from "./piece-hull";
import { centreIsInSolid, setMargins, staysEmpty } from "./piece-inside";
import {
  bulge,
  draftAt,
  draftVertices,
  faceGroups,
  faceOrder,
  heightOver,
  isOnSegment,
  NONE,
  Polygon,
  polygonAt,
  tolerance,
  tree,
  twins,
  Words,
  wordsAt,
} from "./piece-work";
import { MAX_HULL_POINTS } from "./pieces";

/** Bounds the cost of trying one more polygon. */
const MAX_MEMBERS: u32 = 128;

const members = wordsAt(memory.data(4 * MAX_MEMBERS, 4));
let memberCount: u32 = 0;
let hull = changetype<Hull>(memory.data(HULL_BYTES, 8));
let trial = changetype<Hull>(memory.data(HULL_BYTES, 8));

/** The greatest height of some vertices over a polygon's plane, or with a `sense` of -1 their greatest depth. */
function reachOver(plane: Polygon, sense: f64, vertices: Words, count: u32): f64 {
  const origin = tree.vertex(plane.corners.get(0));
  let reach: f64 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const height = sense * heightOver(plane, origin, tree.vertex(vertices.get(i)));
    if (height > reach) reach = height;
  }
  return reach;
}

/** Whether every member would still lie on the hull's boundary. */
function bendsOutward(polygon: Polygon): bool {
  if (reachOver(polygon, 1, hull.vertices(), hull.vertexCount) > tolerance) return false;
  for (let i: u32 = 0; i < memberCount; i++) {
    if (reachOver(polygonAt(members.get(i)), 1, polygon.corners, polygon.cornerCount) > tolerance) return false;
  }
  return true;
}

/** Adds a loop's corners from `first` up to the one before its predecessor. `before` leads into the first. */
function appendChain(plane: Polygon, loop: Words, count: u32, first: u32, before: u32): bool {
  const from = tree.vertex(before);
  const joint = tree.vertex(loop.get(first));
  const to = tree.vertex(loop.get((first + 1) % count));
  const straight = isOnSegment(from, joint, to);
  if (!straight && bulge(plane, from, joint, to) <= 0) return false;
  for (let i: u32 = straight ? 1 : 0; i < count - 1; i++) {
    if (trial.vertexCount === MAX_HULL_POINTS) return false;
    trial.vertices().set(trial.vertexCount++, loop.get((first + i) % count));
  }
  return true;
}

/** Two convex polygons make one if they share a whole side, and the outline turns left at both its ends. */
function joinsFlat(seed: Polygon, polygon: Polygon): bool {
  const ours = hull.vertices();
  const theirs = polygon.corners;
  const n = hull.vertexCount;
  const m = polygon.cornerCount;
  for (let i: u32 = 0; i < n; i++) {
    const j = theirs.find(ours.get(i), m);
    if (j === NONE || theirs.get((j + 1) % m) !== ours.get((i + n - 1) % n)) continue;
    trial.vertexCount = 0;
    trial.facetCount = 0;
    return (
      appendChain(seed, ours, n, i, theirs.get((j + m - 1) % m)) &&
      appendChain(seed, theirs, m, (j + 1) % m, ours.get((i + n - 2) % n)) &&
      trial.vertexCount >= 3
    );
  }
  return false;
}

function includeAll(vertices: Words, count: u32): bool {
  for (let i: u32 = 0; i < count; i++) if (!trial.include(vertices.get(i))) return false;
  return true;
}

/** Starts a hull with volume from the flat one and the polygon's deepest corner. */
function raiseTrial(seed: Polygon, polygon: Polygon, depth: f64): bool {
  let apex: u32 = 0;
  while (reachOver(seed, -1, polygon.corners.from(apex), 1) < depth) apex++;
  return (
    trial.setTetrahedron(hull.vertices(), polygon.corners.get(apex)) && includeAll(hull.vertices(), hull.vertexCount)
  );
}

/** Builds the hull of the piece and a polygon in `trial`, and says whether it keeps every promise. */
function admits(polygon: Polygon, piece: u32, onSolid: bool): bool {
  if (!bendsOutward(polygon)) return false;
  const seed = polygonAt(members.get(0));
  const isFlat = hull.facetCount === 0;
  if (isFlat) {
    const depth = reachOver(seed, -1, polygon.corners, polygon.cornerCount);
    if (depth <= tolerance) return seed.dot(polygon) > 0 && joinsFlat(seed, polygon);
    if (!onSolid || !raiseTrial(seed, polygon, depth)) return false;
  } else {
    trial.copy(hull);
  }
  if (!includeAll(polygon.corners, polygon.cornerCount)) return false;
  if (!isFlat && trial.vertexCount === hull.vertexCount) return true;
  return setMargins(trial) && staysEmpty(trial, hull, piece) && (!isFlat || centreIsInSolid(seed));
}

function offerNeighbours(member: u32, piece: u32, onSolid: bool): void {
  const polygon = polygonAt(member);
  for (let at = polygon.start; at < polygon.end; at++) {
    for (let k: u32 = 0; k < 3 && memberCount < MAX_MEMBERS; k++) {
      const twin = twins.get(3 * faceOrder.get(at) + k);
      if (twin === NONE) continue;
      const index = faceGroups.get(twin / 3);
      const neighbour = polygonAt(index);
      if (neighbour.piece !== NONE || neighbour.offeredBy === member) continue;
      neighbour.offeredBy = member;
      // On trial it counts as a member, so that its own faces are no obstacle.
      neighbour.piece = piece;
      if (!admits(neighbour, piece, onSolid)) {
        neighbour.piece = NONE;
        continue;
      }
      members.set(memberCount++, index);
      const former = hull;
      hull = trial;
      trial = former;
    }
  }
}

/** Returns how many vertex numbers the piece has written, from `firstVertex` on. */
function growPiece(seedIndex: u32, piece: u32, firstVertex: u32): u32 {
  const seed = polygonAt(seedIndex);
  const draft = draftAt(piece);
  draft.onSolid = tree.face(faceOrder.get(seed.start)).side() !== 0;
  draft.triangleCount = 0;
  seed.piece = piece;
  members.set(0, seedIndex);
  memberCount = 1;
  hull.vertices().copy(seed.corners, seed.cornerCount);
  hull.vertexCount = seed.cornerCount;
  hull.facetCount = 0;
  for (let i: u32 = 0; i < memberCount; i++) {
    const member = polygonAt(members.get(i));
    draft.triangleCount += member.end - member.start;
    offerNeighbours(members.get(i), piece, draft.onSolid);
  }
  if (hull.facetCount > 0) dropRedundantVertices(hull);
  draft.dimension = u16(hull.facetCount > 0 ? 3 : min<u32>(2, hull.vertexCount - 1));
  draft.firstVertex = firstVertex;
  draft.vertexCount = hull.vertexCount;
  draftVertices.from(firstVertex).copy(hull.vertices(), hull.vertexCount);
  return hull.vertexCount;
}

/** Writes the drafts, and counts them. Leaves each face's draft in `faceGroups`. */
export function growPieces(polygonCount: u32): u32 {
  let pieceCount: u32 = 0;
  let vertexTotal: u32 = 0;
  for (let index: u32 = 0; index < polygonCount; index++) {
    if (polygonAt(index).piece === NONE) vertexTotal += growPiece(index, pieceCount++, vertexTotal);
  }
  for (let face: u32 = 0; face < tree.faceCount; face++) faceGroups.set(face, polygonAt(faceGroups.get(face)).piece);
  return pieceCount;
}
