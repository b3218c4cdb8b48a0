import { distanceBetween, inner, minus, norm, outer, type Point, times } from "./vectors.js";

export interface Face {
  /** A unit vector that points outward. */
  normal: Point;
  height: number;
}

interface Chord {
  piece: Point[];
  from: Point;
  direction: Point;
}

const TOLERANCE = 1e-11;

function chordsOf(piece: Point[]): Chord[] {
  return piece.flatMap((from: Point, index: number): Chord[] =>
    piece.slice(0, index).map((to: Point): Chord => ({ piece, from, direction: minus(to, from) })),
  );
}

function reachOf(piece: Point[], normal: Point): number {
  let reach = -Infinity;
  for (const point of piece) reach = Math.max(reach, inner(point, normal));
  return reach;
}

/** The faces of the sum of two hulls. Each is spanned by two chords that are outermost along its normal. */
export function minkowskiFaces(a: Point[], b: Point[]): Face[] {
  const chords = [...chordsOf(a), ...chordsOf(b)];
  const faces: Face[] = [];
  for (const first of chords) {
    for (const second of chords) {
      const across = outer(first.direction, second.direction);
      if (norm(across) <= TOLERANCE * norm(first.direction) * norm(second.direction)) continue;
      const normal = times(across, 1 / norm(across));
      const outermost = ({ piece, from, direction }: Chord): boolean =>
        inner(from, normal) >= reachOf(piece, normal) - TOLERANCE * (norm(from) + norm(direction));
      if (!outermost(first) || !outermost(second)) continue;
      if (faces.some((face: Face): boolean => distanceBetween(face.normal, normal) < TOLERANCE)) continue;
      faces.push({ normal, height: reachOf(a, normal) + reachOf(b, normal) });
    }
  }
  return faces;
}
