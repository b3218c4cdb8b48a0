// A probe and a winding, ribbed tube for it to slide through, in metres.
import { type FullPose, unit, type Vec3 } from "@unclash/math";
import { checkCount, refuseOption } from "@unclash/math/internal";
import { latheMesh, type Mesh } from "@unclash/mesh";
import { toWorld } from "./frame.js";

const TUBE_LENGTH = 0.4;
const TUBE_RADIUS = 0.016;
const RIB_HEIGHT = 0.001;
const RIBS = 12;
const MAX_SEGMENTS = 1000;

/** A dumbbell along z, 30 mm long and 14 mm wide, of 46 triangles for each segment. */
export function hapticProbeMesh(segments: number = 24): Mesh {
  checkCount("segments", segments, 3, MAX_SEGMENTS);
  const profile = Array.from({ length: 25 }, (_: unknown, i: number): number[] => {
    const angle = (Math.PI * i) / 24;
    const radius = 0.0031 * Math.sin(angle) + 0.0112 * Math.sin(angle) * Math.cos(angle) ** 2;
    return [i === 24 ? 0 : 1.1 * radius, -0.015 * Math.cos(angle)];
  });
  return latheMesh(profile, segments);
}

/** The middle of the tube, from 0 at one end to 1 at the other. The rotation turns z along the tube. */
export function windingTubePose(along: number): FullPose {
  if (!Number.isFinite(along)) refuseOption("the place along the tube", "a finite number", along);
  const [wide, tall] = [4 * Math.PI, 3 * Math.PI];
  const position: Vec3 = [0.025 * Math.sin(wide * along), 0.02 * Math.cos(tall * along), TUBE_LENGTH * (along - 0.5)];
  const [x, y, z] = unit([0.025 * wide * Math.cos(wide * along), -0.02 * tall * Math.sin(tall * along), TUBE_LENGTH]);
  const size = Math.sqrt(2 + 2 * z);
  return { position, rotation: [-y / size, x / size, 0, (1 + z) / size], scale: 1 };
}

/** An open surface about 32 mm wide, which winds along z for 400 mm. It has 2 × `rings` × `segments` triangles. */
export function windingTubeMesh(rings: number = 250, segments: number = 50): Mesh {
  checkCount("rings", rings, 3, MAX_SEGMENTS);
  checkCount("segments", segments, 3, MAX_SEGMENTS);
  const positions = new Float64Array(3 * (rings + 1) * segments);
  const indices = new Uint32Array(6 * rings * segments);
  for (let ring = 0; ring <= rings; ring++) {
    const middle = windingTubePose(ring / rings);
    const radius = TUBE_RADIUS + RIB_HEIGHT * Math.cos((2 * Math.PI * RIBS * ring) / rings);
    for (let k = 0; k < segments; k++) {
      const angle = (2 * Math.PI * k) / segments;
      const [here, next] = [ring * segments + k, ring * segments + ((k + 1) % segments)];
      positions.set(toWorld(middle, [radius * Math.cos(angle), radius * Math.sin(angle), 0]), 3 * here);
      if (ring < rings) indices.set([here, here + segments, next, next, here + segments, next + segments], 6 * here);
    }
  }
  return { positions, indices };
}
