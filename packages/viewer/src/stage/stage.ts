import type { Clash } from "@unclash/core";
import {
  Box3,
  Color,
  DirectionalLight,
  HemisphereLight,
  Matrix4,
  OrthographicCamera,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { html, svg } from "../dom.js";
import type { Model } from "../model.js";
import { counted, formatLength, sizeOf } from "../wording.js";
import { Catalog, diagonalOf, type Placed, triangleCount } from "./catalog.js";
import { drawMarks } from "./marks.js";
import { Pair } from "./pair.js";
import { Section } from "./section.js";
import { Surroundings } from "./surroundings.js";

export type Layer = "move" | "section" | "others";
export type Framing = "close" | "part" | "pair" | "all";

/** Where the camera may stand. It takes the first from which the move does not point at it. */
const VIEWPOINTS = [
  [0.62, 0.48, 0.62],
  [-0.62, 0.48, 0.62],
] as const;
/** A close view spans this many thicknesses of the overlap or the gap. */
const CLOSE_SPAN = 40;
/** How much of the picture a framed box takes. */
const FILL = 0.95;

/**
 * The 3D picture. The scene's origin is the clash, and its unit is the size of the smaller part, so float32 serves at
 * any scale and any distance from the world's origin.
 */
export class Stage {
  readonly layers: Record<Layer, boolean> = { move: true, section: false, others: true };
  private readonly container: HTMLElement;
  private readonly renderer: WebGLRenderer;
  private readonly marks = svg("svg", { "aria-hidden": "true" });
  private readonly remark = html("p", { class: "remark" });
  private readonly scene = new Scene();
  private readonly camera = new OrthographicCamera();
  private readonly controls: OrbitControls;
  private readonly catalog: Catalog;
  private readonly surroundings: Surroundings;
  private readonly pair: Pair;
  private readonly section: Section;
  private readonly listeners = new AbortController();
  private readonly toScene = new Matrix4();
  /** What each framing shows, in the scene. */
  private readonly boxes: Record<Framing, Box3> = {
    close: new Box3(),
    part: new Box3(),
    pair: new Box3(),
    all: new Box3(),
  };
  private clash: Clash | undefined;
  private hasPair = false;
  /** Whether the scene is still to be arranged for `clash`. That waits for the frame, so held keys skip ahead. */
  private isStale = true;
  private move: Vector3 | undefined;
  private request = 0;

  /** Undefined where there is no WebGL. */
  static create(container: HTMLElement, model: Model): Stage | undefined {
    const canvas = html("canvas", { role: "img", "aria-label": "The selected clash in 3D" });
    const context = canvas.getContext("webgl2", { antialias: true, stencil: true });
    return context ? new Stage(container, new WebGLRenderer({ canvas, context, stencil: true }), model) : undefined;
  }

  private constructor(container: HTMLElement, renderer: WebGLRenderer, model: Model) {
    this.container = container;
    this.renderer = Object.assign(renderer, { autoClear: false, localClippingEnabled: true });
    this.catalog = new Catalog(model);
    this.surroundings = new Surroundings(this.catalog);
    this.pair = new Pair(this.catalog);
    this.section = new Section(this.catalog);
    container.append(renderer.domElement, this.marks, this.remark);

    const lamp = new DirectionalLight("#fff", 1.9);
    lamp.position.set(-0.5, 0.9, 1);
    this.camera.add(lamp, lamp.target);
    this.scene.add(
      this.camera,
      new HemisphereLight("#fff", "#aaa", 1.6),
      this.surroundings.group,
      this.pair.group,
      this.section.group,
    );
    this.controls = Object.assign(new OrbitControls(this.camera, renderer.domElement), {
      zoomToCursor: true,
      zoomSpeed: 2,
    });

    const redraw = (): void => this.invalidate();
    const { signal } = this.listeners;
    this.controls.addEventListener("change", redraw);
    renderer.domElement.addEventListener("webglcontextrestored", redraw, { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw, { signal });
  }

  show(clash: Clash): void {
    this.clash = clash;
    this.isStale = true;
    this.invalidate();
  }

  /** Returns whether the layer is now on. */
  toggle(layer: Layer): boolean {
    this.layers[layer] = !this.layers[layer];
    this.invalidate();
    return this.layers[layer];
  }

  frame(framing: Framing): void {
    const { camera, controls } = this;
    const box = this.boxes[framing].isEmpty() ? this.boxes.all : this.boxes[framing];
    const toCamera = camera.position.clone().sub(controls.target).normalize();
    camera.position.copy(box.getCenter(controls.target)).add(toCamera);
    controls.update();
    camera.updateMatrixWorld();
    const seen = box.clone().applyMatrix4(camera.matrixWorldInverse).getSize(new Vector3());
    const room = this.halfView();
    camera.zoom = (2 * FILL) / (Math.max(seen.x / room.x, seen.y / room.y) || 1);
    this.invalidate();
  }

  /** Asks for one frame. Nothing is drawn while nothing changes. */
  invalidate(): void {
    if (!this.listeners.signal.aborted) this.request ||= requestAnimationFrame(() => this.draw());
  }

  dispose(): void {
    if (this.listeners.signal.aborted) return;
    this.listeners.abort();
    cancelAnimationFrame(this.request);
    for (const item of [this.controls, this.surroundings, this.pair, this.section, this.catalog, this.renderer])
      item.dispose();
    // A page may hold only a few contexts, and would otherwise keep this one until it is collected.
    this.renderer.forceContextLoss();
  }

  private arrange(): void {
    const { catalog, clash } = this;
    const [a, b] = [clash?.idA, clash?.idB].map((id) => (id === undefined ? undefined : catalog.parts.get(id)));
    this.hasPair = Boolean(a && b);
    if (clash && a && b) this.arrangePair(clash, a, b);
    else {
      this.move = undefined;
      this.centre(catalog.box.getCenter(new Vector3()), diagonalOf(catalog.box) || 1);
      this.surroundings.arrange(this.toScene, []);
    }

    const boxCount = this.surroundings.boxCount + [a, b].filter((part) => part && !triangleCount(part.shape)).length;
    if (clash && !this.hasPair) this.remark.textContent = "This report lacks the mesh of one of these parts.";
    else
      this.remark.textContent =
        boxCount > 0 ? `${counted(boxCount, "part is drawn as a box", "parts are drawn as boxes")}.` : "";

    const along = this.move?.clone().normalize() ?? new Vector3();
    const viewpoint = VIEWPOINTS.find((point) => Math.abs(along.dot(new Vector3(...point))) < 0.75) ?? VIEWPOINTS[0];
    this.camera.position.fromArray(viewpoint).add(this.controls.target);
    this.frame("part");
  }

  private arrangePair(clash: Clash, a: Placed, b: Placed): void {
    const { toScene, boxes } = this;
    const [boxA, boxB] = [a, b].map((part) => this.catalog.tightBoxOf(part));
    const isALarger = diagonalOf(boxA) > diagonalOf(boxB);
    const [smaller, smallerBox] = isALarger ? [b, boxB] : [a, boxA];
    const [point, unit] = [new Vector3(...clash.point), diagonalOf(smallerBox)];
    const move = clash.depth > 0 ? new Vector3(...clash.translation) : undefined;
    this.centre(point, unit);
    this.move = move?.clone().divideScalar(unit);

    boxes.pair
      .copy(boxA)
      .union(boxB)
      .union(boxA.clone().translate(move ?? new Vector3()))
      .applyMatrix4(toScene);
    boxes.part
      .copy(smallerBox)
      .applyMatrix4(toScene)
      .expandByPoint(this.move ?? new Vector3());
    if (!isALarger && this.move) boxes.part.union(boxes.part.clone().translate(this.move));
    boxes.part.expandByScalar(0.35).intersect(boxes.pair.clone().expandByScalar(0.04));
    const span = Math.min(0.3, Math.max(1e-3, (CLOSE_SPAN * sizeOf(clash)) / unit));
    boxes.close.setFromCenterAndSize(new Vector3(), new Vector3().setScalar(span / Math.sqrt(3)));

    this.surroundings.arrange(toScene, [a, b], point);
    this.pair.arrange(toScene, a, b, isALarger, move);
    this.section.arrange(toScene, [a, b], smaller, diagonalOf(boxes.pair), !clash.flags.includes("open"));
  }

  private centre(origin: Vector3, unit: number): void {
    this.toScene.makeScale(1 / unit, 1 / unit, 1 / unit).setPosition(origin.clone().divideScalar(-unit));
    for (const box of Object.values(this.boxes)) box.makeEmpty();
    this.boxes.all.copy(this.catalog.box).applyMatrix4(this.toScene);
  }

  /** Half the picture's sides at a zoom of 1. The shorter is 1. */
  private halfView(): Vector2 {
    const [width, height] = [this.container.clientWidth || 1, this.container.clientHeight || 1];
    return new Vector2(width, height).divideScalar(Math.min(width, height));
  }

  private draw(): void {
    if (this.isStale) this.arrange();
    this.isStale = false;
    this.request = 0;
    const { container, renderer, camera, layers, hasPair, surroundings, pair, section } = this;
    const size = new Vector2(container.clientWidth, container.clientHeight);
    if (size.x === 0 || size.y === 0) return;
    const ratio = Math.min(2, devicePixelRatio);
    if (!renderer.getSize(new Vector2()).equals(size) || renderer.getPixelRatio() !== ratio) {
      renderer.setDrawingBufferSize(size.x, size.y, ratio);
    }
    const { x, y } = this.halfView();
    Object.assign(camera, { left: -x, right: x, top: y, bottom: -y });

    const background = new Color(getComputedStyle(container).backgroundColor);
    renderer.setClearColor(background);
    renderer.clear();
    surroundings.tint(background, hasPair);
    pair.group.visible = section.group.visible = false;
    surroundings.group.visible = layers.others || !hasPair;
    this.render(this.boxes.all);
    if (hasPair) {
      surroundings.group.visible = false;
      pair.group.visible = true;
      pair.ghost.visible = layers.move;
      section.group.visible = layers.section;
      section.face(camera.getWorldDirection(new Vector3()));
      pair.clip(layers.section ? section.plane : undefined);
      this.render(this.boxes.pair);
    }
    const move =
      layers.move && this.move ? { vector: this.move, label: formatLength(this.clash?.depth ?? 0) } : undefined;
    this.marks.replaceChildren(...drawMarks(camera, size, hasPair, move));
  }

  /** With the whole range of depth spent on `box`. The camera cuts nothing off, even behind itself. */
  private render(box: Box3): void {
    const { camera } = this;
    const depth = box.getCenter(new Vector3()).sub(camera.position).dot(camera.getWorldDirection(new Vector3()));
    const reach = diagonalOf(box) || 1;
    Object.assign(camera, { near: depth - reach, far: depth + reach }).updateProjectionMatrix();
    this.renderer.render(this.scene, camera);
  }
}
