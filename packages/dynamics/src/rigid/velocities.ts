import type { Body } from "./body.js";

/** The velocities of the awake bodies by slot, side by side for the solver. Slot 0 stays at rest. */
export class Velocities {
  /** Six numbers a slot: linear, then angular. */
  values: Float64Array = new Float64Array(6);
  /** How fast turning moves each body's surface, as of the last `measure`. */
  #spins: Float64Array = new Float64Array(1);

  load(awake: readonly Body[]): void {
    if (this.#spins.length <= awake.length) {
      this.#spins = new Float64Array(2 * awake.length);
      this.values = new Float64Array(12 * awake.length);
    }
    for (const { motion, slot } of awake) for (let k = 0; k < 6; k++) this.values[6 * slot + k] = motion[k];
    this.measure(awake);
  }

  measure(awake: readonly Body[]): void {
    const { values } = this;
    for (const { lever, slot } of awake) {
      const at = 6 * slot + 3;
      const squared = values[at] * values[at] + values[at + 1] * values[at + 1] + values[at + 2] * values[at + 2];
      this.#spins[slot] = lever * Math.sqrt(squared);
    }
  }

  /** A bound on how fast any two points of the bodies in these slots approach each other. */
  between(a: number, b: number): number {
    const { values } = this;
    const x = values[6 * a] - values[6 * b];
    const y = values[6 * a + 1] - values[6 * b + 1];
    const z = values[6 * a + 2] - values[6 * b + 2];
    return Math.sqrt(x * x + y * y + z * z) + this.#spins[a] + this.#spins[b];
  }
}
