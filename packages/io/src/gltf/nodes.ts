import { Ids, MAX_PARTS, type Part } from "../part.js";
import { couldBeFloat32 } from "../rounding.js";
import type { AccessorReader } from "./accessors.js";
import type { Allowance } from "./allowance.js";
import type { Entry } from "./entry.js";
import type { StoredMesh } from "./meshes.js";
import {
  compose,
  fromMatrix,
  fromParts,
  noTransform,
  placedRounding,
  type Transform,
  translationError,
} from "./transform.js";

export const INSTANCING_EXTENSION = "EXT_mesh_gpu_instancing";
const BYTES_PER_PART = 512;
/** V8 hashes strings of twice this length by their length alone, which makes a table of them quadratic. */
const LONGEST_ID = 8192;

/** The three parts of a placement, as a node and as an instance name them, and their defaults. */
const CHANNELS = [
  { key: "translation", type: "VEC3", rest: [0, 0, 0] },
  { key: "rotation", type: "VEC4", rest: [0, 0, 0, 1] },
  { key: "scale", type: "VEC3", rest: [1, 1, 1] },
] as const;

interface Parent {
  /** What its children's ids begin with. */
  readonly prefix: string;
  readonly path: readonly string[];
  readonly transform: Transform;
}

/** The parts of the file's default scene, depth first. */
export async function placeParts(
  root: Entry,
  readMesh: (mesh: Entry) => Promise<StoredMesh | undefined>,
  readAccessor: AccessorReader,
  allowance: Allowance,
): Promise<Part[]> {
  const parts: Part[] = [];
  const ids = new Ids();
  const addPart = (entry: Entry, id: string, path: string[], stored: StoredMesh, transform: Transform): void => {
    // Animations hide things by scaling them to nothing.
    if (transform.stretch === 0) return;
    const { matrix } = transform;
    const rounding = placedRounding(transform, stored);
    const reach = transform.stretch * stored.reach + Math.hypot(matrix[12], matrix[13], matrix[14]);
    if (!Number.isFinite(2 * reach + rounding)) entry.fail("it is placed beyond the range of float64");
    if (parts.length === MAX_PARTS) entry.fail(`the file has more than ${MAX_PARTS} parts`, "too-large");
    parts.push({ id, name: path[path.length - 1], path, mesh: stored.mesh, matrix, rounding });
  };

  const nodes = root.children("nodes");
  if (nodes.length === 0) {
    for (const [number, entry] of root.children("meshes").entries()) {
      const [stored, name] = [await readMesh(entry), entry.text("name") || `mesh ${number}`];
      if (stored) addPart(entry, ids.claim(name), [name], stored, noTransform());
    }
    return parts;
  }

  const numbers = new Map(nodes.map((node, number) => [node, number]));
  // JSON does not say how its writer held numbers. One that no float32 prints as shows that it was float64.
  const isFloat32 = nodes.every((node) => translationOf(node).every(couldBeFloat32));
  const seen = new Set<Entry>();
  const world: Parent = { prefix: "", path: [], transform: noTransform() };
  const waiting = topNodes(root, nodes)
    .map((node) => ({ node, parent: world }))
    .reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, parent } = next;
    if (seen.has(node)) node.fail("the node is its own ancestor, or has two parents; glTF's nodes must form trees");
    seen.add(node);
    const meshEntry = node.has("mesh") ? node.follow("mesh", "meshes") : undefined;
    const name = node.text("name") || meshEntry?.text("name") || `node ${numbers.get(node)}`;
    const idLength = parent.prefix.length + name.length;
    if (idLength > LONGEST_ID) node.fail(`its path of names is over ${LONGEST_ID} characters long`, "too-large");
    const cost = BYTES_PER_PART + 2 * idLength;
    allowance.spend(cost + 8 * parent.path.length, node);
    const id = ids.claim(parent.prefix + name);
    const path = [...parent.path, name];
    const transform = compose(parent.transform, ownTransform(node, isFloat32));

    const stored = meshEntry && (await readMesh(meshEntry));
    const instancing = node.extension(INSTANCING_EXTENSION);
    if (stored && instancing) {
      const { count, transformOf } = await readInstances(instancing, readAccessor);
      allowance.spend(count * cost, instancing);
      for (let i = 0; i < count; i++) {
        addPart(node, ids.claim(`${id}[${i}]`), path, stored, compose(transform, transformOf(i)));
      }
    } else if (stored) addPart(node, id, path, stored, transform);

    const self: Parent = { prefix: `${id}/`, path, transform };
    for (const child of node.followAll("children", "nodes").reverse()) waiting.push({ node: child, parent: self });
  }
  return parts;
}

/** Those of the default scene, or of the first. Without scenes, all that are no node's child. */
function topNodes(root: Entry, nodes: readonly Entry[]): Entry[] {
  if (root.list("scenes").length > 0) {
    return (root.has("scene") ? root.follow("scene", "scenes") : root.children("scenes")[0]).followAll(
      "nodes",
      "nodes",
    );
  }
  const children = new Set(nodes.flatMap((node) => node.followAll("children", "nodes")));
  const tops = nodes.filter((node) => !children.has(node));
  // If every node is a child, there is a cycle, and walking from all of them finds it.
  return tops.length > 0 ? tops : [...nodes];
}

function translationOf(node: Entry): number[] {
  return node.numbers("matrix", 16)?.slice(12, 15) ?? node.numbers("translation", 3) ?? [0, 0, 0];
}

function ownTransform(node: Entry, isFloat32: boolean): Transform {
  const shiftError = translationError(translationOf(node), isFloat32);
  const matrix = node.numbers("matrix", 16);
  if (!matrix)
    return fromParts(
      CHANNELS.map(({ key, rest }) => node.numbers(key, rest.length) ?? rest),
      shiftError,
    );
  if (Math.hypot(matrix[3], matrix[7], matrix[11], matrix[15] - 1) > 1e-6) {
    node.fail("its matrix must be affine and column-major: items 3, 7, 11 and 15 must be 0, 0, 0 and 1");
  }
  return fromMatrix(matrix, shiftError);
}

async function readInstances(
  instancing: Entry,
  readAccessor: AccessorReader,
): Promise<{ count: number; transformOf(instance: number): Transform }> {
  const attributes = instancing.child("attributes");
  const channels: { at(instance: number): readonly number[]; step: number }[] = [];
  const counts = new Set<number>();
  for (const { key, type, rest } of CHANNELS) {
    if (!attributes.has(key.toUpperCase())) {
      channels.push({ at: () => rest, step: 0 });
      continue;
    }
    const { values, step } = await readAccessor(attributes.follow(key.toUpperCase(), "accessors"), type);
    counts.add(values.length / rest.length);
    channels.push({ at: (instance) => rest.map((_, k) => values[instance * rest.length + k]), step });
  }
  if (counts.size > 1) attributes.fail(`they differ in their number of instances: ${[...counts].join(" and ")}`);
  const [count = 1] = counts;
  const [translation, rotation, scale] = channels;
  return {
    count,
    transformOf(instance) {
      const values = channels.map(({ at }) => at(instance));
      const shiftError = translationError(values[0], true) + (Math.sqrt(3) * translation.step) / 2;
      return fromParts(values, shiftError, rotation.step, scale.step);
    },
  };
}
