import { Shape } from "@unclash/core/internal";
import { type FullPose, length, type Pose, scale, type Vec3, type Vec3Like } from "@unclash/math";
import { checkCount, checkNumbers, checkPositive, refuseOption, refuseUnknownOptions } from "@unclash/math/internal";
import { courseOf, poseAt } from "../sweep/course.js";
import { worldDiagonalOf } from "../sweep/measures.js";
import { type Limit, nearestAllowed } from "./limits.js";
import { type Obstacle, type SlideContact, Slider } from "./slider.js";

export interface SlideOptions {
  /** The body stops within this of a surface. By default 1e-4 of its diagonal. */
  readonly skin?: number;
  /** The most surfaces to slide along in one call. 32 by default. */
  readonly maxSlides?: number;
}

export interface Slide {
  /**
   * "moved": it met nothing. "slid": it met something, and went as far as the surfaces let it. "budget": it is free, but
   * `maxSlides` ran out. "stuck": it overlaps obstacles, no way out was found, and it has not moved.
   */
  status: "moved" | "slid" | "budget" | "stuck";
  pose: FullPose;
  /** What it met, in order. */
  contacts: SlideContact[];
}

const DEFAULT_SKIN = 1e-4;
const DEFAULT_MAX_SLIDES = 32;
const MOST_SLIDES = 10_000;

function checkObstacles(obstacles: readonly Obstacle[]): void {
  if (!Array.isArray(obstacles)) refuseOption("the obstacles", "a list of { shape, pose }", obstacles);
  for (const [i, obstacle] of obstacles.entries()) {
    if (obstacle?.shape === undefined || obstacle.pose === undefined)
      refuseOption(`obstacles[${i}]`, "{ shape, pose }", obstacle);
  }
}

/** A point has no size, so its skin derives from the smallest obstacle that has one. */
function defaultSkin(own: number, obstacles: readonly Obstacle[]): number {
  if (own > 0) return DEFAULT_SKIN * own;
  const sizes = obstacles.map(({ shape, pose }: Obstacle): number => worldDiagonalOf(shape, courseOf(pose, pose)));
  return (
    DEFAULT_SKIN *
    (sizes.filter((size: number): boolean => size > 0).sort((a: number, b: number): number => a - b)[0] ?? 1)
  );
}

/** Moves a body without turning it, and lets it slide along whatever it meets. A slight overlap is undone first. */
export function moveAndSlide(
  a: Shape,
  pose: Pose,
  move: Vec3Like,
  obstacles: readonly Obstacle[],
  options: SlideOptions = {},
): Slide {
  Shape.geometryOf(a);
  checkNumbers("the move", move, 3);
  checkObstacles(obstacles);
  refuseUnknownOptions("moveAndSlide", options, ["skin", "maxSlides"]);
  if (options.skin !== undefined) checkPositive("skin", options.skin);

  const course = courseOf(pose, pose);
  const { skin = defaultSkin(worldDiagonalOf(a, course), obstacles), maxSlides = DEFAULT_MAX_SLIDES } = options;

  checkCount("maxSlides", maxSlides, 1, MOST_SLIDES);

  const slider = new Slider(a, poseAt(course, 0), obstacles, skin);
  const contacts: SlideContact[] = [];
  const ended = (status: Slide["status"]): Slide => ({ status, pose: slider.pose, contacts });
  if (!slider.settle()) return ended("stuck");

  // Each step is the nearest to what is left of the wish itself, so the body never turns back against it.
  let wish: Vec3 = [move[0], move[1], move[2]];
  let limits: Limit[] = [];
  for (;;) {
    const step = nearestAllowed(wish, limits, 1e-14 * length(wish)) ?? [0, 0, 0];
    if (length(step) <= 1e-12 * length(wish)) break;
    if (contacts.length > maxSlides) return ended("budget");
    const { share, contact } = slider.advance(step);
    if (!contact) break;
    contacts.push(contact);
    // Surfaces that it has travelled along may have ended. One that has not is met again at once.
    if (share * length(step) > 4 * skin) limits = [];
    limits.push({ normal: contact.normal, least: 0 });
    wish = scale(wish, 1 - share);
  }
  return ended(contacts.length > 0 ? "slid" : "moved");
}
