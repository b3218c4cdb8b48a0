import type { Mesh } from "@unclash/mesh";
import { fileError, type NamedBytes } from "./file.js";
import { readObj } from "./formats/obj.js";
import { readOff } from "./formats/off.js";
import { readPly } from "./formats/ply.js";
import { readBinaryStl, readTextStl } from "./formats/stl.js";
import { type Format, recognise } from "./recognise.js";
import { type MeshSource, nameBytes, readSource, UNNAMED } from "./source.js";

const READERS: Record<Format, (file: NamedBytes) => Mesh> = {
  "binary-stl": readBinaryStl,
  "text-stl": readTextStl,
  obj: readObj,
  off: readOff,
  ply: readPly,
};

/**
 * Reads an STL, OBJ, PLY or OFF file as one mesh, in the file's own units. The format is recognised from the
 * content. Triangles keep the file's order and winding, and a polygon of n corners becomes n - 2 of them.
 */
export async function loadMesh(source: MeshSource): Promise<Mesh> {
  return readMesh(await readSource(source));
}

/** `loadMesh` for bytes already at hand. `name` is what errors call them. */
export function parseMesh(bytes: ArrayBufferLike | ArrayBufferView, name: string = UNNAMED): Mesh {
  return readMesh(nameBytes(bytes, String(name), "parseMesh needs a file's bytes"));
}

function readMesh(source: NamedBytes): Mesh {
  const { format, file } = recognise(source);
  const mesh = READERS[format](file);
  if (mesh.indices.length > 0) return mesh;
  const vertexCount = mesh.positions.length / 3;
  if (vertexCount === 0) throw fileError(file.name, "the file holds no triangles");
  throw fileError(file.name, `the file has ${vertexCount} vertices but no faces: it is a point cloud, or is cut short`);
}
