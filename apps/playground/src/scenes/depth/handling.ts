// Turns drags and keys into the places that the user wants for the moving body.
import { type Mesh, Plane, Quaternion, type Raycaster, Sphere, Vector3 } from "three";
import type { SceneContext } from "../../shell/scene.js";
import type { Stage } from "../../shell/stage.js";
import type { Place } from "./types.js";

export interface Handled {
  readonly body: Mesh;
  radius(): number;
  /** Whether a plain drag turns, for a screen without a Shift key. */
  dragTurns(): boolean;
  /** The latest wish, which may be ahead of the picture. */
  place(): Place;
  moveTo(place: Place): void;
}

/** In the camera's frame. */
const STEPS: Record<string, [number, number, number]> = {
  arrowleft: [-1, 0, 0],
  arrowright: [1, 0, 0],
  arrowup: [0, 1, 0],
  arrowdown: [0, -1, 0],
  q: [0, 0, -1],
  e: [0, 0, 1],
};
const MOST_PICKED_TRIANGLES = 200_000;
const STEPS_A_RADIUS = 20;
const RADIANS_A_STEP = Math.PI / 36;
const RADIANS_A_PIXEL = 0.01;

export function handle(context: SceneContext, stage: Stage, handled: Handled): void {
  const inWorld = (x: number, y: number, z: number): Vector3 =>
    new Vector3(x, y, z).applyQuaternion(stage.camera.quaternion);
  /** Rolls the near side to the right and up, and spins about the line of sight. */
  const turn = (right: number, up: number, spin: number): void => {
    const axis = inWorld(-up, right, -spin);
    const angle = axis.length();
    const { position, rotation } = handled.place();
    const turned = new Quaternion().setFromAxisAngle(axis.normalize(), angle).multiply(new Quaternion(...rotation));
    handled.moveTo({ position, rotation: turned.normalize().toArray() });
  };
  /** A large mesh is grabbed by its bounding ball, since testing its triangles would stall the page. */
  const grabPoint = (pointer: Raycaster): Vector3 | undefined => {
    const { body } = handled;
    const isLarge = (body.geometry.index?.count ?? 0) > 3 * MOST_PICKED_TRIANGLES;
    if (isLarge)
      return pointer.ray.intersectSphere(new Sphere(body.position, handled.radius()), new Vector3()) ?? undefined;
    return pointer.intersectObject(body, false)[0]?.point;
  };

  stage.onGrab((pointer, press) => {
    const point = grabPoint(pointer);
    if (!point) return undefined;
    const plane = new Plane().setFromNormalAndCoplanarPoint(inWorld(0, 0, 1), point);
    const offset = handled.body.position.clone().sub(point);
    const turns = press.shiftKey || press.button === 2 || handled.dragTurns();
    let last = press;
    return {
      move({ ray }, event) {
        if (turns)
          turn((event.clientX - last.clientX) * RADIANS_A_PIXEL, (last.clientY - event.clientY) * RADIANS_A_PIXEL, 0);
        else if (ray.intersectPlane(plane, point))
          handled.moveTo({ ...handled.place(), position: point.add(offset).toArray() });
        last = event;
      },
    };
  });
  const canvas = stage.renderer.domElement;
  canvas.addEventListener("pointermove", (event) => {
    if (event.buttons === 0) canvas.style.cursor = grabPoint(stage.pointerAt(event)) ? "move" : "";
  });

  context.onKey(({ key, shiftKey }) => {
    if (!Object.hasOwn(STEPS, key.toLowerCase())) return false;
    const [x, y, z] = STEPS[key.toLowerCase()];
    const { position, rotation } = handled.place();
    const step = inWorld(x, y, z).multiplyScalar(handled.radius() / STEPS_A_RADIUS);
    if (shiftKey) turn(x * RADIANS_A_STEP, y * RADIANS_A_STEP, z * RADIANS_A_STEP);
    else handled.moveTo({ position: step.add(new Vector3(...position)).toArray(), rotation });
    return true;
  });
}
