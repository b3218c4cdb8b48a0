// What the page and its workers tell each other. The fixed body is always at the identity.
import type { AdapterInfo, Backend, Distance, Mesh, Penetration, Quaternion, Vec3 } from "@unclash/core";
import type { GeneralizedPenetration } from "@unclash/motion";

export interface Place {
  readonly position: Vec3;
  readonly rotation: Quaternion;
}

/** For models of radius `USUAL_RADIUS`. */
export const START: Place = { position: [66, -12, 14], rotation: [0.5, 0.1, 0.1, 0.85] };
export const USUAL_RADIUS = 50;

export interface Settings {
  backend: Backend;
  /** Whether the freeing motion may turn. */
  turning: boolean;
  /** Whether a drag stops at the fixed body. */
  sliding: boolean;
}

/** A mesh about the middle of its bounds. */
export interface Model {
  readonly mesh: Mesh;
  readonly radius: number;
  /** Where that middle was in its file. Undefined for a generated model. */
  readonly centre?: Vec3;
}

/** What can be said of a pose within a frame or two. */
export interface Glance {
  readonly answer: Penetration;
  /** Nine numbers a triangle. */
  readonly overlap: Float32Array;
  /** For bodies that are apart. */
  readonly gap?: Distance;
}

export interface Rays {
  /** Of length 1. */
  readonly directions: Vec3[];
  /** How far the moving body goes along each until it is first free. */
  readonly exits: number[];
}

export type Bounds = Pick<Penetration, "lower" | "depth" | "translation">;

/** `prove` and `shootRays` give undefined if a later call has made them pointless. */
export type DepthApi = {
  /** Takes a generated model's name, or a file. */
  read(source: string | File, radius: number): Promise<Model>;
  /** Gives a place to start at, and whether either body has an open surface. */
  setBodies(moving: Model, fixed: Model): Promise<{ start: Place; isOpen: boolean }>;
  /** Undefined without WebGPU. */
  findAdapter(): Promise<AdapterInfo | undefined>;
  glance(place: Place): Glance;
  slide(place: Place, target: Vec3): Vec3;
  /** Announces its `Bounds` as they close. */
  prove(place: Place, backend: Backend): Promise<{ answer: Penetration; milliseconds: number } | undefined>;
  shootRays(place: Place): Promise<Rays | undefined>;
};

export type TurnApi = {
  setBodies(moving: Mesh, fixed: Mesh): void;
  solve(place: Place): { answer: GeneralizedPenetration; milliseconds: number };
};
