import { checkCallback, refuseUnknownOptions } from "@unclash/math/internal";
import type { Mesh } from "@unclash/mesh";
import { fileError, type NamedBytes } from "./file.js";
import { readObj } from "./formats/obj.js";
import { readOff } from "./formats/off.js";
import { readPly } from "./formats/ply.js";
import { readBinaryStl, readTextStl } from "./formats/stl.js";
import { type Model, splitModel } from "./model.js";
import { mergeParts, type Part } from "./part.js";
import { type Format, recognise } from "./recognise.js";
import { type MeshSource, nameBytes, readSource, UNNAMED } from "./source.js";

export interface LoadOptions {
  /**
   * Supplies a buffer that a glTF file names, given its address as the file spells it. Return undefined to leave it to
   * the default, which reads only below the folder of a model that was given by its path.
   */
  readonly resolve?: (uri: string) => MeshSource | undefined | Promise<MeshSource | undefined>;
}

const READERS: Record<Exclude<Format, "gltf">, (file: NamedBytes) => Model> = {
  "binary-stl": readBinaryStl,
  "text-stl": readTextStl,
  obj: readObj,
  off: readOff,
  ply: readPly,
};

/**
 * Reads an STL, OBJ, PLY, OFF or glTF file as one mesh, with every part in its place, in the file's own units. The
 * format is recognised from the content. Triangles keep the file's order, and a polygon of n corners becomes n - 2.
 */
export async function loadMesh(source: MeshSource, options: LoadOptions = {}): Promise<Mesh> {
  const { format, file } = await open("loadMesh", source, options);
  if (format !== "gltf") return readModel(format, file).mesh;
  return mergeParts(file.name, await readScene(file, source, options));
}

/** Reads a file as named, placed parts: glTF's nodes and instances, OBJ's objects or groups, STL's solids. */
export async function loadParts(source: MeshSource, options: LoadOptions = {}): Promise<Part[]> {
  const { format, file } = await open("loadParts", source, options);
  return format === "gltf" ? readScene(file, source, options) : splitModel(file.name, readModel(format, file));
}

/** `loadMesh` for bytes already at hand, in any format but glTF. `name` is what errors call them. */
export function parseMesh(bytes: ArrayBufferLike | ArrayBufferView, name: string = UNNAMED): Mesh {
  const { format, file } = recognise(nameBytes(bytes, String(name), "parseMesh needs a file's bytes"));
  if (format !== "gltf") return readModel(format, file).mesh;
  throw fileError(file.name, "glTF cannot be read synchronously; use loadMesh or loadParts", "unsupported-format");
}

async function open(caller: string, source: MeshSource, options: LoadOptions): Promise<ReturnType<typeof recognise>> {
  refuseUnknownOptions(caller, options, ["resolve"]);
  const { resolve } = options;
  checkCallback("resolve", resolve);
  return recognise(await readSource(source, caller));
}

async function readScene(file: NamedBytes, source: MeshSource, { resolve }: LoadOptions): Promise<Part[]> {
  const { readGltf } = await import("./gltf/read.js");
  return readGltf(file, { path: typeof source === "string" || source instanceof URL ? source : undefined, resolve });
}

function readModel(format: keyof typeof READERS, file: NamedBytes): Model {
  const model = READERS[format](file);
  if (model.mesh.indices.length > 0) return model;
  const vertexCount = model.mesh.positions.length / 3;
  if (vertexCount === 0) throw fileError(file.name, "the file holds no triangles");
  throw fileError(file.name, `the file has ${vertexCount} vertices but no faces: it is a point cloud, or is cut short`);
}
