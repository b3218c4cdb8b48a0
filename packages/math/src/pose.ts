import type { Vec3, Vec3Like } from "./vec3.js";

export type Quaternion = [x: number, y: number, z: number, w: number];

/** A body is scaled, then turned about its frame's origin, then moved. A part left out changes nothing. */
export interface PoseParts {
  readonly position?: Vec3Like;
  /** A quaternion, x y z w, of any length but zero. */
  readonly rotation?: ArrayLike<number>;
  /** Uniform and positive. */
  readonly scale?: number;
}

/** Where a body is: its parts, or a 4x4 matrix as 16 numbers in column-major order. */
export type Pose = PoseParts | ArrayLike<number>;

/** A pose as results give it: with all of its parts, and a unit quaternion. */
export interface FullPose {
  position: Vec3;
  rotation: Quaternion;
  scale: number;
}

export const IDENTITY: { readonly position: Readonly<Vec3>; readonly rotation: Readonly<Quaternion> } =
  /* @__PURE__ */ Object.freeze({
    position: /* @__PURE__ */ Object.freeze<Vec3>([0, 0, 0]),
    rotation: /* @__PURE__ */ Object.freeze<Quaternion>([0, 0, 0, 1]),
  });
