export { isConvex } from "./convexity.js";
export { mergeMeshes, subdivideMesh, transformMesh } from "./edit.js";
export { type ClosedMesh, closeHoles } from "./holes.js";
export { convexHull, type Hull } from "./hull.js";
export { blobMesh, cupMesh, knotMesh, spoonMesh } from "./models.js";
export { prepareMesh } from "./prepare.js";
export { boxMesh, cylinderMesh, latheMesh, sphereMesh, torusMesh } from "./primitives.js";
export { spacecraftMesh } from "./spacecraft.js";
export type { Mesh, MeshInput, PreparedMesh, Shell } from "./types.js";
