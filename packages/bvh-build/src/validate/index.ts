import type { Tree } from "../tree.js";
import { checkFaces, checkShells } from "./faces.js";
import { checkCounts, checkFrame } from "./header.js";
import { checkNodes } from "./nodes.js";
import { TreeView } from "./tree-view.js";

const MOST_PROBLEMS = 20;

/**
 * Checks every byte that a query relies on, in a tree of any layout. Returns the first 20 problems in words, and none
 * for a sound tree. Slower than building the tree: it is meant for tests and debugging.
 */
export function validateTree(tree: Tree): string[] {
  const view = new TreeView(tree);
  const problems: string[] = [];
  const report = (problem: string): void => {
    if (problems.length < MOST_PROBLEMS) problems.push(problem);
  };
  // Each check relies on those before it.
  for (const check of [checkCounts, checkFrame, checkFaces, checkShells, checkNodes]) {
    if (problems.length === 0) check(view, report);
  }
  return problems;
}
