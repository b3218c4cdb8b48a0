// The faces of EPA's polytope, buried ones included, in the order in which they were made.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";

export const FACE_BYTES = 64;

/** Its vector is its outward unit normal. A side is named by 4 * face + k, and runs from corner k to the next. */
@unmanaged
export class Face extends Vec3 {
  /** The plane's signed distance from the origin. */
  offset: f64;

  /** @inline */
  corner(k: u32): u32 {
    return load<u32>(changetype<usize>(this) + 4 * k, 32);
  }

  /** The same edge as side `k`, in the face beyond it. @inline */
  twin(k: u32): u32 {
    return load<u32>(changetype<usize>(this) + 4 * k, 44);
  }

  /** A later point has replaced it. @inline */
  isBuried(): bool {
    return load<bool>(changetype<usize>(this), 56);
  }
}

export const faces = changetype<List>(memory.data(LIST_BYTES, 4));

/** @inline */
export function faceAt(index: u32): Face {
  return changetype<Face>(faces.at(index, FACE_BYTES));
}
