import { Vec3, vec3At } from "./vec3";

export const TRANSFORM_BYTES = 104;

/** A similarity, p -> scale * rotation * p + position. Laid out as `writePlacement` writes it. */
@unmanaged
export class Transform {
  /** `yx` is the x coordinate of the rotated y axis. */
  xx: f64;
  xy: f64;
  xz: f64;
  yx: f64;
  yy: f64;
  yz: f64;
  zx: f64;
  zy: f64;
  zz: f64;
  px: f64;
  py: f64;
  pz: f64;
  scale: f64;

  /** @inline */
  column(axis: i32): Vec3 {
    return vec3At(changetype<usize>(this) + 24 * axis);
  }

  /** @inline */
  position(): Vec3 {
    return this.column(3);
  }

  /** @inline */
  rotate(out: Vec3, v: Vec3): void {
    const x = v.x;
    const y = v.y;
    const z = v.z;
    out.set(
      this.xx * x + this.yx * y + this.zx * z,
      this.xy * x + this.yy * y + this.zy * z,
      this.xz * x + this.yz * y + this.zz * z,
    );
  }

  /** @inline */
  unrotate(out: Vec3, v: Vec3): void {
    out.set(this.column(0).dot(v), this.column(1).dot(v), this.column(2).dot(v));
  }

  /** @inline */
  apply(out: Vec3, point: Vec3): void {
    const x = point.x * this.scale;
    const y = point.y * this.scale;
    const z = point.z * this.scale;
    out.set(
      this.xx * x + this.yx * y + this.zx * z + this.px,
      this.xy * x + this.yy * y + this.zy * z + this.py,
      this.xz * x + this.yz * y + this.zz * z + this.pz,
    );
  }

  /** @inline */
  unapply(out: Vec3, point: Vec3): void {
    out.setDifference(point, this.position());
    this.unrotate(out, out);
    out.setScaled(out, 1 / this.scale);
  }

  /** @inline */
  copy(other: Transform): void {
    for (let k = 0; k < 4; k++) this.column(k).copy(other.column(k));
    this.scale = other.scale;
  }

  /**
   * From the frame of `body` into the frame of `frame`. Positions are subtracted first, so the distance of the
   * pair from the origin costs no precision; equal rotations give the exact identity.
   * @inline
   */
  setRelative(body: Transform, frame: Transform): void {
    if (body.hasRotationOf(frame)) {
      this.column(0).set(1, 0, 0);
      this.column(1).set(0, 1, 0);
      this.column(2).set(0, 0, 1);
    } else {
      frame.unrotate(this.column(0), body.column(0));
      frame.unrotate(this.column(1), body.column(1));
      frame.unrotate(this.column(2), body.column(2));
    }
    frame.unapply(this.position(), body.position());
    this.scale = body.scale / frame.scale;
  }

  /** Two columns settle the third. @inline */
  hasRotationOf(other: Transform): bool {
    const sameX = this.xx === other.xx && this.xy === other.xy && this.xz === other.xz;
    return sameX && this.yx === other.yx && this.yy === other.yy && this.yz === other.yz;
  }
}

/** @inline */
export function transformAt(address: usize): Transform {
  return changetype<Transform>(address);
}
