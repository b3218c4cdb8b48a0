import earcut from "earcut";

/**
 * Replaces the `count` corners at `indices[start]` by `count - 2` triangles that cover the polygon and keep its
 * winding. Every edge of the polygon is an edge of a triangle, so a closed mesh stays closed.
 */
export function triangulate(positions: Float64Array, indices: Uint32Array, start: number, count: number): void {
  if (count === 4) splitQuad(positions, indices, start);
  else splitPolygon(positions, indices, start, count);
}

/** Cuts from the first corner, as viewers do, unless that diagonal runs outside the quad. */
function splitQuad(positions: Float64Array, indices: Uint32Array, start: number): void {
  const a = indices[start];
  const b = indices[start + 1];
  const c = indices[start + 2];
  const d = indices[start + 3];
  const agreement = normalAgreement(positions, a, b, c, d);
  if (agreement > 0 || agreement >= normalAgreement(positions, b, c, d, a)) {
    indices[start + 3] = a;
    indices[start + 4] = c;
  } else {
    indices[start + 2] = d;
    indices[start + 3] = b;
    indices[start + 4] = c;
  }
  indices[start + 5] = d;
}

/** The dot product of the normals of triangles abc and acd: negative when one folds back over the other. */
function normalAgreement(positions: Float64Array, a: number, b: number, c: number, d: number): number {
  let bc = 0;
  let cd = 0;
  let bd = 0;
  let cc = 0;
  for (let axis = 0; axis < 3; axis++) {
    const origin = positions[3 * a + axis];
    const toB = positions[3 * b + axis] - origin;
    const toC = positions[3 * c + axis] - origin;
    const toD = positions[3 * d + axis] - origin;
    bc += toB * toC;
    cd += toC * toD;
    bd += toB * toD;
    cc += toC * toC;
  }
  return bc * cd - bd * cc;
}

/** Takes a triangle, as three of a polygon's corners in the polygon's own order. */
type Clip = (previous: number, tip: number, next: number) => void;

function splitPolygon(positions: Float64Array, indices: Uint32Array, start: number, count: number): void {
  const corners = indices.slice(start, start + count);
  const flat = flatten(positions, corners);
  let out = start;
  const clip: Clip = (previous, tip, next) => {
    indices[out++] = corners[previous];
    indices[out++] = corners[tip];
    indices[out++] = corners[next];
  };
  clipEars(flat, clipStraightCorners(flat, clip), clip);
}

/**
 * Earcut drops corners that lie in line with their neighbours, which would open cracks between faces. So they become
 * triangles without area first. Returns the corners that are left.
 */
function clipStraightCorners(flat: number[], clip: Clip): number[] {
  const ring: number[] = [];
  const clipLast = (next: number): boolean => {
    const last = ring.length - 1;
    if (!inLine(flat, ring[last - 1], ring[last], next)) return false;
    clip(ring[last - 1], ring[last], next);
    ring.pop();
    return true;
  };
  for (let next = 0; 2 * next < flat.length; next++) {
    while (ring.length > 1 && clipLast(next));
    ring.push(next);
  }
  // The two corners where the ring closes have not been looked at yet.
  while (ring.length > 2) {
    if (clipLast(ring[0])) continue;
    if (!inLine(flat, ring[ring.length - 1], ring[0], ring[1])) break;
    clip(ring[ring.length - 1], ring[0], ring[1]);
    ring.shift();
  }
  return ring;
}

/**
 * Earcut may still drop corners that come into line as it works, and gives up on a ring that crosses itself. So only
 * its diagonals are used. One sweep round the ring clips every corner but two: each when a diagonal closes it off, or
 * sooner if no diagonal needs it and clipping it takes no area.
 */
function clipEars(flat: number[], ring: number[], clip: Clip): void {
  const lowestNeighbour = ring.map((_, place) => place);
  const highestNeighbour = lowestNeighbour.slice();
  const ears = earcut(ring.flatMap((corner) => [flat[2 * corner], flat[2 * corner + 1]]));
  for (let i = 0; i < ears.length; i += 3) {
    const lowest = Math.min(ears[i], ears[i + 1], ears[i + 2]);
    const highest = Math.max(ears[i], ears[i + 1], ears[i + 2]);
    for (let k = i; k < i + 3; k++) {
      lowestNeighbour[ears[k]] = Math.min(lowestNeighbour[ears[k]], lowest);
      highestNeighbour[ears[k]] = Math.max(highestNeighbour[ears[k]], highest);
    }
  }
  lowestNeighbour[ring.length - 1] = 0;

  const waiting = [0, 1];
  for (let next = 2; next < ring.length; next++) {
    while (waiting.length > 1) {
      const tip = waiting[waiting.length - 1];
      const previous = waiting[waiting.length - 2];
      const isClosedOff = tip > lowestNeighbour[next];
      if (!isClosedOff && !(highestNeighbour[tip] < next && inLine(flat, ring[previous], ring[tip], ring[next]))) break;
      clip(ring[previous], ring[tip], ring[next]);
      waiting.pop();
    }
    waiting.push(next);
  }
}

/** The corners in 2D, relative to the first, without the axis that is nearest to the polygon's normal. */
function flatten(positions: Float64Array, corners: Uint32Array): number[] {
  const offset = (corner: number, axis: number): number =>
    positions[3 * corners[corner] + (axis % 3)] - positions[3 * corners[0] + (axis % 3)];
  const areas = [0, 1, 2].map((axis) => {
    let area = 0;
    for (let i = 2; i < corners.length; i++) {
      area += offset(i - 1, axis + 1) * offset(i, axis + 2) - offset(i - 1, axis + 2) * offset(i, axis + 1);
    }
    return Math.abs(area);
  });
  const dropped = Math.max(0, areas.indexOf(Math.max(...areas)));
  const flat: number[] = [];
  for (let i = 0; i < corners.length; i++) flat.push(offset(i, dropped + 1), offset(i, dropped + 2));
  return flat;
}

function inLine(flat: number[], a: number, b: number, c: number): boolean {
  return (
    (flat[2 * b] - flat[2 * a]) * (flat[2 * c + 1] - flat[2 * b + 1]) ===
    (flat[2 * b + 1] - flat[2 * a + 1]) * (flat[2 * c] - flat[2 * b])
  );
}
