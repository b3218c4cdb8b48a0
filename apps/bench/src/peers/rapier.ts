// Rapier's Shape.intersectsShape and Shape.contactShape rebuild both shapes on every call, so this keeps the raw shape
// and poses, and makes the same underlying calls.
import { IDENTITY } from "@unclash/math";
import type { Library } from "./library.js";

/** At unit size Rapier reports crossings between meshes that are apart, so all that it sees is this much larger. */
const SCALE = 100;

/** It is loaded on demand, so that the other benchmarks do not wait for it. */
export async function loadRapier(): Promise<Library> {
  const rapier = await import("@dimforge/rapier3d-simd-compat");
  await rapier.init();
  const rawPose = ({ position: [x, y, z], rotation: q }: typeof IDENTITY) =>
    [
      rapier.VectorOps.intoRaw({ x: SCALE * x, y: SCALE * y, z: SCALE * z }),
      rapier.RotationOps.intoRaw({ x: q[0], y: q[1], z: q[2], w: q[3] }),
    ] as const;
  const [origin, unturned] = rawPose(IDENTITY);

  return {
    name: "Rapier",
    builder(mesh) {
      const positions = Float32Array.from(mesh.positions, (coordinate) => SCALE * coordinate);
      return () => {
        const shape = new rapier.TriMesh(positions, mesh.indices).intoRaw();
        return {
          queries: {
            intersects(pose) {
              const [position, rotation] = rawPose(pose);
              return () => Number(shape.intersectsShape(position, rotation, shape, origin, unturned));
            },
            distance(pose) {
              const [position, rotation] = rawPose(pose);
              // contactShape visits every pair of triangles within its reach, so the reach grows in steps.
              return () => {
                for (let reach = 0.002 * SCALE; reach < SCALE; reach *= 1.15) {
                  const raw = shape.contactShape(position, rotation, shape, origin, unturned, reach);
                  const contact = raw && rapier.ShapeContact.fromBuffer(raw);
                  if (contact && contact.distance <= reach) return Math.max(0, contact.distance / SCALE);
                }
                return Number.NaN;
              };
            },
          },
          dispose: () => shape.free(),
        };
      };
    },
  };
}
