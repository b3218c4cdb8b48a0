import { BufferAttribute, BufferGeometry, Group, type Material, type Object3D } from "three";

export const COLORS = { overlap: 0xe5193c, gap: 0x2f7fe0, move: 0x0c9463 } as const;

export type Drawn = Object3D & { geometry: BufferGeometry; material: Material };

/** Queries pass over helpers, so one may hang anywhere in a scene. */
export class Helper extends Group {
  readonly isUnclashHelper: true = true;

  /** Frees its geometries and materials on the GPU. */
  override dispose(): void {
    // Older releases of three.js have none.
    super.dispose?.();
    this.traverse((object: Object3D): void => {
      const { geometry, material } = object as Partial<Drawn>;
      geometry?.dispose();
      material?.dispose();
    });
  }
}

/** Gives an object new attributes, each of three numbers a vertex. */
export function redraw(object: Drawn, attributes: Record<string, ArrayLike<number>>): void {
  object.geometry.dispose();
  object.geometry = new BufferGeometry();
  for (const [name, numbers] of Object.entries(attributes)) {
    object.geometry.setAttribute(name, new BufferAttribute(Float32Array.from(numbers), 3));
  }
}

/** The places of interest are mostly inside the bodies, so marks are drawn last and through everything. */
export function drawOnTop<T extends Drawn>(object: T): T {
  Object.assign(object.material, { depthTest: false, transparent: true, toneMapped: false });
  object.renderOrder = 1000;
  return object;
}
