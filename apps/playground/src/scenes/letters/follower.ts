import { MathUtils, Vector3 } from "three";
import type { Stage } from "../../shell/stage.js";

/** The camera's aim and the radius that it frames, in metres, over the bin and over the top funnels. */
const LOW = { height: 1.1, radius: 3.4 };
const HIGH = { height: 8.6, radius: 5.4 };
const WHOLE = { height: 5.6, radius: 7.2 };
const EASING_SECONDS = 0.3;

/** Rides down with the letters, from whichever side the user looks, until the user zooms or pans. */
export class Follower {
  readonly #stage: Stage;
  readonly #onRelease: () => void;
  #isFollowing = true;
  #height = HIGH.height;
  #time = 0;
  /** How the camera was last left. */
  readonly #aim = new Vector3();
  #distance = 0;

  constructor(stage: Stage, onRelease: () => void) {
    this.#stage = stage;
    this.#onRelease = onRelease;
    stage.camera.position.set(0.25, -1, 0.45);
    this.#frame();
  }

  setFollowing(on: boolean): void {
    this.#isFollowing = on;
    this.#frame();
  }

  follow(heights: number[], time: number): void {
    const middle = MathUtils.clamp(heights.sort((a, b) => a - b)[heights.length >> 1], LOW.height, HIGH.height);
    this.#height = time === 0 ? middle : MathUtils.damp(this.#height, middle, 1 / EASING_SECONDS, time - this.#time);
    this.#time = time;
    if (!this.#isFollowing) return;
    const { controls } = this.#stage;
    this.#isFollowing =
      controls.target.distanceTo(this.#aim) + Math.abs(controls.getDistance() - this.#distance) < 1e-3;
    if (this.#isFollowing) this.#frame();
    else this.#onRelease();
  }

  #frame(): void {
    const { camera, controls } = this.#stage;
    const riding = {
      height: this.#height,
      radius: MathUtils.mapLinear(this.#height, LOW.height, HIGH.height, LOW.radius, HIGH.radius),
    };
    const { height, radius } = this.#isFollowing ? riding : WHOLE;
    this.#stage.frame(this.#aim.set(0, 0, height), radius, camera.position.clone().sub(controls.target));
    this.#distance = controls.getDistance();
  }
}
