export { UnclashError } from "@unclash/math";
export type { Mesh } from "@unclash/mesh";
export { loadMesh, parseMesh } from "./load-mesh.js";
export type { MeshSource } from "./source.js";
