import { cross, dot, length, subtract, type Vec3 } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";
import { convexHull } from "@unclash/mesh";
import { formOf } from "./form.js";
import type { Volume } from "./volume.js";

/** The space that a volume encloses, and its surface area. */
export function measureVolume(volume: Volume): { volume: number; area: number } {
  const { solid, half, corners } = formOf(volume);
  const [x, y, z] = half;
  if (solid === "sphere") return { volume: (4 / 3) * Math.PI * x ** 3, area: 4 * Math.PI * x * x };
  if (solid === "cylinder") return { volume: 2 * Math.PI * x * x * z, area: 2 * Math.PI * x * (x + 2 * z) };
  if (solid === "box") return { volume: 8 * x * y * z, area: 8 * (x * y + y * z + z * x) };
  const { positions, indices } = convexHull(corners);
  const total = { volume: 0, area: 0 };
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((k: number): Vec3 => pointAt(positions, indices[at + k]));
    const normal = cross(subtract(b, a), subtract(c, a));
    total.volume += dot(normal, a) / 6;
    total.area += length(normal) / 2;
  }
  // Rounding may leave a flat one a little below nothing.
  return { volume: Math.max(0, total.volume), area: total.area };
}
