// Clipping of convex polygons, each x y z for its corners. It is the inner loop, so it allocates nothing.
import type { Quaternion, Vec3 } from "@unclash/math";

/** A polygon that is overwritten again and again. */
export class Polygon {
  corners: Float64Array = new Float64Array(96);
  /** Three times the number of corners. */
  end: number = 0;
  #spare: Float64Array = new Float64Array(96);

  #reserve(length: number): void {
    if (length <= this.corners.length) return;
    const corners = new Float64Array(2 * length);
    corners.set(this.corners);
    this.corners = corners;
    this.#spare = new Float64Array(2 * length);
  }

  /** Becomes `corners`, turned by `q` and then moved. */
  place(corners: Float64Array, q: Quaternion, move: Vec3): void {
    this.#reserve(corners.length);
    this.end = corners.length;
    for (let at = 0; at < corners.length; at += 3) {
      const x = corners[at];
      const y = corners[at + 1];
      const z = corners[at + 2];
      const u = 2 * (q[1] * z - q[2] * y);
      const v = 2 * (q[2] * x - q[0] * z);
      const w = 2 * (q[0] * y - q[1] * x);
      this.corners[at] = move[0] + x + q[3] * u + q[1] * w - q[2] * v;
      this.corners[at + 1] = move[1] + y + q[3] * v + q[2] * u - q[0] * w;
      this.corners[at + 2] = move[2] + z + q[3] * w + q[0] * v - q[1] * u;
    }
  }

  /** Keeps the part that is straight above or below `base`, which runs counterclockwise about `normal`. */
  clipTo({ corners: base, end }: Polygon, normal: Vec3): void {
    for (let at = 0, from = end - 3; at < end && this.end > 0; from = at, at += 3) {
      const u = base[at] - base[from];
      const v = base[at + 1] - base[from + 1];
      const w = base[at + 2] - base[from + 2];
      const x = normal[1] * w - normal[2] * v;
      const y = normal[2] * u - normal[0] * w;
      const z = normal[0] * v - normal[1] * u;
      this.#cut(x, y, z, x * base[at] + y * base[at + 1] + z * base[at + 2]);
    }
  }

  #cut(x: number, y: number, z: number, offset: number): void {
    this.#reserve(2 * this.end);
    const { corners, end } = this;
    const kept = this.#spare;
    let count = 0;
    let lastSide = x * corners[end - 3] + y * corners[end - 2] + z * corners[end - 1] - offset;
    for (let at = 0, last = end - 3; at < end; last = at, at += 3) {
      const side = x * corners[at] + y * corners[at + 1] + z * corners[at + 2] - offset;
      if (side * lastSide < 0) {
        const share = lastSide / (lastSide - side);
        for (let k = 0; k < 3; k++) kept[count++] = corners[last + k] + share * (corners[at + k] - corners[last + k]);
      }
      if (side >= 0) for (let k = 0; k < 3; k++) kept[count++] = corners[at + k];
      lastSide = side;
    }
    this.#spare = corners;
    this.corners = kept;
    this.end = count;
  }
}
