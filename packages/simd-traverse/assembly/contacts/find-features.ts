// Finds the features of a surveyed tree.
import { Tree } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { allocate } from "@unclash/wasm/assembly/host";
import { CONE_BYTES, fitCones } from "./cones";
import { exists, FACE_RECORD_BYTES, FEATURES_BYTES, Features, JOINT_BYTES, RIDGE_BYTES, Ridge } from "./features";
import { labelFaces } from "./regions";
import {
  angleBetween,
  branches,
  edgeBefore,
  endOf,
  FLAT_ANGLE,
  fanOf,
  NO_EDGE,
  normalOf,
  readWing,
  startOf,
  survey,
  tree,
  turnOf,
  twinOf,
} from "./survey";

const first = changetype<Vec3>(memory.data(24, 8));
const second = changetype<Vec3>(memory.data(24, 8));
const mean = changetype<Vec3>(memory.data(24, 8));
const heading = changetype<Vec3>(memory.data(24, 8));

let features = changetype<Features>(0);

/** Of the two edges that are one edge of the surface, this is true of one. @inline */
function leads(edge: u32): bool {
  const twin = twinOf(edge);
  return twin === NO_EDGE || edge < twin || twinOf(twin) !== edge;
}

function readHeading(out: Vec3, from: u32, to: u32): void {
  out.setDifference(tree.vertex(to), tree.vertex(from));
  out.normalize();
}

/** Writes the vertex's neighbours from `out` on, and returns where they end. With `out` at 0 it only counts bytes. */
function listNeighbours(out: usize, vertex: u32): usize {
  let next = out;
  for (let at = fanOf(vertex); at < fanOf(vertex + 1); at += 4) {
    const leaving = load<u32>(at);
    if (out !== 0) store<u32>(next, endOf(leaving));
    next += 4;
    // Where windings agree, the face beyond lists this one.
    const twin = twinOf(edgeBefore(leaving));
    if (twin !== NO_EDGE && startOf(twin) === vertex) continue;
    if (out !== 0) store<u32>(next, startOf(edgeBefore(leaving)));
    next += 4;
  }
  return next;
}

/** Sets how far the surface turns at a vertex, and which way is out. */
function describeJoint(vertex: u32): void {
  const joint = features.joint(vertex);
  let isSolid = false;
  let angle: f64 = 0;
  mean.set(0, 0, 0);
  for (let at = fanOf(vertex); at < fanOf(vertex + 1); at += 4) {
    const edge = load<u32>(at);
    const side = tree.face(edge / 3).side();
    const normal = normalOf(edge / 3);
    readHeading(first, vertex, endOf(edge));
    readHeading(second, vertex, startOf(edgeBefore(edge)));
    const sign = side !== 0 ? f64(side) : copysign(1.0, normal.dot(mean));
    mean.setStep(mean, normal, sign * angleBetween(first, second));
    isSolid = isSolid || side !== 0;
    angle = max(angle, max(turnOf(edge), turnOf(edgeBefore(edge))));
  }
  mean.normalize();
  joint.isCorner = angle > 0;
  let least: f64 = 1;
  for (let at = fanOf(vertex); at < fanOf(vertex + 1); at += 4) {
    const face = load<u32>(at) / 3;
    const along = normalOf(face).dot(mean);
    const side = tree.face(face).side();
    if (normalOf(face).lengthSquared() > 0) least = min(least, side === 0 ? abs(along) : side * along);
  }
  joint.angle = f32(max(angle, Math.acos(max(-1.0, least))));
  if (isSolid) joint.outward().write(mean);
}

/** The edge that carries a ridge straight on through a vertex at which nothing else happens, or none. */
function edgeOnward(vertex: u32, cameFrom: u32): u32 {
  let onward = NO_EDGE;
  for (let at = fanOf(vertex); at < fanOf(vertex + 1); at += 4) {
    for (let k = 0, edge = load<u32>(at); k < 2; k++, edge = edgeBefore(edge)) {
      const beyond = k === 0 ? endOf(edge) : startOf(edge);
      if (turnOf(edge) === 0 || beyond === cameFrom) continue;
      readHeading(first, vertex, beyond);
      if (turnOf(edge) < 0 || first.distanceSquared(heading) > FLAT_ANGLE * FLAT_ANGLE) return NO_EDGE;
      onward = edge;
    }
  }
  return onward;
}

/** @inline */
function ridgeAt(edge: u32): Ridge {
  return features.ridgeOf(tree.face(edge / 3), edge % 3);
}

function claim(edge: u32, ridge: Ridge): void {
  store<Ridge>(features.recordOf(tree.face(edge / 3)) + 4 * (edge % 3), ridge);
  const twin = twinOf(edge);
  if (twin !== NO_EDGE && twinOf(twin) === edge) {
    store<Ridge>(features.recordOf(tree.face(twin / 3)) + 4 * (twin % 3), ridge);
  }
}

/** Follows a ridge from one vertex through the next for as long as it runs straight. Returns where it ends. */
function extend(ridge: Ridge, from: u32, through: u32): u32 {
  readHeading(heading, from, through);
  let behind = from;
  let vertex = through;
  for (let edge = edgeOnward(vertex, behind); edge !== NO_EDGE; edge = edgeOnward(vertex, behind)) {
    if (exists(ridgeAt(edge))) break;
    claim(edge, ridge);
    features.joint(vertex).isCorner = false;
    behind = vertex;
    vertex = startOf(edge) === vertex ? endOf(edge) : startOf(edge);
  }
  return vertex;
}

function describeRidge(ridge: Ridge, edge: u32): void {
  const beyond = twinOf(edge) === NO_EDGE ? edge : twinOf(edge);
  claim(edge, ridge);
  const start = extend(ridge, endOf(edge), startOf(edge));
  const end = extend(ridge, startOf(edge), endOf(edge));
  readWing(first, edge);
  readWing(second, beyond);
  ridge.wing(0).write(first);
  ridge.wing(1).write(second);
  ridge.setFace(0, tree.face(edge / 3));
  ridge.setFace(1, tree.face(beyond / 3));
  ridge.angle = f32(turnOf(edge));
  const side = tree.face(edge / 3).side();
  const windsOutward = side !== 0 ? side > 0 : normalOf(edge / 3).dot(second) <= 0;
  ridge.from = windsOutward ? start : end;
  ridge.to = windsOutward ? end : start;
  const sense: f64 = windsOutward ? 1 : -1;
  // Where a surface folds right back, as a doubled one does all round, it has no room between its faces.
  const isRim = ridge.angle > Math.PI - FLAT_ANGLE;
  if (side === 0 && !isRim) ridge.convexSide = f32(sense * features.sideOf(tree.face(edge / 3)));
  mean.setScaled(normalOf(edge / 3), sense * Math.cos(0.5 * ridge.angle));
  mean.setStep(mean, first, -Math.sin(0.5 * ridge.angle));
  ridge.outward().write(mean);
}

function allocateFeatures(): void {
  let ridgeCount: f64 = 0;
  for (let edge: u32 = 0; edge < 3 * tree.faceCount; edge++) if (turnOf(edge) > 0 && leads(edge)) ridgeCount++;
  let neighbourBytes: usize = 0;
  for (let vertex: u32 = 0; vertex < tree.vertexCount; vertex++) neighbourBytes += listNeighbours(0, vertex);
  let idCount: u32 = 0;
  for (let face: u32 = 0; face < tree.faceCount; face++) idCount = max(idCount, tree.face(face).id() + 1);
  const jointBytes = JOINT_BYTES * (tree.vertexCount + 1);
  const faceBytes = FACE_RECORD_BYTES * tree.faceCount;
  const coneBytes = 4 * CONE_BYTES * (tree.nodeCount + 1);
  const lists = f64(jointBytes) + f64(neighbourBytes) + f64(faceBytes) + 4 * f64(idCount) + f64(coneBytes);
  const bytes = FEATURES_BYTES + lists + RIDGE_BYTES * ridgeCount;
  const address = allocate(bytes);
  memory.fill(address, 0, usize(bytes));
  features = changetype<Features>(address);
  features.tree = tree;
  features.joints = address + FEATURES_BYTES;
  features.neighbours = features.joints + jointBytes;
  features.faceRecords = features.neighbours + neighbourBytes;
  features.facesById = features.faceRecords + faceBytes;
  features.cones = features.facesById + 4 * idCount;
  features.ridges = features.cones + coneBytes;
  features.mayBeBuried = tree.shellCount > 1 || branches;
}

/** Returns a new block with a standard tree's features. `scratch` has room for `surveyBytes`. */
export function findFeatures(treeAddress: usize, scratch: usize): usize {
  survey(changetype<Tree>(treeAddress), scratch);
  allocateFeatures();
  labelFaces(features);
  let next = features.neighbours;
  for (let vertex: u32 = 0; vertex < tree.vertexCount; vertex++) {
    next = listNeighbours(next, vertex);
    features.joint(vertex + 1).firstNeighbour = u32(next - features.neighbours) >> 2;
    describeJoint(vertex);
  }
  let ridge = features.ridges;
  for (let edge: u32 = 0; edge < 3 * tree.faceCount; edge++) {
    if (turnOf(edge) <= 0 || !leads(edge) || exists(ridgeAt(edge))) continue;
    describeRidge(changetype<Ridge>(ridge), edge);
    ridge += RIDGE_BYTES;
  }
  for (let face: u32 = 0; face < tree.faceCount; face++) {
    store<usize>(features.facesById + 4 * tree.face(face).id(), changetype<usize>(tree.face(face)));
  }
  fitCones(features);
  return changetype<usize>(features);
}
