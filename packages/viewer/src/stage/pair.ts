import {
  Color,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  type Plane,
  type Vector3,
} from "three";
import { COLORS } from "../style.js";
import type { Catalog, Placed } from "./catalog.js";

interface Look {
  readonly surface: Material;
  readonly line: Material;
}

/** The two parts of a clash, and the ghost of the first where the freeing move takes it. */
export class Pair {
  readonly group: Group = new Group();
  readonly ghost: Group = new Group();
  private readonly catalog: Catalog;
  private readonly looks: Record<"a" | "b" | "move", Look>;
  /** Fills the depth buffer with a part's nearest layer, so that only that layer is tinted. */
  private readonly mask = new MeshBasicMaterial({
    colorWrite: false,
    transparent: true,
    side: DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 4,
  });

  constructor(catalog: Catalog) {
    this.catalog = catalog;
    const look = (color: string, opacity: number, shade: number) => ({
      surface: new MeshLambertMaterial({
        color,
        opacity,
        transparent: true,
        depthWrite: false,
        flatShading: true,
        side: DoubleSide,
        forceSinglePass: true,
      }),
      line: new LineBasicMaterial({
        color: new Color(color).multiplyScalar(shade),
        transparent: true,
        depthWrite: false,
      }),
    });
    this.looks = { a: look(COLORS.a, 1, 0.3), b: look(COLORS.b, 1, 0.3), move: look(COLORS.move, 0.22, 0.7) };
  }

  /**
   * Each body is laid over the last as one sheet of glass: first the ghost, then the larger part, then the smaller,
   * which would often be hidden inside it. The ghost's lines come last.
   */
  arrange(toScene: Matrix4, a: Placed, b: Placed, isALarger: boolean, move: Vector3 | undefined): void {
    this.group.clear().add(this.ghost.clear());
    this.add(this.group, this.looks.a, a, toScene, isALarger ? 1 : 2);
    this.add(this.group, this.looks.b, b, toScene, isALarger ? 2 : 1);
    if (move) {
      const toGhost = toScene.clone().multiply(new Matrix4().makeTranslation(move));
      this.add(this.ghost, { surface: this.looks.move.surface }, a, toGhost, 0);
      this.add(this.ghost, { line: this.looks.move.line }, a, toGhost, 3);
    }
    this.looks.a.surface.opacity = isALarger ? 0.7 : 0.85;
    this.looks.b.surface.opacity = isALarger ? 0.85 : 0.7;
  }

  /** Hides what lies on the plane's negative side. */
  clip(plane: Plane | undefined): void {
    for (const material of this.materials()) material.clippingPlanes = plane ? [plane] : null;
  }

  dispose(): void {
    for (const material of this.materials()) material.dispose();
  }

  private materials(): Material[] {
    return [this.mask, ...Object.values(this.looks).flatMap(({ surface, line }) => [surface, line])];
  }

  private add(group: Group, { surface, line }: Partial<Look>, part: Placed, toScene: Matrix4, layer: number): void {
    const geometry = this.catalog.surfaceOf(part.shape);
    const outline = this.catalog.outlineOf(part.shape);
    const mask = new Mesh(geometry, this.mask);
    mask.onBeforeRender = (renderer) => {
      renderer.state.buffers.depth.setMask(true);
      renderer.clearDepth();
    };
    const objects = [mask, surface && new Mesh(geometry, surface), outline && line && new LineSegments(outline, line)];
    for (const [i, object] of objects.entries()) if (object) group.add(pin(object, toScene, part, 3 * layer + i));
  }
}

/** Puts an object where a part is. A part's matrix may shear, so it is never split into position, turn and scale. */
export function pin(object: Object3D, toScene: Matrix4, part: Placed, renderOrder: number): Object3D {
  object.matrix.multiplyMatrices(toScene, part.matrix);
  return Object.assign(object, { matrixAutoUpdate: false, frustumCulled: false, renderOrder });
}
