import type { Vec3 } from "@unclash/core";
import { html } from "@unclash/viewer/dom";
import { type Camera, Color, Vector3 } from "three";
import { formatLength } from "../../shell/format.js";
import type { Rays } from "./types.js";

/** From the shortest exit to the longest. The lightness falls steadily, so it reads without the hues. */
const RAMP = ["#f2e85c", "#4fcf87", "#219db0", "#3b5fb5", "#56338c"];
const PIXELS = 360;

/** A CSS colour for each exit, by its ratio to the shortest. */
export function exitColors(exits: readonly number[]): string[] {
  const [least, most] = [Math.min(...exits), Math.max(...exits)];
  return exits.map((exit) => {
    const at = (RAMP.length - 1) * (Math.log(exit / least) / Math.log(most / least) || 0);
    const low = Math.min(Math.floor(at), RAMP.length - 2);
    return new Color(RAMP[low]).lerp(new Color(RAMP[low + 1]), at - low).getStyle();
  });
}

/** The sphere of directions, turned as the camera sees it, with a dot for each ray and a ring on the shortest move. */
export class Globe {
  readonly element: HTMLElement;
  readonly #canvas = html("canvas", { width: `${PIXELS}`, height: `${PIXELS}`, role: "img" });
  readonly #least = html("span", {});
  readonly #most = html("span", {});
  readonly #camera: Camera;
  #dots: { direction: Vec3; color: string }[] = [];
  #best: Vec3 = [0, 0, 1];

  constructor(camera: Camera) {
    this.#camera = camera;
    const ramp = html("i", { style: `background: linear-gradient(90deg, ${RAMP})` });
    const caption = html(
      "figcaption",
      {},
      html("div", { class: "ramp" }, this.#least, ramp, this.#most),
      "Exit distance",
    );
    this.element = html("figure", { class: "globe", "data-state": "empty" }, this.#canvas, caption);
  }

  show({ directions, exits }: Rays, best: Vec3): void {
    this.#dots = exitColors(exits).map((color, i) => ({ color, direction: directions[i] }));
    this.#best = best;
    const [least, most] = [Math.min(...exits), Math.max(...exits)].map((exit) => formatLength(exit, 3));
    this.#least.textContent = least;
    this.#most.textContent = most;
    this.#canvas.ariaLabel = `${exits.length} rays, which exit between ${least} and ${most}`;
    this.element.dataset.state = "fresh";
    this.draw();
  }

  /** Dims the rays of the last pose until the next are ready, or hides them if there will be none. */
  outdate(willReturn: boolean): void {
    this.element.dataset.state = willReturn && this.element.dataset.state !== "empty" ? "stale" : "empty";
  }

  draw(): void {
    const pen = this.#canvas.getContext("2d");
    if (!pen) return;
    const toEye = this.#camera.quaternion.clone().invert();
    const seen = (direction: Vec3): Vector3 => new Vector3(...direction).normalize().applyQuaternion(toEye);
    const radius = 0.43 * PIXELS;
    pen.setTransform(radius, 0, 0, -radius, PIXELS / 2, PIXELS / 2);
    pen.clearRect(-2, -2, 4, 4);
    const spoke = ({ x, y }: Vector3, width: number): void => {
      pen.lineWidth = width;
      pen.beginPath();
      pen.moveTo(0, 0);
      pen.lineTo(x, y);
      pen.stroke();
    };
    const dots = this.#dots
      .map(({ direction, color }) => ({ at: seen(direction), color }))
      .sort((a, b) => a.at.z - b.at.z);
    for (const { at, color } of dots) {
      pen.fillStyle = pen.strokeStyle = color;
      pen.globalAlpha = 0.16;
      spoke(at, 0.008);
      pen.globalAlpha = at.z < 0 ? 0.4 : 1;
      pen.beginPath();
      pen.arc(at.x, at.y, at.z < 0 ? 0.022 : 0.03 + 0.03 * at.z, 0, 2 * Math.PI);
      pen.fill();
    }
    const best = seen(this.#best);
    pen.globalAlpha = best.z < 0 ? 0.6 : 1;
    const style = getComputedStyle(this.#canvas);
    for (const [ink, width] of [
      ["--panel", 0.07],
      ["--text", 0.028],
    ] as const) {
      pen.strokeStyle = style.getPropertyValue(ink);
      spoke(best.clone().multiplyScalar(Math.max(0, 1 - 0.1 / Math.hypot(best.x, best.y))), width);
      pen.beginPath();
      pen.arc(best.x, best.y, 0.1, 0, 2 * Math.PI);
      pen.stroke();
    }
  }
}
