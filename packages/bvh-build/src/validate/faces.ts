import type { Shell } from "@unclash/mesh";
import type { Report, TreeView } from "./tree-view.js";

export function checkFaces(view: TreeView, report: Report): void {
  const { triangleCount, vertexCount, shells } = view.tree;
  const seen = new Uint8Array(triangleCount);
  let nextVertex = 0;
  let contents = shells.some((shell: Shell): boolean => shell.kind === "cavity") ? 2 : 0;
  for (let face = 0; face < triangleCount; face++) {
    const triangle = view.triangleOf(face);
    if (seen[triangle] !== 0) report(`face ${face} is triangle ${triangle}, which is repeated or out of range`);
    seen[triangle] = 1;
    for (let corner = 0; corner < 3; corner++) {
      const vertex = view.corner(face, corner);
      if (vertex >= vertexCount || vertex > nextVertex)
        report(`face ${face} uses vertex ${vertex} out of order or range`);
      if (vertex === nextVertex) nextVertex++;
    }
    const side = view.sideOf(face);
    const shell = shells[view.shellOf(face)];
    if (shell === undefined) report(`face ${face} belongs to no shell`);
    else if (side < -1 || (side !== 0 && shell.kind === "surface")) report(`face ${face} has the side ${side}`);
    contents |= side === 0 ? 4 : 1;
  }
  if (nextVertex < vertexCount) report(`no face uses vertex ${nextVertex}`);
  if (view.u32(40) !== contents) report(`the header's contents are ${view.u32(40)}, not ${contents}`);
}

/** A shell's extremes are on it, and beyond every vertex that it is the first to use. The faces must be sound. */
export function checkShells(view: TreeView, report: Report): void {
  const { triangleCount, vertexCount, shells } = view.tree;
  const faceCounts = new Uint32Array(shells.length);
  const extremesMet = new Uint8Array(shells.length);
  const used = new Uint8Array(vertexCount);
  for (let face = 0; face < triangleCount; face++) {
    const shell = view.shellOf(face);
    faceCounts[shell]++;
    for (let corner = 0; corner < 3; corner++) {
      const vertex = view.corner(face, corner);
      for (let which = 0; which < 6; which++) {
        const extreme = view.u32(view.shellsAt + 24 * shell + 4 * which);
        if (extreme === vertex) extremesMet[shell] |= 1 << which;
        if (used[vertex] || extreme >= vertexCount) continue;
        const excess = view.coordinate(vertex, which >> 1) - view.coordinate(extreme, which >> 1);
        if (which % 2 === 0 ? excess > 0 : excess < 0)
          report(`vertex ${vertex} is beyond an extreme of shell ${shell}`);
      }
      used[vertex] = 1;
    }
  }
  shells.forEach((shell: Shell, index: number): void => {
    if (extremesMet[index] !== 63) report(`an extreme of shell ${index} is not on it`);
    if (faceCounts[index] !== shell.triangleCount) report(`shell ${index} has ${faceCounts[index]} faces`);
  });
}
