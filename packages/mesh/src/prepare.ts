import { markCavities } from "./cavities.js";
import { checkedCopy } from "./check.js";
import { findEdges } from "./edges.js";
import { measureExtent } from "./extent.js";
import { closeSeams } from "./seams.js";
import { findShells } from "./shells.js";
import type { MeshInput, PreparedMesh } from "./types.js";
import { weldEqual } from "./weld.js";

/**
 * Checks and welds a mesh, and finds its shells and their insides. The input is neither changed nor kept.
 * Throws an `UnclashError` with the code "invalid-mesh" or "too-large".
 */
export function prepareMesh(input: MeshInput): PreparedMesh {
  let mesh = checkedCopy(input);
  // Repeats until nothing more welds, so preparing the result again changes nothing. Each round removes vertices.
  for (;;) {
    mesh = weldEqual(mesh);
    const extent = measureExtent(mesh.positions);
    const edges = findEdges(mesh.indices, mesh.positions.length / 3);
    if (closeSeams(mesh, edges, extent)) continue;
    const found = findShells(mesh, edges, extent.unit);
    markCavities(mesh, found, extent.unit);
    const { sides, openEdges, shellOf, shells } = found;
    return { ...mesh, sides, openEdges, shellOf, shells, min: extent.min, max: extent.max };
  }
}
