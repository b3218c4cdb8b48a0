import {
  type BufferGeometry,
  Color,
  DoubleSide,
  Group,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  Vector3,
} from "three";
import { type Catalog, diagonalOf, type Placed, triangleCount } from "./catalog.js";

/** What one frame may cost. Further parts are drawn as their boxes. */
const MOST_TRIANGLES = 2_000_000;
const MOST_MESHES = 2000;
const CLAY = "#8d99ab";
/** The share of the parts' own colour that is left when they are faint. The rest is the background's. */
const FAINTNESS = { light: 0.3, dark: 0.09 };

/** The parts that are not selected. They are opaque, because many layers of glass add up to fog. */
export class Surroundings {
  readonly group: Group = new Group();
  /** How many parts are drawn as boxes. */
  boxCount = 0;
  private readonly catalog: Catalog;
  private readonly material = new MeshLambertMaterial({ flatShading: true, side: DoubleSide });

  constructor(catalog: Catalog) {
    this.catalog = catalog;
  }

  /** Parts near `focus` keep their meshes first; without one, large parts do. */
  arrange(toScene: Matrix4, leftOut: readonly (Placed | undefined)[], focus?: Vector3): void {
    this.clear();
    const { catalog } = this;
    const ranked = [...catalog.parts.values()]
      .filter((part) => !leftOut.includes(part))
      .map((part) => ({ part, rank: focus ? part.box.distanceToPoint(focus) : -diagonalOf(part.box) }))
      .sort((a, b) => a.rank - b.rank);

    const boxes: Matrix4[] = [];
    const batches = new Map<BufferGeometry, Matrix4[]>([[catalog.cube, boxes]]);
    let room = MOST_TRIANGLES;
    for (const { part } of ranked) {
      const matrix = new Matrix4().multiplyMatrices(toScene, part.matrix);
      const cost = triangleCount(part.shape);
      if (cost > 0 && cost <= room && batches.size <= MOST_MESHES) {
        room -= cost;
        const surface = catalog.surfaceOf(part.shape);
        if (!batches.get(surface)?.push(matrix)) batches.set(surface, [matrix]);
      } else boxes.push(matrix.scale(new Vector3(...part.shape.half)));
    }
    this.boxCount = boxes.length;
    for (const [geometry, matrices] of batches) {
      if (matrices.length === 0) continue;
      const batch = new InstancedMesh(geometry, this.material, matrices.length);
      for (const [i, matrix] of matrices.entries()) batch.setMatrixAt(i, matrix);
      batch.frustumCulled = false;
      this.group.add(batch);
    }
  }

  tint(background: Color, isFaint: boolean): void {
    const share = isFaint ? FAINTNESS[background.g > 0.5 ? "light" : "dark"] : 1;
    this.material.color.copy(new Color(CLAY).multiplyScalar(share));
    this.material.emissive.copy(background).multiplyScalar(1 - share);
  }

  dispose(): void {
    this.clear();
    this.material.dispose();
  }

  private clear(): void {
    for (const batch of this.group.children) (batch as InstancedMesh).dispose();
    this.group.clear();
  }
}
