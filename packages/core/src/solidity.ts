import type { Shell } from "@unclash/mesh";
import type { Shape } from "./shape.js";

/** Whether all of a shape has an inside. */
export function isSolid({ shells }: Shape): boolean {
  return shells.length > 0 && shells.every((shell: Shell): boolean => shell.kind !== "surface" && shell.volume !== 0);
}
