import { composePoses, rotationAbout } from "@unclash/testkit";

export const at = (x, y, z, rotation = [0, 0, 0, 1]) => ({ position: [x, y, z], rotation });

/** An open square in the plane z = 0, of `cells` by `cells` pairs of triangles. */
export function sheetMesh(side, cells = 1, height = (_x, _y) => 0) {
  const positions = [];
  const indices = [];
  for (let i = 0; i <= cells; i++) {
    for (let j = 0; j <= cells; j++) {
      const [x, y] = [side * (i / cells - 0.5), side * (j / cells - 0.5)];
      positions.push(x, y, height(x, y));
      const corner = i * (cells + 1) + j;
      const next = corner + cells + 1;
      if (i < cells && j < cells) indices.push(corner, next, next + 1, corner, next + 1, corner + 1);
    }
  }
  return { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) };
}

/** The pose at each time of a body that moves by `travel` and turns about its origin. */
export function motion(start, travel, axis = [0, 0, 1], angle = 0) {
  return (time) => ({
    ...start,
    position: start.position.map((x, k) => x + time * travel[k]),
    rotation: composePoses(at(0, 0, 0, rotationAbout(axis, angle * time)), at(0, 0, 0, start.rotation)).rotation,
  });
}
