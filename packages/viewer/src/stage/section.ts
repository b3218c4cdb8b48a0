import {
  BackSide,
  DecrementWrapStencilOp,
  DoubleSide,
  FrontSide,
  Group,
  IncrementWrapStencilOp,
  KeepStencilOp,
  LessStencilFunc,
  type Matrix4,
  Mesh,
  MeshBasicMaterial,
  type MeshBasicMaterialParameters,
  NotEqualStencilFunc,
  Plane,
  PlaneGeometry,
  ReplaceStencilOp,
  Vector3,
} from "three";
import { COLORS } from "../style.js";
import type { Catalog, Placed } from "./catalog.js";
import { pin } from "./pair.js";

/** The stencil's low bits count the faces behind the cut, which leaves 0 outside a solid. The top bit marks A's cut. */
const COUNT = 0x7f;
const IN_A = 0x80;
/** After everything of the pair. */
const FIRST_ORDER = 100;

/** Paints the cut through two solids at the scene's origin: each in its colour, and what they share in red. */
export class Section {
  readonly group: Group = new Group();
  readonly plane: Plane = new Plane();
  private readonly catalog: Catalog;
  private readonly sheet = new PlaneGeometry(2, 2);
  private readonly counters: MeshBasicMaterial[];
  private readonly caps: Mesh<PlaneGeometry, MeshBasicMaterial>[];
  private axes: Vector3[] = [];

  constructor(catalog: Catalog) {
    this.catalog = catalog;
    const material = (parameters: MeshBasicMaterialParameters): MeshBasicMaterial =>
      new MeshBasicMaterial({
        transparent: true,
        depthTest: false,
        stencilWrite: true,
        forceSinglePass: true,
        ...parameters,
      });
    const counting = { colorWrite: false, stencilWriteMask: COUNT, clippingPlanes: [this.plane] };
    this.counters = [
      material({ ...counting, side: BackSide, stencilZPass: IncrementWrapStencilOp }),
      material({ ...counting, side: FrontSide, stencilZPass: DecrementWrapStencilOp }),
    ];
    const inside = { stencilFunc: NotEqualStencilFunc, stencilFuncMask: COUNT } as const;
    this.caps = [
      { color: COLORS.a, ...inside, stencilZPass: ReplaceStencilOp },
      { color: COLORS.b, ...inside, stencilZPass: KeepStencilOp },
      { color: COLORS.overlap, stencilFunc: LessStencilFunc },
    ].map((parameters) => new Mesh(this.sheet, material({ ...parameters, side: DoubleSide, stencilRef: IN_A })));
  }

  /** The cut will be square to one of the axes of `guide`. Only closed meshes can be `filled`. */
  arrange(toScene: Matrix4, parts: readonly [Placed, Placed], guide: Placed, reach: number, filled: boolean): void {
    // A cut along the side of the guide that the clash lies on would only graze the overlap.
    const place = new Vector3().applyMatrix4(toScene.clone().multiply(guide.matrix).invert());
    const offsets = guide.shape.half.map((half, axis) => Math.abs(place.getComponent(axis)) / half || 0);
    this.axes = [0, 1, 2]
      .filter((axis) => axis !== offsets.indexOf(Math.max(...offsets)))
      .map((axis) => new Vector3().setFromMatrixColumn(guide.matrix, axis).normalize());
    this.group.clear();
    if (!filled) return;
    for (const [i, part] of parts.entries()) {
      const geometry = this.catalog.surfaceOf(part.shape);
      for (const counter of this.counters)
        this.group.add(pin(new Mesh(geometry, counter), toScene, part, FIRST_ORDER + 2 * i));
    }
    for (const [i, cap] of this.caps.entries()) {
      cap.scale.setScalar(reach);
      this.group.add(Object.assign(cap, { renderOrder: FIRST_ORDER + [1, 3, 4][i], frustumCulled: false }));
    }
  }

  /** Cuts away the half that is nearer to a camera that looks along `sight`. */
  face(sight: Vector3): void {
    const axis = this.axes.reduce((best, next) =>
      Math.abs(next.dot(sight)) > Math.abs(best.dot(sight)) ? next : best,
    );
    this.plane.normal.copy(axis).multiplyScalar(axis.dot(sight) < 0 ? -1 : 1);
    for (const cap of this.caps) cap.quaternion.setFromUnitVectors(new Vector3(0, 0, 1), this.plane.normal);
  }

  dispose(): void {
    for (const item of [this.sheet, ...this.counters, ...this.caps.map((cap) => cap.material)]) item.dispose();
  }
}
