import type { Configuration, PlanarScene, Polygon, Ring } from "@unclash/motion";
import { svg } from "@unclash/viewer/dom";
import { type Board, placed, through } from "../../shell/board.js";
import type { Answer, End } from "./worker.js";

const ringsOf = (polygon: Polygon): readonly Ring[] =>
  "outline" in polygon ? [polygon.outline, ...(polygon.holes ?? [])] : [polygon];
const outline = (polygon: Polygon): string => `${ringsOf(polygon).map(through).join("Z")}Z`;

/** Path data for the cells that hold an angle, or without one for all. */
function cut(cells: Float64Array, angle?: number): string {
  let data = "";
  for (let at = 0; at < cells.length; at += 6) {
    const [left, bottom, from, right, top, to] = cells.subarray(at, at + 6);
    if (angle === undefined || (from <= angle && angle < to)) data += `M${left} ${bottom}H${right}V${top}H${left}Z`;
  }
  return data;
}

/** A path, measured by how far the robot's points move along it. */
class Route {
  readonly length: number = 0;
  readonly #path: readonly Configuration[];
  readonly #reached: number[] = [0];

  constructor(path: readonly Configuration[], radius: number) {
    this.#path = path;
    for (let at = 1; at < path.length; at++) {
      const [x, y, angle] = path[at].map((value, k) => value - path[at - 1][k]);
      this.length += Math.hypot(x, y, 0.5 * radius * angle);
      this.#reached.push(this.length);
    }
  }

  at(share: number): Configuration {
    const along = share * this.length;
    const next = this.#reached.findIndex((reached) => reached > along);
    if (next < 0) return this.#path[this.#path.length - 1];
    const part = (along - this.#reached[next - 1]) / (this.#reached[next] - this.#reached[next - 1]);
    const blend = (k: number): number => (1 - part) * this.#path[next - 1][k] + part * this.#path[next][k];
    return [blend(0), blend(1), blend(2)];
  }
}

export class Picture {
  readonly #robot: readonly Polygon[];
  readonly #radius: number;
  readonly #cells = svg("g", { class: "cells" });
  readonly #trail = svg("g", { class: "trail" });
  readonly #ends: Record<End, SVGElement>;
  readonly #traveller: SVGElement;
  #answer: Answer | undefined;
  #route: Route | undefined;

  constructor(board: Board, { robot, obstacles, bounds: { min, max } }: PlanarScene) {
    this.#robot = robot;
    this.#radius = Math.max(
      ...robot
        .flatMap(ringsOf)
        .flat()
        .map(([x, y]) => Math.hypot(x, y)),
    );
    this.#ends = { start: this.#drawRobot("end start"), goal: this.#drawRobot("end goal") };
    this.#traveller = this.#drawRobot("traveller");
    board.frame([min[0] - 2, min[1] - 2], [max[0] + 2, max[1] + 2]);
    board.world.replaceChildren(
      svg("rect", { class: "floor", x: min[0], y: min[1], width: max[0] - min[0], height: max[1] - min[1] }),
      ...obstacles.map((polygon) => svg("path", { class: "obstacle", d: outline(polygon) })),
      this.#cells,
      this.#trail,
      this.#ends.start,
      this.#ends.goal,
      this.#traveller,
    );
    this.show(undefined);
  }

  placeEnd(end: End, at: Configuration): void {
    this.#ends[end].setAttribute("transform", placed(...at));
  }

  show(answer: Answer | undefined): void {
    this.#answer = answer;
    for (const [end, element] of Object.entries(this.#ends)) {
      element.classList.toggle("blocked", answer?.status === "blocked" && answer.end === end);
    }
    this.#cells.replaceChildren();
    this.#trail.replaceChildren();
    this.#route = undefined;
    if (answer?.status === "undecided") this.#cells.append(svg("path", { class: "doubt", d: cut(answer.doubts) }));
    if (answer?.status === "path") {
      const route = new Route(answer.path, this.#radius);
      const steps = Math.ceil(route.length / (1.3 * this.#radius));
      for (let step = 1; step < steps; step++) this.#trail.append(this.#drawRobot("ghost", route.at(step / steps)));
      this.#trail.append(svg("path", { class: "path", d: through(answer.path) }));
      this.#route = route;
    }
    this.travel(0);
  }

  /** Puts the robot at a share of the path. At 0 it is the start itself. */
  travel(share: number): void {
    this.#traveller.style.display = this.#route && share > 0 ? "" : "none";
    if (this.#route) this.#traveller.setAttribute("transform", placed(...this.#route.at(share)));
  }

  /** The wall is a surface in x, y and angle. This shows it at one angle, from -π to π. */
  cutWall(angle: number): void {
    if (this.#answer?.status !== "no-path") return;
    const { inside, wall } = this.#answer;
    this.#cells.replaceChildren(
      svg("path", { class: "inside", d: cut(inside, angle) }),
      svg("path", { class: "wall", d: cut(wall, angle) }),
    );
  }

  #drawRobot(role: string, at: Configuration = [0, 0, 0]): SVGElement {
    const parts = this.#robot.map((polygon) => svg("path", { d: outline(polygon) }));
    // The wide circle makes a thin robot easy to pick up.
    const marks = [svg("circle", { class: "grip", r: this.#radius }), svg("circle", { class: "origin", r: 0.7 })];
    return svg("g", { class: role, transform: placed(...at) }, ...parts, ...(role === "ghost" ? [] : marks));
  }
}
