// The kernel of the builders other than the default. Each function is as `planBySurfaceArea` in build.ts.
import { planTree, splitEvenly } from "./plan";
import { splitByHalving } from "./split-longest-axis";
import { splitByNeuralGas } from "./split-neural-gas";

export { configureNeuralGas } from "./split-neural-gas";

export function planByLongestAxis(out: usize, items: usize, count: u32, degree: i32): u32 {
  return planTree(out, items, count, degree, splitEvenly);
}

export function planByExtendedLongestAxis(out: usize, items: usize, count: u32, degree: i32): u32 {
  return planTree(out, items, count, degree, splitByHalving);
}

/** After `configureNeuralGas`. */
export function planByNeuralGas(out: usize, items: usize, count: u32, degree: i32): u32 {
  return planTree(out, items, count, degree, splitByNeuralGas);
}
