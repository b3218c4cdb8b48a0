export { UnclashError } from "@unclash/math";
export type { Mesh } from "@unclash/mesh";
export { type GlbNode, writeGlb } from "./gltf/write.js";
export { type LoadOptions, loadMesh, loadParts, parseMesh } from "./load.js";
export type { Part } from "./part.js";
export type { MeshSource } from "./source.js";
