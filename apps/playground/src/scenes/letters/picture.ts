import type { LettersScene } from "@unclash/dynamics";
import {
  Color,
  DoubleSide,
  EdgesGeometry,
  Group,
  InstancedMesh,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshStandardMaterial,
  Object3D,
  type Raycaster,
} from "three";
import { COLORS, toGeometry } from "../../shell/stage.js";

const INKS = [COLORS.a, COLORS.b, "#19c98c", "#ef4d68", "#f0c83c", "#9b6fe8"].map((ink) => new Color(ink));
const FIXED_COLOR = "#7d93b5";

/** The fixed bodies as glass, and one instanced mesh for each character. */
export class Picture extends Group {
  /** The places of the letters among the scene's bodies. */
  readonly letters: number[] = [];
  readonly #batches = new Map<InstancedMesh, number[]>();
  readonly #paint = new MeshStandardMaterial({ roughness: 0.45 });
  readonly #glass = new MeshStandardMaterial({
    color: FIXED_COLOR,
    transparent: true,
    opacity: 0.09,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
  readonly #outline = new LineBasicMaterial({
    color: FIXED_COLOR,
    transparent: true,
    opacity: 0.45,
    depthWrite: false,
  });

  build({ meshes, bodies }: LettersScene): void {
    for (const child of this.children) {
      (child as Mesh).geometry.dispose();
      if (child instanceof InstancedMesh) child.dispose();
    }
    this.clear();
    this.#batches.clear();
    this.letters.length = 0;
    for (const [name, mesh] of Object.entries(meshes)) {
      const geometry = toGeometry(mesh);
      const copies = [...bodies.keys()].filter((body) => bodies[body].name === name);
      for (const { pose } of copies.map((body) => bodies[body]).filter(({ options }) => options.fixed)) {
        for (const object of [
          new Mesh(geometry, this.#glass),
          new LineSegments(new EdgesGeometry(geometry, 15), this.#outline),
        ]) {
          object.position.fromArray(pose.position);
          object.quaternion.fromArray(pose.rotation);
          this.add(object);
        }
      }
      const moving = copies.filter((body) => !bodies[body].options.fixed);
      if (moving.length === 0) continue;
      const batch = Object.assign(new InstancedMesh(geometry, this.#paint, moving.length), { frustumCulled: false });
      for (const [instance, body] of moving.entries()) batch.setColorAt(instance, INKS[(body >> 1) % INKS.length]);
      this.#batches.set(batch, moving);
      this.letters.push(...moving);
      this.add(batch);
    }
  }

  place(poses: readonly number[][]): void {
    const placed = new Object3D();
    for (const [batch, bodies] of this.#batches) {
      for (const [instance, body] of bodies.entries()) {
        placed.position.fromArray(poses[body]);
        placed.quaternion.fromArray(poses[body], 3);
        placed.updateMatrix();
        batch.setMatrixAt(instance, placed.matrix);
      }
      batch.instanceMatrix.needsUpdate = true;
      batch.boundingSphere = null;
    }
  }

  /** The body under the pointer, if it is a letter. */
  letterAt(pointer: Raycaster): number | undefined {
    const [hit] = pointer.intersectObjects<InstancedMesh>([...this.#batches.keys()], false);
    return hit && this.#batches.get(hit.object)?.[hit.instanceId ?? 0];
  }
}
