// First exits by brute force in float64, sharing nothing with the shader: no trees, no slabs and no ray casting.
// Overlap can only start or end where a corner meets a face or an edge meets an edge, so it lists those distances
// and tests the poses halfway between them. It needs directions in general position.
import { add, cross, dot, length, type Pose, poseToMatrix, scale, subtract, type Vec3 } from "@unclash/math";
import { type Mesh, transformMesh } from "@unclash/mesh";

type Triangle = Vec3[];

export interface OracleBody {
  mesh: Mesh;
  pose: Pose;
  /** An open surface. Other meshes are wound outward from their material. */
  open?: boolean;
}

function trianglesOf({ mesh, pose }: OracleBody): Triangle[] {
  const { positions, indices } = transformMesh(mesh, poseToMatrix(pose));
  const corner = (k: number) => Array.from(positions.subarray(3 * indices[k], 3 * indices[k] + 3)) as Vec3;
  return Array.from({ length: indices.length / 3 }, (_, t) => [corner(3 * t), corner(3 * t + 1), corner(3 * t + 2)]);
}

/** The weights of three vectors that add up to `target`. */
function solve(p: Vec3, q: Vec3, r: Vec3, target: Vec3): Vec3 {
  const volume = dot(p, cross(q, r));
  return scale([dot(target, cross(q, r)), dot(target, cross(r, p)), dot(target, cross(p, q))], 1 / volume);
}

/** The first and last distance at which `a`, moving along `u`, meets `b`. */
function meeting(a: Triangle, b: Triangle, u: Vec3): [number, number] {
  const times: number[] = [];
  const back = scale(u, -1);
  const edge = (triangle: Triangle, k: number) => subtract(triangle[(k + 1) % 3], triangle[k]);
  const cornerOnFace = (corner: Vec3, face: Triangle, against: Vec3) => {
    const [s, r, t] = solve(edge(face, 0), subtract(face[2], face[0]), against, subtract(corner, face[0]));
    if (s >= 0 && r >= 0 && s + r <= 1) times.push(t);
  };
  for (let i = 0; i < 3; i++) {
    cornerOnFace(a[i], b, back);
    cornerOnFace(b[i], a, u);
    for (let j = 0; j < 3; j++) {
      const [s, r, t] = solve(edge(a, i), scale(edge(b, j), -1), u, subtract(b[j], a[i]));
      if (s >= 0 && s <= 1 && r >= 0 && r <= 1) times.push(t);
    }
  }
  return [Math.min(...times), Math.max(...times)];
}

/** By the solid angle of the faces. */
function inside(point: Vec3, triangles: Triangle[]): boolean {
  let angle = 0;
  for (const triangle of triangles) {
    const [p, q, r] = triangle.map((corner) => subtract(corner, point)).map((v) => scale(v, 1 / length(v)));
    angle += 2 * Math.atan2(dot(p, cross(q, r)), 1 + dot(p, q) + dot(q, r) + dot(r, p));
  }
  return angle > 2 * Math.PI;
}

export function bruteForceExits(bodyA: OracleBody, bodyB: OracleBody, directions: Float32Array): number[] {
  const [a, b] = [trianglesOf(bodyA), trianglesOf(bodyB)];
  return Array.from({ length: directions.length / 3 }, (_, ray) => {
    const u = Array.from(directions.subarray(3 * ray, 3 * ray + 3)) as Vec3;
    const contained = (t: number) =>
      (!bodyB.open && a.some(([corner]) => inside(add(corner, scale(u, t)), b))) ||
      (!bodyA.open && b.some(([corner]) => inside(add(corner, scale(u, -t)), a)));
    const meetings = a.flatMap((p) => b.map((q) => meeting(p, q, u))).filter(([, end]) => end > 0);
    let t = 0;
    for (const [start, end] of meetings.sort((p, q) => p[0] - q[0])) {
      if (start > t + 1e-9 && !contained((t + start) / 2)) break;
      t = Math.max(t, end);
    }
    return t;
  });
}
