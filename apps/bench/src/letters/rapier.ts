// The scene in Rapier, as its manual advises: moving bodies are compounds of convex parts, and fixed ones are meshes.
// The parts are exact, so its letters keep their holes too.
import type { LettersScene } from "@unclash/dynamics";
import type { Vec3 } from "@unclash/math";
import type { Mesh } from "@unclash/mesh";
import { type Engine, FRAME } from "./engine.js";

/** Two polygons as one, if they share an edge. */
function joined(first: number[], second: number[]): number[] | undefined {
  const from = (polygon: number[], start: number): number[] => [...polygon.slice(start), ...polygon.slice(0, start)];
  for (const [at, corner] of first.entries()) {
    const other = second.indexOf(corner);
    if (other < 0 || second.at(other - 1) !== first[(at + 1) % first.length]) continue;
    return [...from(first, at + 1), ...from(second, other).slice(1, -1)];
  }
  return undefined;
}

/** The points of convex prisms that make up a glyph: the triangles of its front, joined while they stay convex. */
function prismsOf({ positions, indices }: Mesh): Float32Array[] {
  const offset = (to: number, from: number, axis: number): number =>
    positions[3 * to + axis] - positions[3 * from + axis];
  const isConvex = (polygon: number[]): boolean =>
    polygon.every((corner, at) => {
      const [next, last] = [1, 2].map((step) => polygon[(at + step) % polygon.length]);
      return offset(next, corner, 0) * offset(last, next, 1) - offset(next, corner, 1) * offset(last, next, 0) > -1e-9;
    });
  const polygons: number[][] = [];
  for (let at = 0; at < indices.length; at += 3) {
    let polygon = [...indices.subarray(at, at + 3)];
    if (polygon.some((corner) => positions[3 * corner + 2] < 0)) continue;
    for (let other = polygons.length - 1; other >= 0; other--) {
      const both = joined(polygon, polygons[other]);
      if (!both || !isConvex(both)) continue;
      polygon = both;
      polygons.splice(other, 1);
    }
    polygons.push(polygon);
  }
  return polygons.map((polygon) =>
    Float32Array.from(
      polygon.flatMap((corner) => {
        const [x, y, z] = positions.subarray(3 * corner, 3 * corner + 3);
        return [x, y, z, x, y, -z];
      }),
    ),
  );
}

export async function rapierEngine({ meshes, bodies }: LettersScene): Promise<Engine> {
  const rapier = await import("@dimforge/rapier3d-simd-compat");
  await rapier.init();
  const { ColliderDesc, CoefficientCombineRule, RigidBodyDesc } = rapier;
  const world = new rapier.World({ x: 0, y: 0, z: -9.81 });
  world.timestep = FRAME;
  const handles = bodies.map(({ name, pose, options }) => {
    const [x, y, z, w] = pose.rotation;
    const kind = options.fixed ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic().setCcdEnabled(true);
    const body = world.createRigidBody(kind.setTranslation(...pose.position).setRotation({ x, y, z, w }));
    const mesh = meshes[name];
    const parts = options.fixed
      ? [ColliderDesc.trimesh(Float32Array.from(mesh.positions), mesh.indices, rapier.TriMeshFlags.FIX_INTERNAL_EDGES)]
      : prismsOf(mesh).map((points) => ColliderDesc.convexHull(points));
    for (const part of parts) {
      if (!part) throw new Error(`Rapier found no hull for a part of ${name}`);
      // A product of square roots is our geometric mean.
      part.setFriction(Math.sqrt(options.friction ?? 0.5)).setFrictionCombineRule(CoefficientCombineRule.Multiply);
      part.setRestitution(options.restitution ?? 0).setRestitutionCombineRule(CoefficientCombineRule.Max);
      world.createCollider(part.setDensity(options.density ?? 1), body);
    }
    return body;
  });
  const listed = ({ x, y, z }: { x: number; y: number; z: number }): Vec3 => [x, y, z];
  return {
    name: "Rapier",
    frame: () => world.step(),
    stateOf(index) {
      const body = handles[index];
      const rotation = body.rotation();
      return {
        position: listed(body.translation()),
        rotation: [...listed(rotation), rotation.w],
        velocity: listed(body.linvel()),
        angularVelocity: listed(body.angvel()),
      };
    },
  };
}
