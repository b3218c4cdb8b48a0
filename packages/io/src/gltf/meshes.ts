import { type Mesh, mergeMeshes } from "@unclash/mesh";
import { MAX_TRIANGLES } from "@unclash/mesh/internal";
import { VertexPicker } from "../pick.js";
import { float32Rounding, reachOf } from "../rounding.js";
import type { AccessorReader, Numbers } from "./accessors.js";
import type { Allowance } from "./allowance.js";
import type { DracoDecoder } from "./draco.js";
import { type Entry, once } from "./entry.js";
import type { View } from "./views.js";

/** An entry of "meshes", with all its primitives as one. */
export interface StoredMesh {
  readonly mesh: Mesh;
  /** No vertex is further from the mesh's origin. */
  readonly reach: number;
  /** How far storage may have moved a vertex, in the mesh's own units. */
  readonly rounding: number;
}

export const DRACO_EXTENSION = "KHR_draco_mesh_compression";
const TRIANGLES = 4;
const STRIP = 5;
const FAN = 6;
/** What a primitive costs before it has any vertices. */
const BYTES_PER_PRIMITIVE = 1024;

/** Gives undefined for a mesh of only points and lines. */
export function meshReader(
  readAccessor: AccessorReader,
  readView: (view: Entry) => Promise<View>,
  allowance: Allowance,
): (mesh: Entry) => Promise<StoredMesh | undefined> {
  // CAD exporters often keep one list of vertices for a whole model.
  const pickers = new WeakMap<Numbers, VertexPicker>();
  let draco: DracoDecoder | undefined;

  const unpack = async (primitive: Entry): Promise<{ positions: Numbers; indices?: ArrayLike<number> }> => {
    const accessor = primitive.child("attributes").follow("POSITION", "accessors");
    const packing = primitive.extension(DRACO_EXTENSION);
    if (packing) {
      draco ??= await (await import("./draco.js")).createDracoDecoder(allowance);
      return draco(packing, (await readView(packing.follow("bufferView", "bufferViews"))).bytes, accessor);
    }
    if (!accessor.has("bufferView") && !accessor.has("sparse")) accessor.fail("the positions have no data");
    const positions = await readAccessor(accessor, "VEC3");
    if (!primitive.has("indices")) return { positions };
    return { positions, indices: (await readAccessor(primitive.follow("indices", "accessors"), "SCALAR")).values };
  };

  const assemble = async (entry: Entry, primitives: Entry[]): Promise<StoredMesh | undefined> => {
    const pieces: Mesh[] = [];
    let step = 0;
    let triangleCount = 0;
    for (const primitive of primitives) {
      const { positions, indices } = await unpack(primitive);
      const vertexCount = positions.values.length / 3;
      const listed = indices?.length ?? vertexCount;
      // Draco gives a list of triangles, whatever the mode.
      const order = primitive.extension(DRACO_EXTENSION) ? TRIANGLES : primitive.count("mode", TRIANGLES);
      if (order === TRIANGLES && listed % 3 !== 0) primitive.fail(`its ${listed} corners are not whole triangles`);
      const count = order === TRIANGLES ? listed / 3 : listed - 2;
      if (count <= 0) continue;
      triangleCount += count;
      if (triangleCount > MAX_TRIANGLES) entry.fail(`it has more than ${MAX_TRIANGLES} triangles`, "too-large");
      allowance.spend(BYTES_PER_PRIMITIVE + 24 * count + 48 * Math.min(vertexCount, listed), primitive);

      const picker = pickers.get(positions) ?? new VertexPicker(positions.values);
      pickers.set(positions, picker);
      pieces.push(picker.pick(listCorners(primitive, order, count, indices, vertexCount)));
      step = Math.max(step, positions.step);
    }
    if (pieces.length === 0) return undefined;
    const mesh = pieces.length === 1 ? pieces[0] : mergeMeshes(pieces);
    const rounding = float32Rounding(mesh.positions) + (Math.sqrt(3) * step) / 2;
    return { mesh, reach: Math.hypot(...reachOf(mesh.positions)), rounding };
  };

  // A file repeats a mesh for each material that it comes in.
  const byData = new Map<string, StoredMesh | undefined>();
  return once(async (entry: Entry): Promise<StoredMesh | undefined> => {
    const primitives = entry.children("primitives").filter(isSurface);
    const key = primitives.map(describeData).join();
    if (!byData.has(key)) byData.set(key, await assemble(entry, primitives));
    return byData.get(key);
  });
}

function isSurface(primitive: Entry): boolean {
  const mode = primitive.count("mode", TRIANGLES);
  if (mode > FAN) primitive.fail(`${mode} is not a mode of glTF 2.0`);
  return mode >= TRIANGLES && primitive.child("attributes").has("POSITION");
}

/** Equal for primitives that are read from the same data in the same way. */
function describeData(primitive: Entry): string {
  const packing = primitive.extension(DRACO_EXTENSION);
  return [
    primitive.count("mode", TRIANGLES),
    primitive.child("attributes").count("POSITION"),
    primitive.has("indices") && primitive.count("indices"),
    packing?.count("bufferView"),
    packing?.child("attributes").count("POSITION"),
  ].join(" ");
}

function listCorners(
  primitive: Entry,
  mode: number,
  triangleCount: number,
  indices: ArrayLike<number> | undefined,
  vertexCount: number,
): Uint32Array {
  const corners = new Uint32Array(3 * triangleCount);
  for (let triangle = 0; triangle < triangleCount; triangle++) {
    for (let corner = 0; corner < 3; corner++) {
      const place = placeInList(mode, triangle, corner);
      const index = indices ? indices[place] : place;
      if (!(Number.isInteger(index) && index >= 0 && index < vertexCount)) {
        primitive.fail(`vertex index ${index} is out of range: it has ${vertexCount} vertices, numbered from 0`);
      }
      corners[3 * triangle + corner] = index;
    }
  }
  return corners;
}

function placeInList(mode: number, triangle: number, corner: number): number {
  // Every second triangle of a strip is listed the other way round.
  if (mode === STRIP) return triangle + (triangle % 2 && corner ? 3 - corner : corner);
  if (mode === FAN) return corner === 2 ? 0 : triangle + corner + 1;
  return 3 * triangle + corner;
}
