import { createHash } from "node:crypto";
import { norm, type Point, pointOf, times } from "./vectors.js";

export interface Random {
  /** Uniform from `low` up to `high`. */
  between(low: number, high: number): number;
  /** From `low` to `high`, both included. */
  integer(low: number, high: number): number;
  pick<Item>(items: readonly Item[]): Item;
  /** Uniform in the cube that reaches this far from the origin. */
  point(reach: number): Point;
  /** A unit vector. */
  direction(): Point;
}

/** Equal seeds give equal sequences. Numbers use all 53 bits, so that their products are rounded. */
export function createRandom(seed: number | string): Random {
  let block = 0;
  let bytes: Buffer = Buffer.alloc(0);
  let at = 0;
  const fraction = (): number => {
    if (at === bytes.length) {
      bytes = createHash("shake128", { outputLength: 1024 }).update(`${seed} ${block++}`).digest();
      at = 0;
    }
    at += 8;
    return ((bytes.readUInt32LE(at - 8) >>> 11) * 2 ** 32 + bytes.readUInt32LE(at - 4)) / 2 ** 53;
  };
  const between = (low: number, high: number): number => low + (high - low) * fraction();
  const integer = (low: number, high: number): number => low + Math.floor((high - low + 1) * fraction());
  const point = (reach: number): Point => pointOf((): number => between(-reach, reach));
  const direction = (): Point => {
    const v = point(1);
    return norm(v) > 0.1 && norm(v) <= 1 ? times(v, 1 / norm(v)) : direction();
  };
  const pick = <Item>(items: readonly Item[]): Item => items[integer(0, items.length - 1)];
  return { between, integer, pick, point, direction };
}
