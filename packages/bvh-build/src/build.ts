import { type MeshInput, type PreparedMesh, prepareMesh, type Shell } from "@unclash/mesh";
import { type Scratch, withScratch } from "@unclash/wasm";
import { kernel } from "./generated/build.js";
import { Tree } from "./tree.js";

const DEGREE = 4;
const K = 26;

/** Copies a mesh into the memory as the kernel's `Source`, and returns its address. */
function copySource(scratch: Scratch, mesh: PreparedMesh): number {
  const hasCavity = mesh.shells.some((shell: Shell): boolean => shell.kind === "cavity");
  const counts = [mesh.positions.length / 3, mesh.sides.length, mesh.shells.length, Number(hasCavity)];
  const arrays = [mesh.positions, mesh.indices, mesh.sides, mesh.openEdges, mesh.shellOf];
  return scratch.copy(Uint32Array.from([...counts, ...arrays.map(scratch.copy)]));
}

/** Checks and welds a mesh, finds its solids, and builds its tree. The input is neither changed nor kept. */
export function buildTree(input: MeshInput): Tree {
  const mesh = prepareMesh(input);
  const triangleCount = mesh.sides.length;
  const vertexCount = mesh.positions.length / 3;
  const address = withScratch((scratch: Scratch): number => {
    const source = copySource(scratch, mesh);
    const items = scratch.allocate(32 * triangleCount);
    const plan = scratch.allocate(4 * DEGREE * triangleCount);
    const nodeCount = kernel().planBySurfaceArea(source, items, plan, DEGREE);
    return kernel().assemble(source, plan, nodeCount, DEGREE, K, items) >>> 0;
  });
  return new Tree(address, {
    triangleCount,
    vertexCount,
    shells: mesh.shells,
    bounds: { min: mesh.min, max: mesh.max },
  });
}
