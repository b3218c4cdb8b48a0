// What the stages of the decomposition share: the tree, the tolerance and the arrays of one scratch block.
// Edge 3f + k starts at corner k of face f.
import { VEC3_BYTES, Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { PIECE_BYTES, Piece } from "./pieces";
import { Tree } from "./tree";

export const NONE: u32 = 0xffffffff;

/** An array of u32 somewhere in memory. */
@unmanaged
export class Words {
  /** @inline */
  get(index: u32): u32 {
    return load<u32>(changetype<usize>(this) + 4 * index);
  }

  /** @inline */
  set(index: u32, value: u32): void {
    store<u32>(changetype<usize>(this) + 4 * index, value);
  }

  /** @inline */
  from(index: u32): Words {
    return wordsAt(changetype<usize>(this) + 4 * index);
  }

  /** @inline */
  copy(source: Words, count: u32): void {
    memory.copy(changetype<usize>(this), changetype<usize>(source), 4 * count);
  }

  /** Sets the first `count` to NONE. @inline */
  clear(count: u32): void {
    memory.fill(changetype<usize>(this), 0xff, 4 * count);
  }

  /** The place of `value` among the first `count`, or NONE. */
  find(value: u32, count: u32): u32 {
    for (let i: u32 = 0; i < count; i++) if (this.get(i) === value) return i;
    return NONE;
  }
}

/** @inline */
export function wordsAt(address: usize): Words {
  return changetype<Words>(address);
}

const POLYGON_BYTES = 48;

/** Coplanar faces that tile a convex polygon, or one face without area. As a vector, it is the unit normal. */
@unmanaged
export class Polygon extends Vec3 {
  /** Its faces are `faceOrder` from `start` up to `end`. */
  start: u32;
  end: u32;
  /** Vertex numbers, counter-clockwise about the normal. */
  corners: Words;
  cornerCount: u32;
  /** NONE until a piece takes it. */
  piece: u32;
  /** The last polygon that offered it to a piece. */
  offeredBy: u32;
}

export let tree = changetype<Tree>(0);
/** Points no further than this from a plane or a line are on it. At most 1e-12 of the diagonal. */
export let tolerance: f64 = 0;

/** The vertex at which each edge starts, with solids wound outward and coplanar faces of a surface wound alike. */
export let edgeStarts = wordsAt(0);
/** The opposite edge of a neighbouring face, or NONE. */
export let twins = wordsAt(0);
/** For each face, bit k is set when the face across edge k is coplanar. */
export let flatEdges = wordsAt(0);
export let faceOrder = wordsAt(0);
/** Each face's group while flat regions are cut up, and then its polygon. */
export let faceGroups = wordsAt(0);
export let spareFaceWords = wordsAt(0);
/** Two words for each vertex. */
export let vertexWords = wordsAt(0);
export let edgeTable = wordsAt(0);
export let edgeTableSize: u32 = 0;
export let polygonCorners = wordsAt(0);
export let draftVertices = wordsAt(0);
let faceVectors: usize = 0;
let polygons: usize = 0;
let drafts: usize = 0;

let workspace: usize = 0;
let takenBytes: u64 = 0;

function take(count: u32, recordBytes: u32): usize {
  const address = workspace + usize(takenBytes);
  takenBytes += (u64(count) * recordBytes + 15) & ~15;
  return address;
}

/** Lays the arrays out from `address` on, without touching them, and returns their size in bytes. */
export function layOutWork(subject: usize, address: usize): f64 {
  tree = changetype<Tree>(subject);
  const diagonal = 2 * tree.radius;
  tolerance = min(1e-12 * diagonal, 1e-13 * diagonal + 2e-15 * tree.magnitude);
  workspace = address;
  takenBytes = 0;
  const faces = tree.faceCount;
  edgeStarts = wordsAt(take(faces, 12));
  twins = wordsAt(take(faces, 12));
  flatEdges = wordsAt(take(faces, 4));
  faceOrder = wordsAt(take(faces, 4));
  faceGroups = wordsAt(take(faces, 4));
  spareFaceWords = wordsAt(take(faces, 4));
  vertexWords = wordsAt(take(tree.vertexCount, 8));
  edgeTableSize = u32(1) << (32 - clz(4 * faces));
  edgeTable = wordsAt(take(edgeTableSize, 4));
  polygonCorners = wordsAt(take(faces, 12));
  draftVertices = wordsAt(take(faces, 12));
  faceVectors = take(faces, VEC3_BYTES);
  polygons = take(faces, POLYGON_BYTES);
  drafts = take(faces, PIECE_BYTES);
  return f64(takenBytes);
}

/** The face's normal times twice its area; zero for a face that is no wider than the tolerance. @inline */
export function areaVector(face: u32): Vec3 {
  return vec3At(faceVectors + VEC3_BYTES * face);
}

/** Takes the place of the area vectors once the pieces are grown. @inline */
export function draftCentre(piece: u32): Vec3 {
  return areaVector(piece);
}

/** @inline */
export function polygonAt(index: u32): Polygon {
  return changetype<Polygon>(polygons + POLYGON_BYTES * index);
}

/** A piece before the hierarchy has numbered it. Its vertex numbers are in `draftVertices`. @inline */
export function draftAt(index: u32): Piece {
  return changetype<Piece>(drafts + PIECE_BYTES * index);
}

/** @inline */
export function nextEdge(edge: u32): u32 {
  return edge % 3 === 2 ? edge - 2 : edge + 1;
}

/** @inline */
export function startOf(edge: u32): Vec3 {
  return tree.vertex(edgeStarts.get(edge));
}

/** @inline */
export function heightOver(normal: Vec3, origin: Vec3, point: Vec3): f64 {
  return normal.x * (point.x - origin.x) + normal.y * (point.y - origin.y) + normal.z * (point.z - origin.z);
}

const chord = changetype<Vec3>(memory.data(24, 8));
const outward = changetype<Vec3>(memory.data(24, 8));

/** How far `point` lies to the right of the line from `from` to `to`, seen against the unit `normal`. */
export function bulge(normal: Vec3, from: Vec3, point: Vec3, to: Vec3): f64 {
  chord.setDifference(to, from);
  outward.setCross(chord, normal);
  outward.normalize();
  return heightOver(outward, from, point);
}

/** Whether `point` is within the tolerance of the segment. */
export function isOnSegment(from: Vec3, point: Vec3, to: Vec3): bool {
  chord.setDifference(to, from);
  const length = chord.normalize();
  const along = heightOver(chord, from, point);
  outward.setDifference(point, from);
  outward.setStep(outward, chord, -max(0, min(length, along)));
  return outward.lengthSquared() <= tolerance * tolerance;
}
