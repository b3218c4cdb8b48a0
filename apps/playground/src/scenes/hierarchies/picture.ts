import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  MeshStandardMaterial,
} from "three";
import { createFloor } from "../../shell/floor.js";
import { type Stage, toGeometry } from "../../shell/stage.js";
import type { Drawing, Level, Model } from "./worker.js";

function replaceGeometry(object: Mesh | LineSegments, geometry: BufferGeometry): void {
  object.geometry.dispose();
  object.geometry = geometry;
}

function geometryOf(drawing: Drawing | undefined): BufferGeometry {
  const geometry = new BufferGeometry();
  for (const [name, array] of Object.entries(drawing ?? {})) geometry.setAttribute(name, new BufferAttribute(array, 3));
  return geometry;
}

export class Picture {
  readonly #stage: Stage;
  readonly #body = new Mesh(
    undefined,
    new MeshStandardMaterial({ color: 0xcfd5de, roughness: 0.55, side: DoubleSide }),
  );
  // Volumes lie flush on the mesh and on their own edges, so the offsets say which is seen.
  readonly #faces = new Mesh(
    undefined,
    new MeshLambertMaterial({ vertexColors: true, flatShading: true, polygonOffset: true, polygonOffsetFactor: 1 }),
  );
  readonly #edges = new LineSegments(undefined, new LineBasicMaterial({ vertexColors: true }));
  readonly #floor = createFloor();

  constructor(stage: Stage) {
    this.#stage = stage;
    Object.assign(this.#body.material, { polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 8 });
    stage.scene.add(this.#floor, this.#body, this.#faces, this.#edges);
  }

  showModel({ mesh, size }: Model): void {
    const radius = Math.hypot(...size) / 2;
    replaceGeometry(this.#body, toGeometry(mesh));
    this.#body.material.needsUpdate = true;
    this.#floor.scale.setScalar(2.2 * radius);
    this.#floor.position.z = -size[2] / 2;
    this.showLevel(undefined);
    this.#stage.frame({ x: 0, y: 0, z: 0 }, radius, { x: 0.45, y: -1, z: 0.4 });
  }

  showLevel(level: Level | undefined): void {
    replaceGeometry(this.#faces, geometryOf(level?.faces));
    replaceGeometry(this.#edges, geometryOf(level?.edges));
    this.#stage.redraw();
  }

  /** Whichever is outside is made of glass, unless the volumes are shown alone. */
  style(showsMesh: boolean, areInside: boolean, areFew: boolean): void {
    const glaze = (
      { material }: Mesh<BufferGeometry, MeshStandardMaterial | MeshLambertMaterial>,
      isGlass: boolean,
    ): void => {
      Object.assign(material, {
        transparent: isGlass,
        depthWrite: !isGlass,
        opacity: isGlass ? 0.3 : 1,
        needsUpdate: true,
      });
    };
    this.#body.visible = showsMesh;
    glaze(this.#body, areInside);
    glaze(this.#faces, showsMesh && !areInside);
    // A round volume is drawn with flat sides, which the mesh would show through in stripes.
    const isXray = areFew && this.#faces.material.transparent;
    Object.assign(this.#faces.material, { depthTest: !isXray, opacity: isXray ? 0.5 : this.#faces.material.opacity });
    this.#edges.material.color.setScalar(this.#faces.material.transparent ? 1 : 0.25);
    this.#stage.redraw();
  }
}
