import { COLORS } from "@unclash/viewer/style";
import {
  BufferAttribute,
  BufferGeometry,
  DirectionalLight,
  HemisphereLight,
  MathUtils,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Spherical,
  Vector2,
  Vector3,
  type Vector3Like,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import type { SceneContext } from "./scene.js";

export { COLORS };

/** Azimuth and polar angle in steps, and a factor on the distance. */
const ORBITS: Record<string, [number, number, number]> = {
  a: [-1, 0, 1],
  d: [1, 0, 1],
  w: [0, -1, 1],
  s: [0, 1, 1],
  "+": [0, 0, 0.9],
  "=": [0, 0, 0.9],
  "-": [0, 0, 1.1],
};
const ORBIT_STEP = Math.PI / 24;
const MOST_SMOOTHED_TRIANGLES = 30_000;

/** What follows the pointer, from a press until its release. */
export interface Drag {
  move(pointer: Raycaster, event: PointerEvent): void;
  end?(): void;
}

/** A lit three.js scene with z up and an orbiting camera. It draws only when asked, and ends with the visit. */
export class Stage {
  readonly scene: Scene = new Scene();
  readonly camera: PerspectiveCamera = new PerspectiveCamera(32);
  readonly renderer: WebGLRenderer;
  readonly controls: OrbitControls;
  readonly #context: SceneContext;
  #radius: number = 1;
  #frameRequest: number = 0;

  constructor(context: SceneContext) {
    this.#context = context;
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl2", { antialias: true, alpha: true, stencil: true });
    if (!gl) throw new Error("This scene needs WebGL 2, which this browser lacks or has turned off.");
    this.renderer = new WebGLRenderer({ canvas, context: gl, alpha: true });
    context.view.prepend(canvas);

    this.camera.up.set(0, 0, 1);
    const sky = new HemisphereLight(0xffffff, 0x4a5568, 1.5);
    sky.position.set(0, 0, 1);
    this.scene.add(sky, this.camera);
    for (const [x, y, z, intensity] of [
      [-0.6, 0.8, 1, 1.9],
      [1, -0.1, -0.3, 0.9],
    ]) {
      const light = new DirectionalLight(0xffffff, intensity);
      light.position.set(x, y, z);
      this.camera.add(light, light.target);
    }

    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.addEventListener("change", () => this.redraw());
    context.onKey(({ key }) => this.#orbit(key.toLowerCase()));
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
    const observer = new ResizeObserver(() => this.#resize());
    observer.observe(context.view);
    this.#resize();
    context.signal.addEventListener("abort", () => {
      observer.disconnect();
      cancelAnimationFrame(this.#frameRequest);
      this.controls.dispose();
      this.renderer.dispose();
      // Frees every buffer at once, and the context itself, of which a page may hold only a few.
      gl.getExtension("WEBGL_lose_context")?.loseContext();
    });
  }

  /** Draws at the next frame, once however often it is asked. */
  redraw(): void {
    if (this.#context.signal.aborted) return;
    this.#frameRequest ||= requestAnimationFrame(() => {
      this.#frameRequest = 0;
      const distance = this.camera.position.distanceTo(this.controls.target);
      this.camera.near = distance / 50;
      this.camera.far = distance + 20 * this.#radius;
      this.camera.updateProjectionMatrix();
      this.renderer.render(this.scene, this.camera);
    });
  }

  /** Fits a ball into the picture, seen from the direction `from`. */
  frame(centre: Vector3Like, radius: number, from: Vector3Like = { x: 0.5, y: -1, z: 0.5 }): void {
    const distance = radius / Math.sin(MathUtils.degToRad(16));
    this.#radius = radius;
    Object.assign(this.controls, { minDistance: distance / 50, maxDistance: distance * 10 });
    this.controls.target.copy(centre);
    this.camera.position.copy(from).setLength(distance).add(centre);
    this.controls.update();
    this.redraw();
  }

  /** The ray under the pointer. */
  pointerAt({ clientX, clientY }: MouseEvent): Raycaster {
    const { left, top, width, height } = this.renderer.domElement.getBoundingClientRect();
    const pointer = new Raycaster();
    this.camera.updateMatrixWorld();
    this.scene.updateMatrixWorld();
    pointer.setFromCamera(
      new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
      this.camera,
    );
    return pointer;
  }

  /** Offers each press to `grab`. If that returns a drag, the camera stays still; otherwise the press orbits it. */
  onGrab(grab: (pointer: Raycaster, event: PointerEvent) => Drag | undefined): void {
    const { view } = this.#context;
    let held: { drag: Drag; pointerId: number } | undefined;
    const press = (event: PointerEvent): void => {
      const drag = held ? undefined : grab(this.pointerAt(event), event);
      if (drag) {
        held = { drag, pointerId: event.pointerId };
        view.setPointerCapture(event.pointerId);
      }
      if (held) event.stopPropagation();
    };
    view.addEventListener("pointerdown", press, { capture: true });
    view.addEventListener("contextmenu", (event) => event.preventDefault());
    view.addEventListener("pointermove", (event) => {
      if (event.pointerId === held?.pointerId) held.drag.move(this.pointerAt(event), event);
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      view.addEventListener(type, (event) => {
        if (event.pointerId !== held?.pointerId) return;
        held.drag.end?.();
        held = undefined;
      });
    }
  }

  /** Calls `step` with the seconds since its last call, and draws, each frame until it resolves to false. */
  async animate(step: (seconds: number) => boolean | Promise<boolean>): Promise<void> {
    for (let last = performance.now(), goesOn = true; goesOn; this.redraw()) {
      await new Promise(requestAnimationFrame);
      if (this.#context.signal.aborted) return;
      const now = performance.now();
      goesOn = await step((now - last) / 1000);
      last = now;
    }
  }

  #resize(): void {
    const { clientWidth: width, clientHeight: height } = this.#context.view;
    if (width === 0 || height === 0) return;
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.camera.aspect = width / height;
    // The shorter side keeps its angle of view, so what is framed stays in the picture.
    this.camera.zoom = Math.min(1, width / height);
    this.camera.updateProjectionMatrix();
    this.redraw();
  }

  #orbit(key: string): boolean {
    if (!Object.hasOwn(ORBITS, key)) return false;
    const [around, down, factor] = ORBITS[key];
    const { x, y, z } = this.camera.position.sub(this.controls.target);
    // Spherical has y up.
    const place = new Spherical().setFromCartesianCoords(y, z, x);
    if (this.controls.enableRotate)
      place.set(place.radius, place.phi + down * ORBIT_STEP, place.theta + around * ORBIT_STEP);
    const offset = new Vector3().setFromSpherical(place.makeSafe()).multiplyScalar(factor);
    this.camera.position.set(offset.z, offset.x, offset.y).add(this.controls.target);
    this.controls.update();
    return true;
  }
}

/** Smooth but for its creases. A large mesh gets no normals, which would stall the page, so three.js shades it flat. */
export function toGeometry(mesh: { positions: ArrayLike<number>; indices: ArrayLike<number> }): BufferGeometry {
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(Float32Array.from(mesh.positions), 3))
    .setIndex(new BufferAttribute(Uint32Array.from(mesh.indices), 1));
  if (mesh.indices.length > 3 * MOST_SMOOTHED_TRIANGLES) return geometry;
  // toCreasedNormals matches corners to 0.01, whatever the mesh's size.
  geometry.computeBoundingSphere();
  const scale = 1000 / (geometry.boundingSphere?.radius || 1);
  return toCreasedNormals(geometry.scale(scale, scale, scale), Math.PI / 5).scale(1 / scale, 1 / scale, 1 / scale);
}
