export const VEC3_BYTES = 24;

/** Three float64 numbers somewhere in memory. Setters allow `this` to be one of their arguments. */
@unmanaged
export class Vec3 {
  x: f64;
  y: f64;
  z: f64;

  /** @inline */
  set(x: f64, y: f64, z: f64): void {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** @inline */
  copy(v: Vec3): void {
    this.set(v.x, v.y, v.z);
  }

  /** @inline */
  setSum(a: Vec3, b: Vec3): void {
    this.set(a.x + b.x, a.y + b.y, a.z + b.z);
  }

  /** @inline */
  setDifference(a: Vec3, b: Vec3): void {
    this.set(a.x - b.x, a.y - b.y, a.z - b.z);
  }

  /** @inline */
  setScaled(v: Vec3, factor: f64): void {
    this.set(v.x * factor, v.y * factor, v.z * factor);
  }

  /** from + amount * direction. @inline */
  setStep(from: Vec3, direction: Vec3, amount: f64): void {
    this.set(from.x + amount * direction.x, from.y + amount * direction.y, from.z + amount * direction.z);
  }

  /** @inline */
  setBetween(a: Vec3, b: Vec3, share: f64): void {
    this.set(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y), a.z + share * (b.z - a.z));
  }

  /** @inline */
  setCross(a: Vec3, b: Vec3): void {
    this.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  }

  /**
   * The cross product, but perpendicular to both vectors to within rounding even when they are nearly parallel:
   * `b` is first stripped of its part along `a`, so that no large terms cancel.
   */
  setStableCross(a: Vec3, b: Vec3): void {
    const squared = a.lengthSquared();
    const along = squared > 0 ? a.dot(b) / squared : 0.0;
    const x = b.x - along * a.x;
    const y = b.y - along * a.y;
    const z = b.z - along * a.z;
    this.set(a.y * z - a.z * y, a.z * x - a.x * z, a.x * y - a.y * x);
  }

  /** Some unit vector at right angles to `v`, which must not be zero. */
  setPerpendicular(v: Vec3): void {
    if (abs(v.x) > abs(v.z)) this.set(-v.y, v.x, 0);
    else this.set(0, -v.z, v.y);
    this.normalize();
  }

  /** Returns the former length. A zero vector stays zero. @inline */
  normalize(): f64 {
    const length = this.length();
    if (length > 0) this.setScaled(this, 1 / length);
    return length;
  }

  /** @inline */
  dot(v: Vec3): f64 {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }

  /** @inline */
  lengthSquared(): f64 {
    return this.dot(this);
  }

  /** @inline */
  length(): f64 {
    return sqrt(this.lengthSquared());
  }

  /** The largest coordinate, by absolute value. @inline */
  magnitude(): f64 {
    return greater(abs(this.x), greater(abs(this.y), abs(this.z)));
  }

  /** @inline */
  distanceSquared(v: Vec3): f64 {
    const x = this.x - v.x;
    const y = this.y - v.y;
    const z = this.z - v.z;
    return x * x + y * y + z * z;
  }

  /** @inline */
  component(axis: i32): f64 {
    return load<f64>(changetype<usize>(this) + (axis << 3));
  }
}

/** For static scratch write the cast itself: only then is the address a constant and not a global. @inline */
export function vec3At(address: usize): Vec3 {
  return changetype<Vec3>(address);
}

// WebAssembly's scalar min and max compile to branches for NaN and signed zeros; these are one instruction each.

/** @inline */
export function lesser(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

/** @inline */
export function greater(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

/** @inline */
export function clampToUnit(value: f64): f64 {
  return lesser(1, greater(0, value));
}
