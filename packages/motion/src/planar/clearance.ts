// The free twin of the C-obstacle query: which edges could meet within a cell. Two edges cannot if, along some
// direction, their distance at the centre exceeds the most that their ends move along it.
import type { Edge } from "./edges.js";
import type { Span } from "./span.js";

/** Edges of the robot and of the obstacles. A part of a cell need only look at those of the whole. */
export interface NearEdges {
  readonly robot: readonly Edge[];
  readonly obstacles: readonly Edge[];
}

/** Whether two heights, each give or take its play, are on one side of 0. */
function onOneSide(first: number, firstPlay: number, second: number, secondPlay: number): boolean {
  return (first > firstPlay && second > secondPlay) || (first < -firstPlay && second < -secondPlay);
}

/** One of the robot's edges at a cell's centre, counted from the robot's origin. */
class PlacedEdge {
  x: number = 0;
  y: number = 0;
  toX: number = 0;
  toY: number = 0;
  normalX: number = 0;
  normalY: number = 0;

  place(edge: Edge, span: Span): void {
    this.x = span.turnX(edge.x, edge.y);
    this.y = span.turnY(edge.x, edge.y);
    this.toX = span.turnX(edge.toX, edge.toY);
    this.toY = span.turnY(edge.toX, edge.toY);
    this.normalX = span.turnX(edge.normalX, edge.normalY);
    this.normalY = span.turnY(edge.normalX, edge.normalY);
  }

  /** How far it gets along a fixed unit vector, anywhere in the cell. */
  reach(span: Span, alongX: number, alongY: number): number {
    return Math.max(
      alongX * this.x + alongY * this.y + span.moveAlong(alongX, alongY, this.x, this.y),
      alongX * this.toX + alongY * this.toY + span.moveAlong(alongX, alongY, this.toX, this.toY),
    );
  }

  /** Whether either edge's line parts them by more than `gap`, all through the cell. A negative gap asks for less. */
  isPartedFrom(other: Edge, span: Span, gap: number): boolean {
    const { normalX, normalY } = other;
    const x = other.x - span.x;
    const y = other.y - span.y;
    const level = normalX * x + normalY * y;
    const start = normalX * this.x + normalY * this.y - level;
    const end = normalX * this.toX + normalY * this.toY - level;
    const startPlay = gap + span.moveAlong(normalX, normalY, this.x, this.y);
    if (onOneSide(start, startPlay, end, gap + span.moveAlong(normalX, normalY, this.toX, this.toY))) return true;
    const toX = other.toX - span.x;
    const toY = other.toY - span.y;
    return onOneSide(
      this.normalX * (x - this.x) + this.normalY * (y - this.y),
      gap + span.moveAlongTurning(this.normalX, this.normalY, x, y),
      this.normalX * (toX - this.x) + this.normalY * (toY - this.y),
      gap + span.moveAlongTurning(this.normalX, this.normalY, toX, toY),
    );
  }
}

const placed = /* @__PURE__ */ new PlacedEdge();

/** Those of `among` that may come within `gap` of an edge of the other side, anywhere in the cell. */
export function nearEdges(among: NearEdges, span: Span, gap: number): NearEdges {
  const { obstacles } = among;
  const robot: Edge[] = [];
  const isNear: boolean[] = new Array(obstacles.length).fill(false);
  for (const edge of among.robot) {
    placed.place(edge, span);
    const right = span.x + placed.reach(span, 1, 0) + gap;
    const left = span.x - placed.reach(span, -1, 0) - gap;
    const top = span.y + placed.reach(span, 0, 1) + gap;
    const bottom = span.y - placed.reach(span, 0, -1) - gap;
    let meets = false;
    for (let j = 0; j < obstacles.length; j++) {
      if (meets && isNear[j]) continue;
      const other = obstacles[j];
      if ((other.x > right && other.toX > right) || (other.x < left && other.toX < left)) continue;
      if ((other.y > top && other.toY > top) || (other.y < bottom && other.toY < bottom)) continue;
      if (placed.isPartedFrom(other, span, gap)) continue;
      meets = true;
      isNear[j] = true;
    }
    if (meets) robot.push(edge);
  }
  return { robot, obstacles: obstacles.filter((_: Edge, j: number): boolean => isNear[j]) };
}

/** Whether two edges cross by more than `slack` in a cell that is a single configuration. */
export function edgesCross({ robot, obstacles }: NearEdges, at: Span, slack: number): boolean {
  return robot.some((edge: Edge): boolean => {
    placed.place(edge, at);
    return obstacles.some((other: Edge): boolean => !placed.isPartedFrom(other, at, -slack));
  });
}
