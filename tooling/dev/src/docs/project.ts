// A user's project, for the examples to run in: the built packages, and the files that the manual speaks of.
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { boxMesh, cupMesh, cylinderMesh, latheMesh, type Mesh, spoonMesh } from "@unclash/mesh";
import { writeGlb } from "../../../../packages/io/src/index.js";
import { ROOT } from "../workspace.js";

/** Lets programs in and below a folder import `unclash`, every `@unclash/*` package and three.js. */
export function linkPackages(folder: string): void {
  const link = (name: string, target: string): void => {
    const path = join(folder, "node_modules", name);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(join(ROOT, target), path, "junction");
  };
  link("unclash", ".");
  link("three", "packages/three/node_modules/three");
  for (const name of readdirSync(join(ROOT, "packages"))) link(`@unclash/${name}`, `packages/${name}`);
}

export async function writeModels(folder: string): Promise<void> {
  const at = (x: number, y: number, z: number): number[] => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
  const shank = cylinderMesh(1.1, 4, 16);
  const sleeve = latheMesh(
    [
      [1, -0.5],
      [2, -0.5],
      [2, 1.5],
      [1, 1.5],
    ],
    16,
  );
  const places = [0, 5, 10].map((x) => at(x, 0, 0));
  const files: Record<string, string | Uint8Array> = {
    "cup.stl": textStl(cupMesh()),
    "spoon.stl": textStl(spoonMesh()),
    "machine.glb": await writeGlb([
      { name: "pins", children: places.map((matrix, i) => ({ name: `pin ${i}`, mesh: shank, matrix })) },
      { name: "bushes", children: places.map((matrix, i) => ({ name: `bush ${i}`, mesh: sleeve, matrix })) },
      { name: "base", mesh: boxMesh([16, 6, 1]), matrix: at(5, 0, -2.5) },
      { name: "guard", mesh: boxMesh([2, 6, 1]), matrix: at(0, 0, 2.75) },
    ]),
    "building.glb": await writeGlb([{ name: "wall", mesh: boxMesh([1, 20, 20]), matrix: at(20, 0, 0) }]),
    "tile.bin": new Uint8Array(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer),
    "tile.gltf": JSON.stringify({
      asset: { version: "2.0" },
      scenes: [{ nodes: [0] }],
      nodes: [{ name: "tile", mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ uri: "tile.bin", byteLength: 36 }],
    }),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
}

function textStl({ positions, indices }: Mesh): string {
  const vertex = (index: number): string => `vertex ${positions.subarray(3 * index, 3 * index + 3).join(" ")}`;
  const lines = ["solid"];
  for (let first = 0; first < indices.length; first += 3) {
    const corners = Array.from(indices.subarray(first, first + 3), vertex);
    lines.push("facet normal 0 0 0", "outer loop", ...corners, "endloop", "endfacet");
  }
  return [...lines, "endsolid"].join("\n");
}
