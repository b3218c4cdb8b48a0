export { type Triangle, type TriangleDistance, triangleDistance, trianglesIntersect } from "./triangles.js";
