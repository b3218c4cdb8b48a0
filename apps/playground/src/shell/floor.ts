import { BufferGeometry, Float32BufferAttribute, LineBasicMaterial, LineSegments } from "three";

const CELLS = 16;

/** A grid on z = 0 that fades out at a radius of 1. Scale it to suit. */
export function createFloor(): LineSegments {
  const positions: number[] = [];
  const colors: number[] = [];
  const visit = (x: number, y: number): void => {
    positions.push(x / CELLS, y / CELLS, 0);
    colors.push(0.25, 0.3, 0.38, 0.4 * Math.max(0, 1 - Math.hypot(x, y) / CELLS) ** 1.3);
  };
  for (let line = -CELLS; line <= CELLS; line++) {
    for (let step = -CELLS; step < CELLS; step++) {
      for (const along of [step, step + 1]) visit(line, along);
      for (const along of [step, step + 1]) visit(along, line);
    }
  }
  const geometry = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("color", new Float32BufferAttribute(colors, 4));
  const floor = new LineSegments(
    geometry,
    new LineBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }),
  );
  floor.renderOrder = -1;
  return floor;
}
