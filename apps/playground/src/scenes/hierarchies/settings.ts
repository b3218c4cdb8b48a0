export interface Settings {
  readonly kind: "tree" | "approximation";
  readonly level: number;
  readonly maxNodes: number;
  readonly side: "outer" | "inner";
}

export const START: Settings = { kind: "tree", level: 3, maxNodes: 31, side: "outer" };
export const BUDGETS: readonly number[] = [1, 3, 7, 15, 31, 63, 127, 255];

export function codeFor({ kind, level, maxNodes, side }: Settings): string {
  if (kind === "tree") {
    return `
import { HierarchyHelper } from "unclash/three";

// The tree that queries on this three.js mesh use: 26-DOPs, four children to a node
const helper = new HierarchyHelper(mesh, ${level});
mesh.add(helper);
console.log(helper.levelCount, helper.volumeCount);`;
  }
  return `
import { approximate, createShape } from "unclash";
import { HierarchyHelper, worldMesh } from "unclash/three";

const shape = createShape(worldMesh(mesh));
const rough = approximate(shape, { maxNodes: ${maxNodes}, side: "${side}" });
console.log(rough.nodeCount, rough.error); // the error is proven, not sampled
scene.add(new HierarchyHelper(rough, ${level}));`;
}
