// Flat regions: runs of `faceOrder` whose faces are coplanar with their neighbours, and connected.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { hasArea } from "./piece-faces";
import {
  areaVector,
  draftVertices,
  edgeStarts,
  faceGroups,
  faceOrder,
  flatEdges,
  heightOver,
  spareFaceWords,
  startOf,
  tolerance,
  tree,
  twins,
  vertexWords,
} from "./piece-work";

/** Groups are never numbered twice. */
let lastGroup: u32 = 0;

/** Whether the face across `edge` is coplanar and in `group`. @inline */
export function leadsToGroup(edge: u32, group: u32): bool {
  return ((flatEdges.get(edge / 3) >> (edge % 3)) & 1) !== 0 && faceGroups.get(twins.get(edge) / 3) === group;
}

/** Reorders a run of `faceOrder` into regions, and makes each a group. */
export function gatherRegions(start: u32, end: u32): void {
  const waiting = ++lastGroup;
  spareFaceWords.from(start).copy(faceOrder.from(start), end - start);
  for (let at = start; at < end; at++) faceGroups.set(faceOrder.get(at), waiting);
  let filled = start;
  for (let at = start; at < end; at++) {
    const seed = spareFaceWords.get(at);
    if (faceGroups.get(seed) !== waiting) continue;
    faceGroups.set(seed, ++lastGroup);
    faceOrder.set(filled, seed);
    for (let next = filled++; next < filled; next++) {
      const face = faceOrder.get(next);
      for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
        if (!leadsToGroup(edge, waiting)) continue;
        faceGroups.set(twins.get(edge) / 3, lastGroup);
        faceOrder.set(filled++, twins.get(edge) / 3);
      }
    }
  }
}

export function gatherAllRegions(): void {
  lastGroup = 0;
  for (let face: u32 = 0; face < tree.faceCount; face++) faceOrder.set(face, face);
  gatherRegions(0, tree.faceCount);
}

export function regionEnd(start: u32, limit: u32): u32 {
  const group = faceGroups.get(faceOrder.get(start));
  let end = start + 1;
  while (end < limit && faceGroups.get(faceOrder.get(end)) === group) end++;
  return end;
}

/** Writes a region's unit normal, and says whether it is flat as a whole: slight bends can add up. */
export function fitPlane(normal: Vec3, start: u32, end: u32): bool {
  const firstArea = areaVector(faceOrder.get(start));
  // Summing differences from the first face keeps the rounding of a long sum out of the normal.
  const firstSquared = firstArea.lengthSquared();
  let along: f64 = 1;
  normal.set(0, 0, 0);
  for (let at = start + 1; at < end; at++) {
    const area = areaVector(faceOrder.get(at));
    const share = area.dot(firstArea) / firstSquared;
    along += share;
    across.setStep(area, firstArea, -share);
    normal.setSum(normal, across);
  }
  normal.setStep(normal, firstArea, along);
  normal.normalize();
  if (end - start === 1) return true;

  const origin = startOf(3 * faceOrder.get(start));
  for (let at = start; at < end; at++) {
    const face = faceOrder.get(at);
    if (areaVector(face).dot(normal) <= 0) return false;
    for (let k: u32 = 0; k < 3; k++)
      if (abs(heightOver(normal, origin, startOf(3 * face + k))) > tolerance) return false;
  }
  return true;
}

const across = changetype<Vec3>(memory.data(24, 8));
const regionNormal = changetype<Vec3>(memory.data(24, 8));

/**
 * Writes the extreme vertices of a convex mesh to `draftVertices`, and counts them. They are where three flat regions
 * meet. Around a region with no true plane, every vertex is kept.
 */
export function findConvexCorners(): u32 {
  memory.fill(changetype<usize>(vertexWords), 0, 8 * tree.vertexCount);
  for (let start: u32 = 0, end: u32 = 0; start < tree.faceCount; start = end) {
    end = regionEnd(start, tree.faceCount);
    const weight: u32 = hasArea(faceOrder.get(start)) && fitPlane(regionNormal, start, end) ? 1 : 3;
    for (let at = start; at < end; at++) {
      for (let k: u32 = 0; k < 3; k++) {
        const tally = vertexWords.from(2 * edgeStarts.get(3 * faceOrder.get(at) + k));
        if (tally.get(0) !== end) tally.set(1, tally.get(1) + weight);
        tally.set(0, end);
      }
    }
  }
  let count: u32 = 0;
  for (let vertex: u32 = 0; vertex < tree.vertexCount; vertex++) {
    if (vertexWords.get(2 * vertex + 1) >= 3) draftVertices.set(count++, vertex);
  }
  return count;
}
