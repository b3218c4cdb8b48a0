import {
  BufferAttribute,
  BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  DoubleSide,
  Group,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Vector3,
} from "three";
import type { Entry } from "../cache.js";
import { collect } from "../collect.js";
import type { Penetration } from "../penetration.js";
import type { Piece } from "../piece.js";
import { COLORS, drawOnTop, Helper } from "./helper.js";

/** The length of the arrow's head, as a share of the object's diagonal. */
const HEAD_SHARE = 0.07;

function geometryOf({ shape }: Entry): BufferGeometry {
  const { positions, indices } = shape.toMesh();
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(Float32Array.from(positions), 3))
    .setIndex(new BufferAttribute(indices, 1));
}

/** The freeing move: an arrow from the middle of A, and a ghost of A where it is free. It belongs directly in the scene. */
export class PenetrationHelper extends Helper {
  override readonly type: string = "PenetrationHelper";
  /** The A of the query. */
  readonly object: Object3D;
  /** Its y axis runs along the move. */
  readonly arrow: Group = new Group();
  readonly ghost: Group = new Group();
  readonly #ghostMaterial: MeshBasicMaterial = new MeshBasicMaterial({
    color: COLORS.move,
    opacity: 0.16,
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
  });
  #geometries: Map<Entry, BufferGeometry> = new Map();

  constructor(object: Object3D, result?: Penetration) {
    super();
    this.object = object;
    const material = new MeshBasicMaterial({ color: COLORS.move });
    const shaft = new CylinderGeometry(0.1, 0.1, 1, 12).translate(0, 0.5, 0);
    const head = new ConeGeometry(0.35, 1, 20).translate(0, -0.5, 0);
    this.arrow.add(drawOnTop(new Mesh(shaft, material)), drawOnTop(new Mesh(head, material)));
    this.add(this.arrow, this.ghost);
    this.update(result);
  }

  /** Call it while the object stands where it did in the query. Without a result, or at depth 0, it draws nothing. */
  update(result?: Penetration): void {
    const overlaps = result !== undefined && result.depth > 0;
    this.arrow.visible = overlaps;
    this.ghost.clear();
    if (!overlaps) return;
    const { pieces, box } = collect(this.object);
    const headLength = Math.min(result.depth / 2, HEAD_SHARE * box.min.distanceTo(box.max));
    const [shaft, head] = this.arrow.children;
    box.getCenter(this.arrow.position);
    this.arrow.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), result.translation.clone().normalize());
    shaft.scale.set(headLength, result.depth - headLength, headLength);
    head.scale.setScalar(headLength);
    head.position.y = result.depth;
    this.#drawGhost(pieces, new Matrix4().setPosition(result.translation));
  }

  override dispose(): void {
    super.dispose();
    this.#drawGhost([], new Matrix4());
    this.#ghostMaterial.dispose();
  }

  #drawGhost(pieces: readonly Piece[], move: Matrix4): void {
    const old = this.#geometries;
    this.#geometries = new Map();
    for (const { entry, matrix } of pieces) {
      const geometry = this.#geometries.get(entry) ?? old.get(entry) ?? geometryOf(entry);
      this.#geometries.set(entry, geometry);
      const mesh = new Mesh(geometry, this.#ghostMaterial);
      mesh.matrixAutoUpdate = false;
      mesh.matrixWorldNeedsUpdate = true;
      mesh.matrix.multiplyMatrices(move, matrix);
      this.ghost.add(mesh);
    }
    for (const [entry, geometry] of old) if (!this.#geometries.has(entry)) geometry.dispose();
  }
}
