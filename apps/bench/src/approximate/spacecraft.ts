import { type Mesh, spacecraftMesh } from "@unclash/mesh";
import { placeMesh } from "@unclash/testkit/meshes";
import { randomPose } from "@unclash/testkit/poses";
import { createRandom } from "@unclash/testkit/random";
import { normalised } from "../meshes.js";

/** Copies of the spacecraft in which neither the axes nor the order of the triangles give its parts away. */
export function disguisedSpacecraft(cells: number, count: number): Mesh[] {
  const model = spacecraftMesh(cells);
  return Array.from({ length: count }, (_, seed) => {
    const random = createRandom(seed + 1);
    const { positions, indices } = placeMesh(model, randomPose(random));
    for (let last = indices.length / 3 - 1; last > 0; last--) {
      const other = random.integer(0, last);
      const moved = indices.slice(3 * other, 3 * other + 3);
      indices.copyWithin(3 * other, 3 * last, 3 * last + 3);
      indices.set(moved, 3 * last);
    }
    return normalised({ positions, indices });
  });
}
