import type { Vec3 } from "@unclash/core";
import type { ScrewMotion } from "@unclash/motion";
import {
  BufferAttribute,
  BufferGeometry,
  CatmullRomCurve3,
  Color,
  ConeGeometry,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type Object3D,
  Sphere,
  SphereGeometry,
  TubeGeometry,
  Vector3,
} from "three";
import { createFloor } from "../../shell/floor.js";
import { COLORS, type Stage, toGeometry } from "../../shell/stage.js";
import { exitColors } from "./globe.js";
import type { Model, Place, Rays } from "./types.js";

/** Brighter than the report's, since the arrow is drawn over the bodies. */
export const MOVE_COLOR = "#19c98c";
const GAP_COLOR = "#8793a5";
const PATH_STEPS = 32;
const UP = new Vector3(0, 1, 0);

/** Clear where it faces the eye and solid at its outline. */
function glass(color: string, facing: number, edge: number): Material {
  const material = new MeshStandardMaterial({ color, roughness: 0.35, transparent: true, depthWrite: false });
  const opacity = `mix(${edge.toFixed(2)}, ${facing.toFixed(2)}, pow(abs(dot(normal, normalize(vViewPosition))), 0.6))`;
  material.onBeforeCompile = (shader) => {
    const end = "#include <opaque_fragment>";
    shader.fragmentShader = shader.fragmentShader.replace(end, `diffuseColor.a = ${opacity};\n${end}`);
  };
  material.customProgramCacheKey = () => opacity;
  return Object.assign(material, { side: DoubleSide, forceSinglePass: true });
}

function layer<Drawn extends Object3D>(object: Drawn, renderOrder: number): Drawn {
  return Object.assign(object, { renderOrder, frustumCulled: false });
}

function reshape(object: Mesh | LineSegments, geometry: BufferGeometry): void {
  object.geometry.dispose();
  // three.js shades a geometry without normals flat, but notices that only when it compiles.
  if (object.geometry.hasAttribute("normal") !== geometry.hasAttribute("normal"))
    (object.material as Material).needsUpdate = true;
  object.geometry = geometry;
}

/** The two bodies and what is drawn about them. Everything but the moving body is in the world. */
export class Picture {
  readonly moving: Mesh = new Mesh(
    undefined,
    new MeshStandardMaterial({ color: COLORS.a, roughness: 0.4, side: DoubleSide }),
  );
  readonly ghost: Group = new Group();
  readonly rays: LineSegments = layer(
    new LineSegments(undefined, new LineBasicMaterial({ vertexColors: true, transparent: true, opacity: 0.6 })),
    5,
  );
  readonly #stage: Stage;
  readonly #floor = createFloor();
  readonly #fixed = new Group();
  readonly #overlap: Mesh;
  readonly #arrow = new Group();
  readonly #ink = new MeshBasicMaterial({ transparent: true, depthTest: false });
  #radius = 1;

  constructor(stage: Stage) {
    this.#stage = stage;
    // A first pass that writes only depth lets just the nearest surface of the glass show.
    const depthOnly = new MeshBasicMaterial({
      colorWrite: false,
      transparent: true,
      side: DoubleSide,
      forceSinglePass: true,
      polygonOffset: true,
      polygonOffsetUnits: 4,
    });
    this.#fixed.add(layer(new Mesh(undefined, depthOnly), 0), layer(new Mesh(undefined, glass(COLORS.b, 0.72, 1)), 1));
    const ghostly = new Group().add(
      layer(new Mesh(undefined, depthOnly), 2),
      layer(new Mesh(undefined, glass(MOVE_COLOR, 0.1, 0.85)), 3),
    );
    this.ghost.add(ghostly);
    const red = new MeshStandardMaterial({
      color: COLORS.overlap,
      emissive: COLORS.overlap,
      emissiveIntensity: 0.25,
      roughness: 0.5,
      flatShading: true,
      transparent: true,
      side: DoubleSide,
      forceSinglePass: true,
    });
    this.#overlap = layer(new Mesh(undefined, red), 4);
    // The overlap is inside both bodies, so it is drawn through them.
    this.#overlap.onBeforeRender = (renderer) => renderer.clearDepth();
    this.#arrow.add(...[0, 1, 2].map(() => layer(new Mesh(undefined, this.#ink), 6)));
    this.rays.visible = false;
    this.#markMove(undefined, undefined);
    stage.scene.add(this.#floor, this.moving, this.#fixed, this.ghost, this.#overlap, this.rays, this.#arrow);
  }

  setModels([moving, fixed]: readonly Model[]): void {
    const [own, other] = [toGeometry(moving.mesh), toGeometry(fixed.mesh)];
    for (const mesh of [this.moving, ...this.ghost.children[0].children]) reshape(mesh as Mesh, own);
    for (const mesh of this.#fixed.children) reshape(mesh as Mesh, other);
    this.#radius = Math.max(moving.radius, fixed.radius);
    other.computeBoundingBox();
    this.#floor.scale.setScalar(4 * this.#radius);
    this.#floor.position.z = Math.min(other.boundingBox?.min.z ?? 0, -0.7 * moving.radius);
    this.showOverlap(new Float32Array());
    this.showRays(undefined);
    this.#markMove(undefined, undefined);
  }

  frame([moving, fixed]: readonly Model[], { position }: Place): void {
    const both = new Sphere(new Vector3(), fixed.radius).union(new Sphere(new Vector3(...position), moving.radius));
    // The freed pose is usually further out than the moving body.
    both.center.addScaledVector(new Vector3(...position), 0.14);
    // The pair lies across the picture, so a wide one can go closer.
    const margin = this.#stage.camera.aspect > 1.5 ? 0.86 : 1.12;
    this.#stage.frame(both.center, margin * both.radius, { x: -0.1, y: -1, z: 0.6 });
  }

  place({ position, rotation }: Place): void {
    this.moving.position.fromArray(position);
    this.moving.quaternion.fromArray(rotation).normalize();
    this.#stage.redraw();
  }

  showOverlap(positions: Float32Array): void {
    reshape(this.#overlap, new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3)));
    this.#overlap.visible = positions.length > 0;
    this.#stage.redraw();
  }

  /** The arrow starts at the point of the overlap that is furthest back. */
  showTranslation(translation: Vec3, freed: Place): void {
    const move = new Vector3(...translation);
    const start = bestCorner(this.#overlap, (corner) => -corner.dot(move));
    this.#markMove([start, start.clone().add(move)], freed);
  }

  /** The arrow is the path of the point that travels furthest. */
  showScrew({ pivot, linear, angular }: ScrewMotion, freed: Place): void {
    const [centre, drift, spin] = [pivot, linear, angular].map((vector) => new Vector3(...vector));
    const velocity = (at: Vector3): Vector3 => at.clone().sub(centre).cross(spin).negate().add(drift);
    const path = [bestCorner(this.moving, (corner) => velocity(corner).lengthSq())];
    for (let step = 0; step < PATH_STEPS; step++) {
      const halfway = path[step].clone().addScaledVector(velocity(path[step]), 0.5 / PATH_STEPS);
      path.push(path[step].clone().addScaledVector(velocity(halfway), 1 / PATH_STEPS));
    }
    this.#markMove(path, freed);
  }

  /** For free bodies: an arrow between their closest points, if they are apart. */
  showGap(points: Vec3[] | undefined): void {
    this.#markMove(
      points?.map((point) => new Vector3(...point)),
      undefined,
    );
  }

  /** Each ray runs from the moving body's middle to where that middle is once the body is free. */
  showRays(rays: Rays | undefined): void {
    const { directions = [], exits = [] } = rays ?? {};
    const ends = directions.flatMap((direction, i) => [0, 0, 0, ...direction.map((value) => value * exits[i])]);
    const colors = exitColors(exits).flatMap((color) => [color, color].flatMap((end) => new Color(end).toArray()));
    const geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(new Float32Array(ends), 3))
      .setAttribute("color", new BufferAttribute(new Float32Array(colors), 3));
    reshape(this.rays, geometry);
    this.rays.position.copy(this.moving.position);
    if (this.rays.visible) this.#stage.redraw();
  }

  #markMove(path: Vector3[] | undefined, freed: Place | undefined): void {
    const [ghost] = this.ghost.children;
    ghost.visible = freed !== undefined;
    if (freed) {
      ghost.position.fromArray(freed.position);
      ghost.quaternion.fromArray(freed.rotation).normalize();
    }
    this.#stage.redraw();
    const curve = path && new CatmullRomCurve3(path);
    const length = curve?.getLength() ?? 0;
    this.#arrow.visible = length > 1e-3 * this.#radius;
    if (!curve || !this.#arrow.visible) return;
    const width = this.#radius / 75;
    const head = Math.min(7 * width, 0.6 * length);
    const stem = Array.from({ length: PATH_STEPS + 1 }, (_, i) =>
      curve.getPointAt((i / PATH_STEPS) * (1 - head / length)),
    );
    const [shaft, tip, foot] = this.#arrow.children as Mesh[];
    reshape(shaft, new TubeGeometry(new CatmullRomCurve3(stem), PATH_STEPS, width, 8));
    reshape(tip, new ConeGeometry(3 * width, head, 20).translate(0, head / 2, 0));
    reshape(foot, new SphereGeometry(1.7 * width, 12, 8));
    tip.position.copy(stem[PATH_STEPS]);
    tip.quaternion.setFromUnitVectors(UP, curve.getPointAt(1).sub(tip.position).normalize());
    foot.position.copy(stem[0]);
    this.#ink.color.set(freed ? MOVE_COLOR : GAP_COLOR);
  }
}

/** The corner of a mesh, in the world, with the highest score. */
function bestCorner(mesh: Mesh, score: (corner: Vector3) => number): Vector3 {
  const corners = mesh.geometry.getAttribute("position");
  const [best, corner] = [new Vector3(), new Vector3()];
  mesh.updateMatrixWorld();
  for (let i = 0, highest = -Infinity; i < corners.count; i++) {
    const value = score(corner.fromBufferAttribute(corners, i).applyMatrix4(mesh.matrixWorld));
    if (value <= highest) continue;
    highest = value;
    best.copy(corner);
  }
  return best;
}
