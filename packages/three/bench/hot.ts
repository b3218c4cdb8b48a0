import { distance, HierarchyHelper, intersects, penetration } from "@unclash/three";
import { bench, do_not_optimize, run } from "mitata";
import { BoxGeometry, InstancedMesh, Matrix4, Mesh, TorusKnotGeometry } from "three";

const knot = new Mesh(new TorusKnotGeometry(1, 0.3, 128, 16));
const other = knot.clone().translateX(0.5).translateY(1).rotateX(1);
const stretched = other.clone();
const floor = new InstancedMesh(new BoxGeometry(), undefined, 10_000);
for (let at = 0; at < floor.count; at++) {
  floor.setMatrixAt(at, new Matrix4().setPosition((at % 100) - 50, -2, Math.floor(at / 100) - 50));
}

bench("intersects, two meshes", () => do_not_optimize(intersects(knot, other)));
bench("intersects, a new stretch each time", () => {
  stretched.scale.x += 1e-6;
  do_not_optimize(intersects(knot, stretched));
});
bench("distance, 10,000 instances", () => do_not_optimize(distance(other, floor)));
bench("penetration, 10,000 instances", () => do_not_optimize(penetration(knot, floor)));
bench("HierarchyHelper, level 4", () => do_not_optimize(new HierarchyHelper(knot, 4)));

await run({ throw: true });
