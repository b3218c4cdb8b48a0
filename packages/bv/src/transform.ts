import { add, type Pose, scale, type Vec3, type Vec3Like } from "@unclash/math";
import { PLACEMENT_LENGTH, pointAt, writePlacement } from "@unclash/math/internal";
import { cornersAround } from "./form.js";
import { type Axes, axesOf, fromAxes, rotationOf } from "./frame.js";
import { checkVolume, type Volume } from "./volume.js";

function mapPoints(points: ArrayLike<number>, map: (point: Vec3) => Vec3): number[] {
  return Array.from({ length: points.length / 3 }, (_: unknown, k: number): Vec3 => map(pointAt(points, k))).flat();
}

/** The volume scaled about the origin by any positive factor, then shifted. It keeps its kind. */
export function moveVolume(volume: Volume, shift: Vec3Like, factor: number): Volume {
  const move = (point: Vec3Like): Vec3 => add(scale(point, factor), shift);
  if (volume.kind === "aabb") return { kind: "aabb", min: move(volume.min), max: move(volume.max) };
  if (volume.kind === "hull") return { kind: "hull", points: mapPoints(volume.points, move) };
  const centre = move(volume.centre);
  switch (volume.kind) {
    case "sphere":
      return { ...volume, centre, radius: factor * volume.radius };
    case "obb":
      return { ...volume, centre, size: scale(volume.size, factor) };
    case "cylinder":
      return { ...volume, centre, radius: factor * volume.radius, height: factor * volume.height };
    case "dop":
      return { ...volume, centre, supports: Array.from(volume.supports, (reach: number): number => factor * reach) };
    case "prism": {
      const outline = volume.outline.map((p: readonly number[]): [number, number] => [factor * p[0], factor * p[1]]);
      return { ...volume, centre, outline, height: factor * volume.height };
    }
  }
}

function turnVolume(volume: Volume, axes: Axes): Volume {
  const turn = (point: Vec3Like): Vec3 => fromAxes(axes, point);
  if (volume.kind === "dop") return { kind: "hull", points: mapPoints(cornersAround(volume), turn) };
  if (volume.kind === "hull") return { kind: "hull", points: mapPoints(volume.points, turn) };
  if (volume.kind === "sphere") return { ...volume, centre: turn(volume.centre) };
  if (volume.kind === "aabb") {
    const { min, max } = volume;
    const size = add(max, scale(min, -1));
    return { kind: "obb", centre: turn(scale(add(min, max), 0.5)), rotation: rotationOf(axes), size };
  }
  const [x, y, z] = axesOf(volume.rotation);
  return { ...volume, centre: turn(volume.centre), rotation: rotationOf([turn(x), turn(y), turn(z)]) };
}

/** The same solid at a pose, to rounding. Nothing is lost by turning: an AABB becomes an OBB, and a DOP a hull. */
export function transformVolume(volume: Volume, pose: Pose): Volume {
  checkVolume(volume);
  const placement = new Float64Array(PLACEMENT_LENGTH);
  writePlacement(placement, 0, pose);
  const axes: Axes = [pointAt(placement, 0), pointAt(placement, 1), pointAt(placement, 2)];
  const isTurned = axes.some((axis: Vec3, k: number): boolean => axis[(k + 1) % 3] !== 0 || axis[k] !== 1);
  return moveVolume(isTurned ? turnVolume(volume, axes) : volume, pointAt(placement, 3), placement[12]);
}
