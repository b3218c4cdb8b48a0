import type { Dop } from "@unclash/bv";
import type { Vec3 } from "@unclash/math";
import { checkCountLimit } from "@unclash/math/internal";
import type { Tree } from "./tree.js";
import { HEADER_BYTES, TreeView } from "./validate/tree-view.js";

/** Where the header keeps the number of steps to the lowest leaf, and the length of one tree unit. */
const DEPTH_AT = 44;
const UNIT_AT = 48;

export interface TreeLevel {
  /** Of the whole tree. The root is level 0. */
  readonly levelCount: number;
  /** The DOPs at the level and of the leaves above it, in the mesh's frame. Together they hold every triangle. */
  readonly volumes: Dop[];
}

/** Reads one level of a tree, for drawing or study. A level beyond the last gives the leaves. */
export function treeLevel(tree: Tree, level: number): TreeLevel {
  const view = new TreeView(tree);
  checkCountLimit("the level", level, 0);
  const { degree, k } = tree;
  const unit = view.f64(UNIT_AT);
  const centre = Object.freeze([0, 1, 2].map((axis: number): number => unit * view.centre(axis)) as Vec3);
  const volumes: Dop[] = [];
  const visit = (node: number, slot: number, depth: number): void => {
    const link = view.u32(view.row(node, slot, k));
    if (link === 0) return;
    if (link % 2 === 0 && depth < level) {
      for (let child = 0; child < degree; child++) visit(link, child, depth + 1);
      return;
    }
    const supports = new Float64Array(k).map(
      (_: number, row: number): number => unit * view.f32(view.row(node, slot, row)),
    );
    volumes.push({ kind: "dop", k, centre, supports });
  };
  visit(HEADER_BYTES, 0, 0);
  return { levelCount: view.u32(DEPTH_AT) + 1, volumes };
}
