import type { RigidPose } from "../poses.js";
import type { Asker, Library } from "./library.js";

/** It is loaded on demand, so that the other benchmarks do not wait for it. */
export async function loadThree(): Promise<Library> {
  const { BufferAttribute, BufferGeometry, Matrix4, Quaternion, Vector3 } = await import("three");
  const { MeshBVH, SAH } = await import("three-mesh-bvh");
  type Matrix = InstanceType<typeof Matrix4>;
  type Triangle = import("three-mesh-bvh").ExtendedTriangle;

  const withMatrix =
    (ask: (matrix: Matrix) => number): Asker =>
    ({ position, rotation }: RigidPose) => {
      const matrix = new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(1, 1, 1));
      return () => ask(matrix);
    };

  return {
    name: "three-mesh-bvh",
    builder(mesh) {
      const positions = Float32Array.from(mesh.positions);
      return () => {
        const geometry = new BufferGeometry();
        geometry.setAttribute("position", new BufferAttribute(positions, 3));
        // The build reorders the indices.
        geometry.setIndex(new BufferAttribute(mesh.indices.slice(), 1));
        const tree = new MeshBVH(geometry, { strategy: SAH, targetLeafSize: 8 });
        geometry.boundsTree = tree;

        // bvhcast is faster than the ready-made intersectsGeometry.
        const firstHit = { intersectsTriangles: (s: Triangle, t: Triangle): boolean => s.intersectsTriangle(t) };
        const countPairs = (matrix: Matrix): number => {
          const pairs: number[] = [];
          tree.bvhcast(tree, matrix, {
            intersectsTriangles(s: Triangle, t: Triangle, first: number, second: number): boolean {
              if (s.intersectsTriangle(t)) pairs.push(first, second);
              return false;
            },
          });
          return pairs.length / 2;
        };
        return {
          queries: {
            intersects: withMatrix((matrix) => Number(tree.bvhcast(tree, matrix, firstHit))),
            pairs: withMatrix(countPairs),
            distance: withMatrix((matrix) => tree.closestPointToGeometry(geometry, matrix)?.distance ?? Number.NaN),
          },
          dispose: () => geometry.dispose(),
        };
      };
    },
  };
}
