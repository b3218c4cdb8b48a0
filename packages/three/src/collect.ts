// Turns an object and its descendants into placed shapes.

import { createShape, mergeMeshes, type Shape, type Mesh as Triangles, UnclashError } from "@unclash/core";
import { refuseArgument, refuseOption } from "@unclash/math/internal";
import { type BatchedMesh, type InstancedMesh, Matrix4, Mesh, type Object3D } from "three";
import { beginQuery, type Entry, storeOf } from "./cache.js";
import { updateMatrices } from "./matrices.js";
import { Cluster } from "./near-pairs.js";
import { blame, describeObject, type Part, Piece } from "./piece.js";
import { checkReadable, fetchTriangles } from "./triangles.js";

/** Each mesh's pieces from earlier queries, by instance. One serves again while its shape and matrix are the same. */
const earlierPieces = /* @__PURE__ */ new WeakMap<Mesh, Piece[]>();
/** Each object's tree from its last query, which serves again while all its pieces do. */
const earlierClusters = /* @__PURE__ */ new WeakMap<Object3D, Cluster>();

function addPiece(pieces: Piece[], part: Part, matrix: Matrix4, entry: Entry | undefined): void {
  const instance = part.instanceId ?? part.batchId;
  let earlier = earlierPieces.get(part.object);
  if (!earlier) {
    earlier = [];
    earlierPieces.set(part.object, earlier);
  }
  const old = earlier[instance ?? 0];
  if (old && old.entry === entry && old.matrix.equals(matrix)) {
    pieces.push(old);
    return;
  }
  const m = matrix.elements;
  if (!m.every(Number.isFinite) || m[3] !== 0 || m[7] !== 0 || m[11] !== 0) {
    const whose = instance === undefined ? "its world matrix" : `the world matrix of instance ${instance}`;
    throw new UnclashError("invalid-pose", `${whose} is not finite and affine`);
  }
  // A scale of 0 is the usual way to hide an instance.
  if (entry && m.some((item: number, at: number): boolean => at < 12 && item !== 0)) {
    earlier[instance ?? 0] = new Piece(entry, matrix.clone(), Object.freeze(part));
    pieces.push(earlier[instance ?? 0]);
  }
}

function addInstances(pieces: Piece[], object: InstancedMesh): void {
  const { geometry, morphTexture } = object;
  const store = storeOf(geometry);
  const morphed = morphTexture && geometry.morphAttributes.position ? new Mesh(geometry, object.material) : undefined;
  let entry = morphed ? undefined : fetchTriangles(store, object, geometry.drawRange);
  const matrix = new Matrix4();
  for (let instanceId = 0; instanceId < Math.min(object.count, object.instanceMatrix.count); instanceId++) {
    if (morphed) {
      object.getMorphAt(instanceId, morphed);
      entry = fetchTriangles(store, morphed, geometry.drawRange);
    }
    object.getMatrixAt(instanceId, matrix);
    addPiece(pieces, { object, instanceId }, matrix.premultiply(object.matrixWorld), entry);
  }
}

function addBatch(pieces: Piece[], object: BatchedMesh): void {
  const store = storeOf(object.geometry);
  const entries = new Map<number, Entry | undefined>();
  const matrix = new Matrix4();
  for (let batchId = 0, left = object.instanceCount; left > 0 && batchId < object.maxInstanceCount; batchId++) {
    let geometryId: number;
    try {
      geometryId = object.getGeometryIdAt(batchId);
    } catch {
      // Throwing is the only public sign that an instance was deleted.
      continue;
    }
    left--;
    if (!object.getVisibleAt(batchId)) continue;
    if (!entries.has(geometryId)) {
      const range = object.getGeometryRangeAt(geometryId);
      entries.set(geometryId, range ? fetchTriangles(store, object, range) : undefined);
    }
    object.getMatrixAt(batchId, matrix).premultiply(object.matrixWorld);
    addPiece(pieces, { object, batchId }, matrix, entries.get(geometryId));
  }
}

function addMesh(pieces: Piece[], object: Mesh): void {
  const { geometry, matrixWorld } = object;
  try {
    checkReadable(object);
    if ("isInstancedMesh" in object) addInstances(pieces, object as InstancedMesh);
    else if ("isBatchedMesh" in object) addBatch(pieces, object as BatchedMesh);
    else addPiece(pieces, { object }, matrixWorld, fetchTriangles(storeOf(geometry), object, geometry.drawRange));
  } catch (error) {
    throw blame({ object }, error);
  }
}

function join(members: Piece[]): Piece {
  if (members.length === 1) return members[0];
  const entries = members.map(({ entry }: Piece): Entry => entry);
  const make = (): Shape => createShape(mergeMeshes(entries.map(({ shape }: Entry): Triangles => shape.toMesh())));
  const joined = entries[0].store.fetch(`join ${entries.map(({ id }: Entry): number => id)}`, make, entries);
  return new Piece(joined, members[0].matrix, members[0].part, members);
}

/** Loaders split a solid with several materials into open siblings under one matrix. This makes it one again. */
function joinOpenSiblings(pieces: Piece[]): Piece[] {
  const open = pieces.filter(({ entry }: Piece): boolean => entry.isOpen);
  if (open.every(({ entry }: Piece): boolean => entry === open[0].entry)) return pieces;
  const families = new Map<string, Piece[]>();
  for (const piece of open) {
    const { id, parent } = piece.part.object;
    // The levels of an LOD are each the whole thing. Joined at their rims, they would enclose the gap between them.
    const owner = parent && "isLOD" in parent ? `level ${id}` : parent?.id;
    const key = `${owner} ${piece.matrix.elements}`;
    const family = families.get(key);
    if (!family) families.set(key, [piece]);
    // A second copy would cancel the first's open edges.
    else if (family.every(({ entry }: Piece): boolean => entry !== piece.entry)) family.push(piece);
    else families.set(`copy ${families.size}`, [piece]);
  }
  return [...pieces.filter(({ entry }: Piece): boolean => !entry.isOpen), ...[...families.values()].map(join)];
}

function clusterOf(root: Object3D, excluded?: Object3D): Cluster {
  updateMatrices(root);
  const pieces: Piece[] = [];
  let meshCount = 0;
  const visit = (object: Object3D): void => {
    if (object === excluded) meshCount++;
    if (object === excluded || "isUnclashHelper" in object) return;
    // A wide line is drawn as a mesh, but is still a line.
    if ("isMesh" in object && !("isLineSegments2" in object)) {
      meshCount++;
      addMesh(pieces, object as Mesh);
    }
    for (const child of object.children) visit(child);
  };
  visit(root);
  if (meshCount === 0) throw new UnclashError("invalid-mesh", `${describeObject(root)} holds no mesh`);
  const joined = joinOpenSiblings(pieces);
  const old = earlierClusters.get(root);
  const isSame = (piece: Piece, at: number): boolean => piece === joined[at];
  if (old?.pieces.length === joined.length && old.pieces.every(isSame)) return old;
  const cluster = new Cluster(joined);
  earlierClusters.set(root, cluster);
  return cluster;
}

function checkObject(name: string, object: Object3D): void {
  if (!object?.isObject3D) refuseOption(name, "an Object3D, such as a Mesh or the scene of a glTF", object);
}

/** Starts a query on one object. */
export function collect(object: Object3D): Cluster {
  checkObject("the object", object);
  beginQuery();
  return clusterOf(object);
}

/** Starts a query on two. If one is a descendant of the other, it does not count as part of it. */
export function collectBoth(a: Object3D, b: Object3D): [Cluster, Cluster] {
  checkObject("a", a);
  checkObject("b", b);
  if (a === b) refuseArgument(`a and b are both ${describeObject(a)}`);
  beginQuery();
  return [clusterOf(a, b), clusterOf(b, a)];
}
