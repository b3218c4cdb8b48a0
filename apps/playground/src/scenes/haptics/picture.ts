import type { Mesh as Triangles, Vec3 } from "@unclash/core";
import type { HapticTick } from "@unclash/dynamics";
import {
  ConeGeometry,
  CylinderGeometry,
  Group,
  type Material,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { COLORS, type Stage, toGeometry } from "../../shell/stage.js";
import type { Device } from "./settings.js";

export const HAND_COLOR = "#19c98c";
export const DEVICE_COLOR = "#b4bdca";
const MILLIMETRES_PER_NEWTON = 5;
const HEAD_LENGTH = 5;

const SHAFT = new CylinderGeometry(0.6, 0.6, 1, 10).translate(0, 0.5, 0);
const HEAD = new ConeGeometry(0.4, 1, 16).translate(0, -0.5, 0);
const FOOT = new SphereGeometry(1.2, 12, 8);

/** Seen through everything. */
const ink = (color: string, opacity: number = 1): Material =>
  new MeshBasicMaterial({ color, opacity, transparent: true, depthTest: false });

class Arrow extends Group {
  constructor(material: Material, order: number) {
    super();
    this.add(...[SHAFT, HEAD, FOOT].map((geometry) => new Mesh(geometry, material)));
    this.renderOrder = order;
  }

  show(from: Vector3, force: Vec3): void {
    const vector = new Vector3(...force).multiplyScalar(MILLIMETRES_PER_NEWTON);
    const length = vector.length();
    const headLength = Math.min(HEAD_LENGTH, length);
    const [shaft, head] = this.children;
    this.visible = length > 1e-3;
    this.position.copy(from);
    this.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), vector.normalize());
    shaft.scale.y = Math.max(1e-3, length - headLength);
    head.scale.setScalar(Math.max(1e-3, headLength));
    head.position.y = length;
  }
}

export class Picture {
  readonly #stage: Stage;
  readonly #course = new Mesh(undefined, new MeshStandardMaterial({ color: COLORS.b, roughness: 0.55 }));
  readonly #tool = new Mesh(undefined, new MeshStandardMaterial({ color: COLORS.a, roughness: 0.4 }));
  readonly #device = new Mesh(undefined, ink(DEVICE_COLOR, 0.55));
  readonly #total = new Arrow(ink(HAND_COLOR), 1);
  readonly #contactInk = ink(COLORS.overlap);
  readonly #arrows: Arrow[] = [];

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#total.visible = false;
    stage.scene.add(this.#course, this.#tool, this.#device, this.#total);
  }

  setMeshes({ tool, course }: { tool: Triangles; course: Triangles }): void {
    for (const { geometry } of [this.#course, this.#tool]) geometry.dispose();
    this.#course.geometry = toGeometry(course);
    this.#tool.geometry = this.#device.geometry = toGeometry(tool);
    for (const { material } of [this.#course, this.#tool]) material.needsUpdate = true;
  }

  show({ x, z, degrees }: Device, { pose, force, clusters }: HapticTick): void {
    this.#device.position.set(x, 0, z);
    this.#device.rotation.y = -MathUtils.degToRad(degrees);
    this.#device.visible = clusters.length > 0;
    this.#tool.position.fromArray(pose.position);
    this.#tool.quaternion.fromArray(pose.rotation);
    this.#total.show(this.#device.position, force);
    while (this.#arrows.length < clusters.length) {
      this.#arrows.push(new Arrow(this.#contactInk, 2));
      this.#stage.scene.add(this.#arrows[this.#arrows.length - 1]);
    }
    for (const [at, arrow] of this.#arrows.entries()) {
      if (at < clusters.length) arrow.show(new Vector3(...clusters[at].point), clusters[at].force);
      else arrow.visible = false;
    }
    this.#stage.redraw();
  }
}
