/** A 64-bit digest that tells inputs apart which differ by accident. It is no defence against forgery. */
export class Fingerprint {
  #low: number = 0x243f6a88;
  #high: number = 0x13198a2e;

  addArray(array: Float64Array | Uint32Array): this {
    const words = new Uint32Array(array.buffer, array.byteOffset, array.byteLength / 4);
    for (let at = 0; at < words.length; at++) this.#add(words[at]);
    this.#add(words.length);
    return this;
  }

  addText(text: string): this {
    for (let at = 0; at < text.length; at++) this.#add(text.charCodeAt(at));
    this.#add(text.length);
    return this;
  }

  toString(): string {
    return [this.#high, this.#low].map((half: number): string => (half >>> 0).toString(16).padStart(8, "0")).join("");
  }

  #add(word: number): void {
    const low = Math.imul(this.#low ^ word, 0x9e3779b1);
    this.#low = low ^ (low >>> 15);
    const high = Math.imul(this.#high + this.#low, 0x85ebca77);
    this.#high = high ^ (high >>> 13);
  }
}
