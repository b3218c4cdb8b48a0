// Approximations as bytes. docs/formats.md describes them.
import { type DopK, VOLUME_KINDS, type Volume, type VolumeKind } from "@unclash/bv";
import type { SavedBytes } from "@unclash/bvh-build";
import { damaged, openEnvelope, SAVED_KINDS, sealEnvelope } from "@unclash/bvh-build/internal";
import { type Quaternion, UnclashError, type Vec3 } from "@unclash/math";
import { heap } from "@unclash/wasm";
import { Approximation } from "./approximation.js";
import { MAX_NODES } from "./build/options.js";
import type { ApproximationChild, ApproximationNode } from "./node.js";

const HEAD_BYTES = 8;
/** The envelope pads a body by less than this. */
const PADDING_BYTES = 32;
const [INNER, BUDGET] = [1, 2];

function numbersOf(volume: Volume): number[] {
  switch (volume.kind) {
    case "sphere":
      return [...volume.centre, volume.radius];
    case "aabb":
      return [...volume.min, ...volume.max];
    case "obb":
      return [...volume.centre, ...volume.rotation, ...volume.size];
    case "cylinder":
      return [...volume.centre, ...volume.rotation, volume.height, volume.radius];
    case "prism":
      return [...volume.centre, ...volume.rotation, volume.height, ...volume.outline.flat()];
    case "dop":
      return [...volume.centre, ...Array.from(volume.supports)];
    case "hull":
      return Array.from(volume.points);
  }
}

/** Whatever is wrong with the result is found when it is first used. */
function volumeOf(kind: VolumeKind, numbers: number[]): Volume {
  const centre = numbers.slice(0, 3) as Vec3;
  const rotation = numbers.slice(3, 7) as Quaternion;
  const only = (from: number): number => (numbers.length === from + 1 ? numbers[from] : Number.NaN);
  switch (kind) {
    case "sphere":
      return { kind, centre, radius: only(3) };
    case "aabb":
      return { kind, min: centre, max: numbers.slice(3) as Vec3 };
    case "obb":
      return { kind, centre, rotation, size: numbers.slice(7) as Vec3 };
    case "cylinder":
      return { kind, centre, rotation, radius: only(8), height: numbers[7] };
    case "prism": {
      const corner = (_: unknown, k: number): [number, number] => [numbers[8 + 2 * k], numbers[9 + 2 * k]];
      const outline = Array.from({ length: Math.ceil(numbers.length / 2) - 4 }, corner);
      return { kind, centre, rotation, outline, height: numbers[7] };
    }
    case "dop":
      return { kind, k: (numbers.length - 3) as DopK, centre, supports: numbers.slice(3) };
    case "hull":
      return { kind, points: numbers };
  }
}

/** `source` is a list of numbers by which the shape can be recognised later. */
export function writeApproximation(
  approximation: Approximation,
  source: readonly number[] = [],
): Uint8Array<ArrayBuffer> {
  Approximation.addressOf(approximation);
  const { side, status, nodes } = approximation;
  const reals = [...source];
  const words = [(side === "inner" ? INNER : 0) | (status === "budget" ? BUDGET : 0), nodes.length, source.length];
  const addFaces = (faces: Uint32Array): void => {
    words.push(faces.length);
    for (const face of faces) words.push(face);
  };
  for (const { volume, excess, shortfall, children, faces } of nodes) {
    const numbers = numbersOf(volume);
    words.push(VOLUME_KINDS.indexOf(volume.kind), numbers.length, children.length);
    reals.push(excess, shortfall, ...numbers);
    addFaces(faces);
    for (const { node, copy } of children) {
      words.push(node, copy ? 1 : 0);
      if (!copy) continue;
      reals.push(...copy.position, ...copy.rotation);
      addFaces(copy.faces);
    }
  }
  return sealEnvelope(
    SAVED_KINDS.approximation,
    HEAD_BYTES + 8 * reals.length + 4 * words.length,
    (body: number): void => {
      heap.u32.set([reals.length, words.length], body / 4);
      heap.f64.set(reals, (body + HEAD_BYTES) / 8);
      heap.u32.set(words, (body + HEAD_BYTES) / 4 + 2 * reals.length);
    },
  );
}

class Stream<List extends Float64Array | Uint32Array> {
  readonly #list: List;
  #at: number = 0;

  constructor(list: List) {
    this.#list = list;
  }

  take(count: number): List {
    if (count > this.#list.length - this.#at) throw damaged("it ends within a node");
    this.#at += count;
    return this.#list.slice(this.#at - count, this.#at) as List;
  }
}

function readStreams(body: number, length: number): [Stream<Float64Array>, Stream<Uint32Array>] {
  const [realCount, wordCount] = heap.u32.subarray(body / 4, body / 4 + 2);
  const spare = length - HEAD_BYTES - 8 * realCount - 4 * wordCount;
  if (spare < 0 || spare >= PADDING_BYTES) throw damaged("its counts do not fit its length");
  const first = (body + HEAD_BYTES) / 8;
  const end = first + realCount;
  return [new Stream(heap.f64.slice(first, end)), new Stream(heap.u32.slice(2 * end, 2 * end + wordCount))];
}

function readNode(
  reals: Stream<Float64Array>,
  words: Stream<Uint32Array>,
  place: number,
  count: number,
): ApproximationNode {
  const [kind, size, childCount] = words.take(3);
  if (kind >= VOLUME_KINDS.length) throw new UnclashError("unsupported-format", `a volume is of unknown kind ${kind}`);
  const [excess, shortfall] = reals.take(2);
  if (!(excess >= 0 && shortfall >= 0 && excess + shortfall < Infinity))
    throw damaged(`node ${place} has no valid error`);
  const volume = volumeOf(VOLUME_KINDS[kind], Array.from(reals.take(size)));
  const faces = words.take(words.take(1)[0]);
  const children: ApproximationChild[] = [];
  while (children.length < childCount) {
    const [node, isCopy] = words.take(2);
    if (node <= place || node >= count) throw damaged(`node ${place} cannot have node ${node} as a child`);
    if (!isCopy) children.push({ node });
    else {
      const [position, rotation] = [Array.from(reals.take(3)) as Vec3, Array.from(reals.take(4)) as Quaternion];
      if (!position.every(Number.isFinite)) throw damaged(`a copy of node ${node} has no valid position`);
      children.push({ node, copy: { position, rotation, faces: words.take(words.take(1)[0]) } });
    }
  }
  return { volume, excess, shortfall, children, faces };
}

export function readApproximation(bytes: SavedBytes): { approximation: Approximation; source: number[] } {
  const [reals, words] = openEnvelope(bytes, SAVED_KINDS.approximation, readStreams);
  const [flags, count, sourceLength] = words.take(3);
  if (flags > (INNER | BUDGET)) throw damaged(`it has unknown flags ${flags}`);
  if (count === 0 || count > MAX_NODES) throw damaged(`it cannot have ${count} nodes`);
  const source = Array.from(reals.take(sourceLength));
  const nodes = Array.from({ length: count }, (_: unknown, place: number) => readNode(reals, words, place, count));
  try {
    return {
      approximation: new Approximation(nodes, flags & INNER ? "inner" : "outer", flags & BUDGET ? -1 : Infinity),
      source,
    };
  } catch (error) {
    const isContent = error instanceof UnclashError && error.code !== "out-of-memory";
    throw isContent ? damaged(error.message) : error;
  }
}

/** The approximation as bytes for `loadApproximation`, in a buffer of their own that may be transferred. */
export function saveApproximation(approximation: Approximation): Uint8Array<ArrayBuffer> {
  return writeApproximation(approximation);
}

/** The bytes are neither changed nor kept. Their structure is checked, but the errors in them are taken on trust. */
export function loadApproximation(bytes: SavedBytes): Approximation {
  return readApproximation(bytes).approximation;
}
