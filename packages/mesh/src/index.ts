export { MAX_TRIANGLES } from "./check.js";
export { isConvex } from "./convexity.js";
export { mergeMeshes, subdivideMesh, transformMesh } from "./edit.js";
export { convexHull, type Hull, MAX_HULL_POINTS } from "./hull.js";
export { blobMesh, cupMesh, knotMesh, spoonMesh } from "./models.js";
export { prepareMesh } from "./prepare.js";
export { boxMesh, cylinderMesh, latheMesh, sphereMesh, torusMesh } from "./primitives.js";
export type { Mesh, MeshInput, PreparedMesh, Shell } from "./types.js";
