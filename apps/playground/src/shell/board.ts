import { svg } from "@unclash/viewer/dom";
import "../styles/board.css";
import type { SceneContext } from "./scene.js";

export type Point = readonly [x: number, y: number];

/** What follows the pointer, from a press until its release. */
export interface BoardDrag {
  move(point: Point): void;
  end?(): void;
}

export const ARROW_STEPS: Readonly<Record<string, Point | undefined>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Path data for a line through the points. */
export function through(points: readonly (readonly number[])[]): string {
  return `M${points.map(([x, y]) => `${x} ${y}`).join("L")}`;
}

/** A transform that turns by an angle in radians, and then moves. */
export function placed(x: number, y: number, angle: number = 0): string {
  return `translate(${x} ${y}) rotate(${(180 * angle) / Math.PI})`;
}

/** The stage of a flat scene: an SVG picture with y up, between the headline and the legend. */
export class Board {
  /** In the scene's own units. */
  readonly world: SVGGElement = svg("g", { transform: "scale(1 -1)" }) as SVGGElement;
  readonly #picture: SVGElement = svg("svg", { class: "board", "aria-hidden": "true" }, this.world);

  constructor(context: SceneContext) {
    context.view.prepend(this.#picture);
  }

  /** Fits a rectangle into the picture. */
  frame(min: Point, max: Point): void {
    this.#picture.setAttribute("viewBox", `${min[0]} ${-max[1]} ${max[0] - min[0]} ${max[1] - min[1]}`);
  }

  /** Offers each press to `grab`, with the element under it. */
  onGrab(grab: (point: Point, target: Element) => BoardDrag | undefined): void {
    const picture = this.#picture;
    const pointAt = ({ clientX, clientY }: PointerEvent): Point => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.world.getScreenCTM()?.inverse());
      return [x, y];
    };
    let held: { drag: BoardDrag; pointerId: number } | undefined;
    picture.addEventListener("pointerdown", (event) => {
      const drag = held || event.button !== 0 ? undefined : grab(pointAt(event), event.target as Element);
      if (!drag) return;
      held = { drag, pointerId: event.pointerId };
      picture.setPointerCapture(event.pointerId);
    });
    picture.addEventListener("pointermove", (event) => {
      if (event.pointerId === held?.pointerId) held.drag.move(pointAt(event));
    });
    picture.addEventListener("lostpointercapture", () => {
      held?.drag.end?.();
      held = undefined;
    });
  }
}
