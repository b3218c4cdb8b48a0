import type { Quaternion, Vec3 } from "@unclash/math";
import { checkNumbers, describeValue, refuseArgument, refuseOption } from "@unclash/math/internal";
import { MAX_COORDINATE } from "@unclash/mesh/internal";
import { checkDop, type Dop } from "./dop.js";

export interface Sphere {
  readonly kind: "sphere";
  readonly centre: Readonly<Vec3>;
  readonly radius: number;
}

export interface Aabb {
  readonly kind: "aabb";
  readonly min: Readonly<Vec3>;
  readonly max: Readonly<Vec3>;
}

/** A volume that is given about its own origin, then turned by `rotation` and moved to `centre`. */
interface Oriented {
  readonly centre: Readonly<Vec3>;
  readonly rotation: Readonly<Quaternion>;
}

export interface Obb extends Oriented {
  readonly kind: "obb";
  /** The whole lengths of its sides. */
  readonly size: Readonly<Vec3>;
}

/** Along its own z, from -height / 2 to height / 2. */
export interface Cylinder extends Oriented {
  readonly kind: "cylinder";
  readonly radius: number;
  readonly height: number;
}

/** A convex polygon, extruded along its own z from -height / 2 to height / 2. */
export interface Prism extends Oriented {
  readonly kind: "prism";
  readonly outline: readonly (readonly [x: number, y: number])[];
  readonly height: number;
}

export interface ConvexHull {
  readonly kind: "hull";
  /** x y z for each corner. */
  readonly points: ArrayLike<number>;
}

/** Plain data that must not be changed once it has been used: what is derived from it is kept. */
export type Volume = Sphere | Aabb | Obb | Cylinder | Prism | Dop | ConvexHull;
export type VolumeKind = Volume["kind"];

/** From the cheapest to store and test to the dearest. A kind's place is its number in saved files. */
export const VOLUME_KINDS: readonly VolumeKind[] = ["sphere", "aabb", "obb", "cylinder", "prism", "dop", "hull"];

export function checkKind(kind: unknown): void {
  if (!VOLUME_KINDS.includes(kind as VolumeKind)) refuseOption("a kind", `one of ${VOLUME_KINDS.join(", ")}`, kind);
}

export function checkPoints(name: string, points: ArrayLike<number>, limit: number = 4 * MAX_COORDINATE): void {
  if (!(points?.length > 0 && points.length % 3 === 0)) refuseOption(name, "x y z for one or more", points);
  checkNumbers(name, points, points.length, limit);
}

function checkList(name: string, values: ArrayLike<number>, count: number): void {
  checkNumbers(name, values, count, 16 * MAX_COORDINATE);
}

function checkLengths(name: string, ...lengths: number[]): void {
  for (const length of lengths) {
    if (!(typeof length === "number" && length >= 0 && length <= 16 * MAX_COORDINATE)) {
      refuseOption(name, "a finite length, 0 or more", length);
    }
  }
}

export function checkVolume(volume: Volume): void {
  if (!VOLUME_KINDS.includes(volume?.kind)) {
    refuseArgument(`expected a volume from fitVolume, not ${describeValue(volume)}`);
  }
  if (volume.kind === "dop") checkDop(volume);
  else if (volume.kind === "hull") checkPoints("a hull's points", volume.points);
  else if (volume.kind === "aabb") {
    checkList("a box's min", volume.min, 3);
    checkList("a box's max", volume.max, 3);
    checkLengths("a box's max less its min", ...[0, 1, 2].map((k: number): number => volume.max[k] - volume.min[k]));
  } else {
    checkList("a volume's centre", volume.centre, 3);
    if (volume.kind !== "sphere") checkList("a volume's rotation", volume.rotation, 4);
    if (volume.kind === "sphere" || volume.kind === "cylinder") checkLengths("a radius", volume.radius);
    if (volume.kind === "cylinder" || volume.kind === "prism") checkLengths("a height", volume.height);
    if (volume.kind === "obb") {
      checkList("a box's size", volume.size, 3);
      checkLengths("a box's side", ...volume.size);
    }
    if (volume.kind === "prism") {
      const { outline } = volume;
      if (!(Array.isArray(outline) && outline.length >= 3)) refuseOption("an outline", "3 or more corners", outline);
      for (const corner of outline) checkList("a corner of an outline", corner, 2);
    }
  }
}
