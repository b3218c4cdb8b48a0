// Winds the faces, and links each to its neighbours. Later stages check every merge by geometry, so where more than
// two faces meet at an edge, any pairing is safe.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { setUnitNormal } from "@unclash/narrowphase/assembly/convex-normal";
import {
  areaVector,
  edgeStarts,
  edgeTable,
  edgeTableSize,
  flatEdges,
  heightOver,
  NONE,
  nextEdge,
  startOf,
  tolerance,
  tree,
  twins,
} from "./piece-work";

/** Faces of a surface are wound to face this way, which no usual plane contains. */
const SURFACE_FRONT = changetype<Vec3>(memory.data<f64>([0.3141, 0.5772, 0.7539]));
const first = changetype<Vec3>(memory.data(24, 8));
const second = changetype<Vec3>(memory.data(24, 8));

function setAreaVector(out: Vec3, a: Vec3, b: Vec3, c: Vec3): void {
  first.setDifference(b, a);
  second.setDifference(c, a);
  const longest = sqrt(max(max(first.lengthSquared(), second.lengthSquared()), b.distanceSquared(c)));
  first.setCross(first, second);
  const area = first.length();
  setUnitNormal(out, a, b, c);
  out.setScaled(out, area > tolerance * longest ? area : 0);
}

function windFace(index: u32): void {
  const face = tree.face(index);
  const area = areaVector(index);
  setAreaVector(area, tree.vertex(face.corner(0)), tree.vertex(face.corner(1)), tree.vertex(face.corner(2)));
  const reversed = face.side() === 0 ? area.dot(SURFACE_FRONT) < 0 : face.side() < 0;
  if (reversed) area.setScaled(area, -1);
  edgeStarts.set(3 * index, face.corner(0));
  edgeStarts.set(3 * index + 1, face.corner(reversed ? 2 : 1));
  edgeStarts.set(3 * index + 2, face.corner(reversed ? 1 : 2));
}

export function hasArea(face: u32): bool {
  return areaVector(face).lengthSquared() > 0;
}

/** The smaller face is held against the plane of the larger, which is the truer one. */
function areCoplanar(edge: u32, twin: u32): bool {
  const here = areaVector(edge / 3);
  const there = areaVector(twin / 3);
  if (here.dot(there) <= 0) return false;
  const hereIsLarger = here.lengthSquared() >= there.lengthSquared();
  const larger = hereIsLarger ? here : there;
  const height = heightOver(larger, startOf(edge), startOf(nextEdge(nextEdge(hereIsLarger ? twin : edge))));
  return height * height <= tolerance * tolerance * larger.lengthSquared();
}

function join(edge: u32, twin: u32): void {
  twins.set(edge, twin);
  twins.set(twin, edge);
  if (!areCoplanar(edge, twin)) return;
  flatEdges.set(edge / 3, flatEdges.get(edge / 3) | (1 << (edge % 3)));
  flatEdges.set(twin / 3, flatEdges.get(twin / 3) | (1 << (twin % 3)));
}

/** The table holds one edge for each pair of vertices and shell: the last that found no twin. */
function linkEdge(edge: u32): void {
  const from = edgeStarts.get(edge);
  const to = edgeStarts.get(nextEdge(edge));
  const shell = tree.shellOfFace(edge / 3);
  const hash = (min(from, to) * 0x9e3779b1 + max(from, to)) * 0x85ebca6b + shell * 0xc2b2ae35;
  let slot = hash >> (clz(edgeTableSize) + 1);
  for (; edgeTable.get(slot) !== NONE; slot = (slot + 1) & (edgeTableSize - 1)) {
    const other = edgeTable.get(slot);
    const otherFrom = edgeStarts.get(other);
    if (otherFrom !== from && otherFrom !== to) continue;
    if (edgeStarts.get(nextEdge(other)) !== (from ^ to ^ otherFrom) || tree.shellOfFace(other / 3) !== shell) continue;
    const alike = (tree.face(edge / 3).side() === 0) === (tree.face(other / 3).side() === 0);
    if (otherFrom === from || twins.get(other) !== NONE || !alike) break;
    join(edge, other);
    return;
  }
  edgeTable.set(slot, edge);
}

/** Faces without area get no neighbours. */
export function linkFaces(): void {
  twins.clear(3 * tree.faceCount);
  edgeTable.clear(edgeTableSize);
  for (let face: u32 = 0; face < tree.faceCount; face++) {
    windFace(face);
    flatEdges.set(face, 0);
    if (hasArea(face)) for (let k: u32 = 0; k < 3; k++) linkEdge(3 * face + k);
  }
}
