// What the browser test runs, in the page and again in Node.
import { buildTree } from "@unclash/bvh-build";
import { cupMesh, type Mesh, spoonMesh } from "@unclash/mesh";
import { createShape, createSolver, IDENTITY } from "../../core/src/index.js";
import { GpuRayShooter } from "../src/gpu/shooter.js";

/** Trees for this package, or with `createShape`, shapes for the solver. */
export function spoonInCup<Body>(make: (mesh: Mesh) => Body) {
  const pose = { position: [30, 2, 20], rotation: [0.05, 0.1, 0.02, 1] };
  return [make(spoonMesh(8)), pose, make(cupMesh(12)), IDENTITY] as const;
}

/** The solver's answer, and the shader's own exits along `directions`. */
export async function solveOnGpu(directions: number[]) {
  const shooter = await GpuRayShooter.open({ allowSoftware: true });
  const exits = Array.from(await shooter.shoot(...spoonInCup(buildTree), Float32Array.from(directions), Infinity));
  shooter.dispose();

  const solver = await createSolver({ backend: "webgpu" });
  const result = await solver.penetration(...spoonInCup(createShape));
  solver.dispose();
  return { result, exits };
}
