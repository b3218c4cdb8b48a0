import type { Object3D } from "three";

/** Brings the world matrices of an object and of its ancestors up to date. */
export function updateAncestry(object: Object3D): void {
  if (object.parent) updateAncestry(object.parent);
  object.matrixWorldNeedsUpdate = true;
  object.updateWorldMatrix(false, false);
  // The other children have not been told, so the renderer must still pass the change on.
  object.matrixWorldNeedsUpdate = true;
}

/** The same for all its descendants too. */
export function updateMatrices(object: Object3D): void {
  if (object.parent) updateAncestry(object.parent);
  object.updateMatrixWorld(true);
}
