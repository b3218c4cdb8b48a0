// What the browser test runs, in the page and again in Node.
import { cupMesh, spoonMesh } from "@unclash/mesh";
import { createShape, createSolver, IDENTITY } from "../../core/src/index.js";
import { GpuRayShooter } from "../src/gpu/shooter.js";

export function spoonInCup() {
  const pose = { position: [30, 2, 20], rotation: [0.05, 0.1, 0.02, 1] };
  return [createShape(spoonMesh(8)), pose, createShape(cupMesh(12)), IDENTITY] as const;
}

/** The solver's answer, and the shader's own exits along `directions`. */
export async function solveOnGpu(directions: number[]) {
  const shooter = await GpuRayShooter.open({ allowSoftware: true });
  const exits = Array.from(await shooter.shoot(...spoonInCup(), Float32Array.from(directions), Infinity));
  shooter.dispose();

  const solver = await createSolver({ backend: "webgpu" });
  const result = await solver.penetration(...spoonInCup());
  solver.dispose();
  return { result, exits };
}
