import { cross, dot, length, subtract, type Vec3 } from "@unclash/math";
import { checkedCopy } from "./check.js";
import { linkEdges, triangleOf } from "./edges.js";
import type { MeshInput, PreparedMesh, Shell } from "./types.js";
import { weldEqual } from "./weld.js";

/** Checks and welds a mesh, and finds its shells and their insides. */
export function prepareMesh(input: MeshInput): PreparedMesh {
  const { positions, indices } = weldEqual(checkedCopy(input));
  const count = indices.length / 3;
  const ring = linkEdges(indices, positions.length / 3);
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < positions.length; i++) {
    min[i % 3] = Math.min(min[i % 3], positions[i]);
    max[i % 3] = Math.max(max[i % 3], positions[i]);
  }
  const sides = new Int8Array(count);
  const openEdges = new Uint8Array(count);
  const shellOf = new Uint32Array(count).fill(count);
  const shells: Shell[] = [];
  const corner = (i: number): Vec3 => subtract(positions.subarray(3 * indices[i], 3 * indices[i] + 3), min);
  for (let seed = 0; seed < count; seed++) {
    if (shellOf[seed] < count) continue;
    const members = [seed];
    shellOf[seed] = shells.length;
    sides[seed] = 1;
    let [area, volume, openEdgeCount] = [0, 0, 0];
    for (const t of members) {
      const [a, b, c] = [corner(3 * t), corner(3 * t + 1), corner(3 * t + 2)];
      const normal = cross(subtract(b, a), subtract(c, a));
      area += length(normal) / 2;
      volume += (sides[t] * dot(a, normal)) / 6;
      for (let use = 3 * t; use < 3 * t + 3; use++) {
        if (ring[use] === use) {
          openEdges[t] |= 1 << (use % 3);
          openEdgeCount++;
        }
        const other = triangleOf(ring[use]);
        if (ring[use] < 0 || shellOf[other] < count) continue;
        shellOf[other] = shells.length;
        sides[other] = indices[use] === indices[ring[use]] ? -sides[t] : sides[t];
        members.push(other);
      }
    }
    if (openEdgeCount > 0) volume = 0;
    for (const t of members) sides[t] *= Math.sign(volume);
    const kind = volume === 0 ? "surface" : "solid";
    shells.push({ kind, triangleCount: members.length, openEdgeCount, area, volume: Math.abs(volume) });
  }
  return { positions, indices, sides, openEdges, shellOf, shells, min, max };
}
