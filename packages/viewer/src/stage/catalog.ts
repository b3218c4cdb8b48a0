import { Box3, BoxGeometry, BufferAttribute, BufferGeometry, EdgesGeometry, Matrix4, Vector3 } from "three";
import type { Model, ModelPart, ModelShape } from "../model.js";

export interface Placed {
  readonly shape: ModelShape;
  /** From the shape's cube to the world. */
  readonly matrix: Matrix4;
  /** In the world. */
  readonly box: Box3;
}

/** Faces that meet at more degrees than this have a line between them. */
const CREASE_ANGLE = 30;
/** Finding the lines of a larger mesh would hold up the page. */
const MOST_OUTLINED_TRIANGLES = 100_000;

/** A model's parts, and their geometry for the GPU, which is made on first use. */
export class Catalog {
  readonly parts: ReadonlyMap<string, Placed>;
  readonly box: Box3 = new Box3();
  /** From -1 to 1. */
  readonly cube: BufferGeometry = new BoxGeometry(2, 2, 2);
  private readonly surfaces = new Map<ModelShape, BufferGeometry>();
  private readonly outlines = new Map<ModelShape, BufferGeometry>();

  constructor({ shapes, parts }: Model) {
    const place = (part: ModelPart): Placed => {
      const [shape, matrix] = [shapes[part.shape], new Matrix4().fromArray(part.matrix)];
      const half = new Vector3(...shape.half);
      const box = new Box3(half.clone().negate(), half).applyMatrix4(matrix);
      this.box.union(box);
      return { shape, matrix, box };
    };
    this.parts = new Map(parts.map((part) => [part.id, place(part)]));
  }

  surfaceOf(shape: ModelShape): BufferGeometry {
    const surface = this.surfaces.get(shape) ?? makeSurface(shape);
    this.surfaces.set(shape, surface);
    return surface;
  }

  /** From the vertices. A part's own `box` is around its turned box, which is quick to find but loose. */
  tightBoxOf({ shape, matrix }: Placed): Box3 {
    const [box, vertex] = [new Box3(), new Vector3()];
    const positions = this.surfaceOf(shape).getAttribute("position");
    for (let i = 0; i < positions.count; i++)
      box.expandByPoint(vertex.fromBufferAttribute(positions, i).applyMatrix4(matrix));
    return box;
  }

  outlineOf(shape: ModelShape): BufferGeometry | undefined {
    if (triangleCount(shape) > MOST_OUTLINED_TRIANGLES) return undefined;
    const outline = this.outlines.get(shape) ?? new EdgesGeometry(this.surfaceOf(shape), CREASE_ANGLE);
    this.outlines.set(shape, outline);
    return outline;
  }

  dispose(): void {
    for (const geometry of [this.cube, ...this.surfaces.values(), ...this.outlines.values()]) geometry.dispose();
  }
}

/** 0 for a shape whose mesh was left out. */
export function triangleCount({ positions, indices }: ModelShape): number {
  return indices.length / 3 || positions.length / 9;
}

export function diagonalOf(box: Box3): number {
  return box.isEmpty() ? 0 : box.min.distanceTo(box.max);
}

function makeSurface({ half, positions, indices }: ModelShape): BufferGeometry {
  if (positions.length === 0) return new BoxGeometry(2 * half[0], 2 * half[1], 2 * half[2]);
  const surface = new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
  return indices.length > 0 ? surface.setIndex(new BufferAttribute(indices, 1)) : surface;
}
