export { MAX_TRIANGLES } from "./check.js";
export { mergeMeshes, subdivideMesh, transformMesh } from "./edit.js";
export { blobMesh, cupMesh, knotMesh, spoonMesh } from "./models.js";
export { prepareMesh } from "./prepare.js";
export { boxMesh, cylinderMesh, latheMesh, sphereMesh, torusMesh } from "./primitives.js";
export type { Mesh, MeshInput, PreparedMesh, Shell } from "./types.js";
