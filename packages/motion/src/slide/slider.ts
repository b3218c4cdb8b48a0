import { contacts, isClear, penetration, type Shape } from "@unclash/core";
import { add, dot, type FullPose, length, type Pose, scale, unit, type Vec3 } from "@unclash/math";
import type { SweepContact } from "../sweep/impact.js";
import { sweepWith } from "../sweep/sweep.js";
import { frontOfSurface } from "./fronts.js";
import { type Limit, nearestAllowed } from "./limits.js";

export interface Obstacle {
  readonly shape: Shape;
  readonly pose: Pose;
}

export interface SlideContact extends SweepContact {
  /** Its index in the list of obstacles. */
  obstacle: number;
}

const STILL: Vec3 = [0, 0, 0];
const MAX_SETTLING_ROUNDS = 8;
const MAX_FREEING_ROUNDS = 16;
const MAX_CONTACTS = 16;
/** In skins: a gap below the first is widened to the second. */
const THIN_GAP = 1 / 8;
const USUAL_GAP = 1 / 2;
/** In skins: the most that the lifts to the usual gap may add up to. */
const LONGEST_LIFT = 4;

/** A body among obstacles that moves without turning. */
export class Slider {
  pose: FullPose;
  readonly #shape: Shape;
  readonly #obstacles: readonly Obstacle[];
  readonly #skin: number;

  constructor(shape: Shape, pose: FullPose, obstacles: readonly Obstacle[], skin: number) {
    this.#shape = shape;
    this.pose = pose;
    this.#obstacles = obstacles;
    this.#skin = skin;
  }

  #movedBy(move: Vec3): FullPose {
    return { ...this.pose, position: add(this.pose.position, move) };
  }

  /** Goes as far as it can. Returns the share of the move that it made, and what stopped it. */
  advance(move: Vec3): { share: number; contact?: SlideContact } {
    const to = this.#movedBy(move);
    let first: { share: number; contact?: SlideContact } = { share: 1 };
    for (const [obstacle, { shape, pose }] of this.#obstacles.entries()) {
      const { time, contact } = sweepWith("pass", this.#shape, this.pose, to, shape, pose, { tolerance: this.#skin });
      if (contact && (time < first.share || !first.contact)) first = { share: time, contact: { obstacle, ...contact } };
    }
    this.pose = this.#movedBy(scale(move, first.share));
    return first;
  }

  #within(gap: number): Obstacle[] {
    return this.#obstacles.filter(
      ({ shape, pose }: Obstacle): boolean => !isClear(this.#shape, this.pose, shape, pose, gap),
    );
  }

  /** For each obstacle that the body overlaps, the way out of it. */
  #exits(): Limit[] {
    return this.#within(0).flatMap(({ shape, pose }: Obstacle): Limit[] => {
      const { depth, translation } = penetration(this.#shape, this.pose, shape, pose, { mode: "local" });
      return depth > 0 ? [{ normal: unit(translation), least: depth }] : [];
    });
  }

  /** Leaves all obstacles at once, by a short move. Returns false, and stays put, if it finds none. */
  #comeFree(): boolean {
    const start = this.pose;
    // The limits count from the start, so that leaving one obstacle does not lead back into another.
    const limits: Limit[] = [];
    let move: Vec3 | undefined = STILL;
    for (let round = 0; round < MAX_FREEING_ROUNDS && move; round++) {
      const exits = this.#exits();
      if (exits.length === 0) return true;
      for (const { normal, least } of exits) limits.push({ normal, least: least + dot(normal, move) });
      const widened = limits.map(
        ({ normal, least }: Limit): Limit => ({ normal, least: least + USUAL_GAP * this.#skin }),
      );
      move = nearestAllowed(STILL, widened, 1e-3 * this.#skin) ?? nearestAllowed(STILL, limits, 1e-9 * this.#skin);
      this.pose = { ...start, position: add(start.position, move ?? STILL) };
    }
    this.pose = start;
    return false;
  }

  /** A body that lies in an open surface is on neither side of it, until this puts it in front. */
  #takeSides(): void {
    const gap = USUAL_GAP * this.#skin;
    for (const { shape, pose } of this.#within(THIN_GAP * this.#skin)) {
      const front = frontOfSurface(this.#shape, this.pose, shape, pose, gap);
      if (front) this.advance(scale(front, gap));
    }
  }

  /** Frees the body and restores its skin, where there is room for that. Returns whether it is free. */
  settle(): boolean {
    const skin = this.#skin;
    let left = LONGEST_LIFT * skin;
    for (let round = 0; round < MAX_SETTLING_ROUNDS && this.#within(THIN_GAP * skin).length > 0; round++) {
      if (round === 0 && !this.#comeFree()) return false;
      if (round === 0) this.#takeSides();
      const limits = this.#within(USUAL_GAP * skin).flatMap(({ shape, pose }: Obstacle): Limit[] =>
        contacts(this.#shape, this.pose, shape, pose, { margin: USUAL_GAP * skin, max: MAX_CONTACTS }).map(
          ({ normal, distance }: { normal: Vec3; distance: number }): Limit => ({
            normal,
            least: USUAL_GAP * skin - distance,
          }),
        ),
      );
      const lift = nearestAllowed(STILL, limits, 1e-3 * skin);
      // Between walls that are nearly parallel, the way to a full skin is long, and not worth taking.
      if (!lift || length(lift) > left || length(lift) === 0) break;
      const { share } = this.advance(lift);
      if (share === 0) break;
      left -= share * length(lift);
    }
    return true;
  }
}
