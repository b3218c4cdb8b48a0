/** `T` as TypeScript infers it for a JSON file or an object with no annotation: without tuples and exact numbers. */
export type Loose<T> = T extends number
  ? number
  : T extends readonly (infer Item)[]
    ? readonly Loose<Item>[]
    : T extends object
      ? { readonly [Key in keyof T]: Loose<T[Key]> }
      : T;

export type Point2 = readonly [x: number, y: number];

/** Corners in order, either way round. */
export type Ring = readonly Point2[];

export type Polygon = Ring | { readonly outline: Ring; readonly holes?: readonly Ring[] };

/** The robot is turned about its origin, counter-clockwise in radians, and then moved. */
export type Configuration = readonly [x: number, y: number, angle: number];

/** All configurations from `min` to `max`, both included. */
export interface PlanarCell {
  readonly min: Configuration;
  readonly max: Configuration;
}

/** The configurations around one, in the form of a `SpatialCell`. */
export interface CentredPlanarCell {
  readonly centre: Configuration;
  /** How far the robot's origin may move each way along x and y. */
  readonly halfSize: Point2;
  /** How far the robot may turn each way, in radians. */
  readonly angle: number;
}

export interface PlanarBodies {
  /** Rigidly joined, in the robot's own frame. They may overlap. */
  readonly robot: readonly Polygon[];
  /** They may overlap. */
  readonly obstacles: readonly Polygon[];
}

/** A planning problem, as a scene file holds it. */
export interface PlanarScene extends PlanarBodies {
  readonly version: 1;
  readonly title?: string;
  /** The rectangle that the robot's origin stays in. */
  readonly bounds: { readonly min: Point2; readonly max: Point2 };
  readonly start: Configuration;
  readonly goal: Configuration;
}
