import { UnclashError } from "@unclash/math";
import { free } from "./allocator.js";

const forgotten = /* @__PURE__ */ new FinalizationRegistry<number>(free);

/** Owns one allocation: `dispose` frees it at once, and otherwise it is freed some time after the object is. */
export class Block {
  #address: number;
  readonly #noun: string;

  /** `noun` says what the block holds, for the error on use after `dispose`. */
  constructor(address: number, noun: string) {
    this.#address = address;
    this.#noun = noun;
    forgotten.register(this, address, this);
  }

  /** Throws once disposed, so that no kernel is handed freed memory. */
  get address(): number {
    if (this.#address === 0) throw new UnclashError("disposed", `this ${this.#noun} has been disposed`);
    return this.#address;
  }

  get disposed(): boolean {
    return this.#address === 0;
  }

  dispose(): void {
    forgotten.unregister(this);
    free(this.#address);
    this.#address = 0;
  }
}
