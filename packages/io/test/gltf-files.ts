import { Document, Logger, NodeIO } from "@gltf-transform/core";
import {
  ALL_EXTENSIONS,
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
} from "@gltf-transform/extensions";
import { torusMesh } from "@unclash/mesh";
import draco from "draco3dgltf";
import { MeshoptEncoder } from "meshoptimizer/encoder";

await MeshoptEncoder.ready;
export const io = new NodeIO()
  .setLogger(new Logger(Logger.Verbosity.SILENT))
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ "draco3d.encoder": await draco.createEncoderModule(), "meshopt.encoder": MeshoptEncoder });

export const RING = torusMesh(3.1, 0.7, 8, 5);

/** A ring placed once and as three instances, written by glTF Transform. */
export function ringsGlb(packing?: "draco" | "meshopt") {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", Float32Array.from(RING.positions)))
    .setAttribute("NORMAL", accessor("VEC3", new Float32Array(RING.positions.length).fill(Math.sqrt(1 / 3))))
    .setIndices(accessor("SCALAR", Uint16Array.from(RING.indices)));
  const mesh = document.createMesh("ring").addPrimitive(primitive);
  const instances = document
    .createExtension(EXTMeshGPUInstancing)
    .createInstancedMesh()
    .setAttribute("TRANSLATION", accessor("VEC3", Float32Array.of(0, 0, 1, 0, 0, 2, 0, 0, 3)));
  const stack = document
    .createNode("stack")
    .setMesh(mesh)
    .setScale([2, 2, 2])
    .setExtension("EXT_mesh_gpu_instancing", instances);
  document.createScene().addChild(document.createNode("base").setMesh(mesh).addChild(stack));
  if (packing === "meshopt") document.createExtension(EXTMeshoptCompression).setRequired(true);
  if (packing === "draco") {
    document
      .createExtension(KHRDracoMeshCompression)
      .setRequired(true)
      .setEncoderOptions({ quantizationBits: { POSITION: 8 } });
  }
  return io.writeBinary(document).then((bytes) => Buffer.from(bytes));
}

export const dataUri = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString("base64")}`;

/** The same content as .gltf, to be edited. */
export function toJson(glb) {
  const end = 20 + glb.readUInt32LE(12);
  const json = JSON.parse(glb.subarray(20, end).toString());
  json.buffers[0].uri = dataUri(glb.subarray(end + 8));
  return json;
}

export const SQUARE_BYTES = Buffer.concat([
  Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0).buffer),
  Buffer.of(0, 1, 2, 0, 2, 3),
]);

/** A unit square of two triangles, changed by `edit`. */
export function square(edit = (_json) => {}) {
  const json = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, type: "VEC3", componentType: 5126, count: 4 },
      { bufferView: 1, type: "SCALAR", componentType: 5121, count: 6 },
    ],
    bufferViews: [
      { buffer: 0, byteLength: 48 },
      { buffer: 0, byteOffset: 48, byteLength: 6 },
    ],
    buffers: [{ uri: dataUri(SQUARE_BYTES), byteLength: 54 }],
  };
  edit(json);
  return gltfFile(json);
}

export const gltfFile = (json) => new File([JSON.stringify(json)], "model.gltf");

export const verticesOf = ({ positions }) =>
  Array.from({ length: positions.length / 3 }, (_, i) => [...positions.subarray(3 * i, 3 * i + 3)]);

/** How far the worst vertex of `mesh` is from the nearest of `original`. */
export const strayOf = (mesh, original) =>
  Math.max(
    ...verticesOf(mesh).map((p) =>
      Math.min(...verticesOf(original).map((q) => Math.hypot(...p.map((x, k) => x - q[k])))),
    ),
  );
