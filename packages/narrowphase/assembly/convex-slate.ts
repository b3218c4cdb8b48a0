// Where JavaScript leaves the arguments of a query on convex bodies and finds its results. See src/convex-slate.ts.
import { transformAt } from "@unclash/math/assembly/transform";
import { vec3At } from "@unclash/math/assembly/vec3";

export const slate = memory.data(8 * 38, 16);
export const poseA = transformAt(slate);
export const poseB = transformAt(slate + 8 * 13);
export const firstVector = vec3At(slate + 8 * 26);
export const secondVector = vec3At(slate + 8 * 29);
/** The direction from B to A in B's frame, as the last query left it. */
export const cachedAxis = vec3At(slate + 8 * 32);

@unmanaged
export class Figures {
  length: f64;
  lower: f64;
  steps: f64;
}

export const figures = changetype<Figures>(slate + 8 * 35);
