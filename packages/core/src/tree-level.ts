import { treeLevel as readTreeLevel, type TreeLevel } from "@unclash/bvh-build";
import { UnclashError } from "@unclash/math";
import { Shape } from "./shape.js";

/** The 26-DOPs at one level of a shape's tree, in the shape's frame. The root is level 0. */
export function treeLevel(shape: Shape, level: number): TreeLevel {
  const geometry = Shape.geometryOf(shape);
  if (geometry.triangleCount === 0)
    throw new UnclashError("invalid-shape", `this ${shape.kind} has no triangles, and so no tree`);
  return readTreeLevel(geometry.tree(), level);
}
