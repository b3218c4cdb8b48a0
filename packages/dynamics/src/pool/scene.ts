// The scene format. Lengths are millimetres, angles radians from +x towards +y, speeds per second, and durations
// periods. The origin is the pool's centre.

/** The length of one period, in seconds. */
export const POOL_PERIOD = 0.1;

export type PoolPoint = readonly [x: number, y: number];

/** An axis-aligned box. */
export interface PoolArea {
  readonly min: PoolPoint;
  readonly max: PoolPoint;
}

/** `length` lies along `angle`. A "box" is an AABB, and a "rectangle" an OBB. `position` is the centre. */
export type PoolFigure = { readonly position: PoolPoint } & (
  | { readonly shape: "circle"; readonly radius: number }
  | { readonly shape: "line"; readonly length: number; readonly angle?: number }
  | { readonly shape: "box"; readonly length: number; readonly width: number }
  | { readonly shape: "rectangle"; readonly length: number; readonly width: number; readonly angle?: number }
);

/** Two arms of `length` and `width` that meet at `position`, `opening` apart. Its mouth faces `angle`. */
export interface PoolVee {
  readonly shape: "vee";
  readonly position: PoolPoint;
  readonly angle?: number;
  readonly length: number;
  readonly width: number;
  readonly opening: number;
}

export type SizeName = "radius" | "length" | "width" | "opening";
export type Sizes = { readonly [Name in SizeName]?: number };

/** Both velocities reverse after every so many periods, or when `position` reaches `min` or `max` on an axis. */
export type PoolTurnBack =
  { readonly periods: number } | { readonly axis: "x" | "y"; readonly min: number; readonly max: number };

/** Straight legs of `periods` each, to random points of the area. They follow from this seed and the match's. */
export interface PoolRandomTrack extends PoolArea {
  readonly periods: number;
  /** By default, the obstacle's index. */
  readonly seed?: number;
}

/** The sizes go evenly to those given here in `periods`, and back, for ever. */
export interface PoolMorph extends Sizes {
  readonly periods: number;
}

/** What a touch does to a fish. After a stun, it cannot be stunned for `recovery` periods, 20 by default. */
export type PoolEffect =
  | { readonly kind: "slow"; readonly periods: number; readonly factor: number }
  | { readonly kind: "stun"; readonly periods: number; readonly recovery?: number };

export interface PoolScript {
  readonly name?: string;
  /** For whoever draws the match. */
  readonly color?: string;
  readonly velocity?: PoolPoint;
  readonly angularVelocity?: number;
  readonly turnBack?: PoolTurnBack;
  readonly randomTrack?: PoolRandomTrack;
  readonly morph?: PoolMorph;
  readonly effect?: PoolEffect;
}

export type PoolObstacle = (PoolFigure | PoolVee) & PoolScript;

export interface PoolTeam {
  readonly name: string;
  /** The goal that it defends. The other team scores when the ball's centre enters. */
  readonly goal: PoolArea;
  /** Their places at a kick-off. */
  readonly fish: readonly { readonly position: PoolPoint; readonly angle: number }[];
}

/** A checked scene, frozen, with every default filled in. */
export interface PoolScene {
  readonly version: 1;
  readonly name: string;
  readonly size: PoolPoint;
  /** How long a match lasts. */
  readonly periods: number;
  /** At a kick-off, each body lands up to this far from its place along x and y, by the match's seed. */
  readonly scatter: number;
  /** A new kick-off comes when the ball has stayed within two diameters of one spot for this long; 0 for never. */
  readonly restartAfter: number;
  readonly ball: {
    readonly position: PoolPoint;
    readonly radius: number;
    /** The rate at which it loses speed, per second. */
    readonly drag: number;
    readonly restitution: number;
    readonly maxSpeed: number;
  };
  /** The build of every fish: a rectangle. */
  readonly fish: {
    readonly length: number;
    readonly width: number;
    readonly maxSpeed: number;
    readonly maxTurn: number;
    readonly acceleration: number;
  };
  readonly teams: readonly [PoolTeam, PoolTeam];
  readonly obstacles: readonly PoolObstacle[];
}

/** A scene as it is written: all but the version may be left out. */
export interface PoolSceneInput extends Partial<Omit<PoolScene, "version" | "ball" | "fish" | "teams">> {
  readonly version: 1;
  readonly ball?: Partial<PoolScene["ball"]>;
  readonly fish?: Partial<PoolScene["fish"]>;
  readonly teams?: readonly Partial<PoolTeam>[];
}
