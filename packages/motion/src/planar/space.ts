import { describeValue, refuseArgument } from "@unclash/math/internal";
import { checkCell, checkPolygons, refuseField } from "./check.js";
import { edgesCross, type NearEdges, nearEdges } from "./clearance.js";
import { edgesOf } from "./edges.js";
import { isBlocked } from "./overlap.js";
import { type Piece, piecesOf } from "./pieces.js";
import { type Extent, encloses, extentOf, furthestOf, type Region } from "./rings.js";
import { Span } from "./span.js";
import type { CentredPlanarCell, Configuration, Loose, PlanarBodies, PlanarCell } from "./types.js";

/** "blocked": the robot overlaps an obstacle all through the cell. "free": it touches none. "mixed": neither is shown. */
export type CellClass = "blocked" | "free" | "mixed";

const MIN_RADIUS = 1e-50;

function holds(region: Region, { minX, minY, maxX, maxY }: Extent, x: number, y: number): boolean {
  return x > minX && x < maxX && y > minY && y < maxY && encloses(region, x, y);
}

/** A robot among obstacles, ready for queries on cells of configurations. Make one with `createPlanarSpace`. */
export interface PlanarSpace {
  /** How far the robot reaches from its origin. */
  readonly radius: number;
}

export class Space implements PlanarSpace {
  readonly radius: number;
  /** More than any rounding. Gaps and overlaps must exceed it to count. */
  readonly slack: number;
  readonly edges: NearEdges;
  readonly #robot: readonly Region[];
  readonly #obstacles: readonly Region[];
  readonly #robotExtents: readonly Extent[];
  readonly #obstacleExtents: readonly Extent[];
  #pieces: readonly [robot: Piece[], obstacles: Piece[]] | undefined;

  constructor(bodies: PlanarBodies) {
    this.#robot = checkPolygons("robot", bodies?.robot);
    this.#obstacles = checkPolygons("obstacles", bodies.obstacles);
    this.#robotExtents = this.#robot.map((region: Region): Extent => extentOf(region[0]));
    this.#obstacleExtents = this.#obstacles.map((region: Region): Extent => extentOf(region[0]));
    this.edges = { robot: this.#robot.flatMap(edgesOf), obstacles: this.#obstacles.flatMap(edgesOf) };
    this.radius = furthestOf(this.edges.robot);
    if (this.radius < MIN_RADIUS) refuseField("robot", `must reach at least ${MIN_RADIUS} from its origin`);
    this.slack = 1e-11 * this.radius + 1e-13 * furthestOf(this.edges.obstacles);
  }

  /** `slack`, and the rounding of a cell that is far larger than the scene. */
  slackIn(span: Span): number {
    return this.slack + 1e-14 * span.shift;
  }

  /** Whether one body holds a part of the other at the cell's centre. That decides it where no edges meet. */
  isNested(span: Span): boolean {
    for (const [j, obstacle] of this.#obstacles.entries()) {
      const extent = this.#obstacleExtents[j];
      const gap = Math.max(extent.minX - span.x, span.x - extent.maxX, extent.minY - span.y, span.y - extent.maxY);
      if (gap > this.radius) continue;
      const armX = obstacle[0][0][0] - span.x;
      const armY = obstacle[0][0][1] - span.y;
      for (const [i, part] of this.#robot.entries()) {
        const [x, y] = part[0][0];
        if (holds(obstacle, extent, span.x + span.turnX(x, y), span.y + span.turnY(x, y))) return true;
        const [backX, backY] = [span.cos * armX + span.sin * armY, span.cos * armY - span.sin * armX];
        if (holds(part, this.#robotExtents[i], backX, backY)) return true;
      }
    }
    return false;
  }

  /** The C-obstacle query. */
  isBlocked(span: Span): boolean {
    const cut = (region: Region): Piece[] => piecesOf(region, this.slack / 32);
    this.#pieces ??= [this.#robot.flatMap(cut), this.#obstacles.flatMap(cut)];
    return isBlocked(this.#pieces[0], this.radius, this.#pieces[1], span, this.slackIn(span));
  }

  /** For one configuration. "mixed" is a contact, to within rounding. */
  classifyAt(at: Configuration, among: NearEdges = this.edges): CellClass {
    const span = new Span(at, at);
    const near = nearEdges(among, span, this.slack);
    if (near.robot.length === 0) return this.isNested(span) ? "blocked" : "free";
    return edgesCross(near, span, this.slack) ? "blocked" : "mixed";
  }
}

/** Checks the polygons of a scene, or of any `{ robot, obstacles }`, and prepares them. The input is not kept. */
export function createPlanarSpace(bodies: Loose<PlanarBodies>): PlanarSpace {
  return new Space(bodies as PlanarBodies);
}

/** Whether a whole cell of configurations is in collision, or free. Both answers are proofs; "mixed" promises nothing. */
export function classifyPlanarCell(space: PlanarSpace, cell: Loose<PlanarCell | CentredPlanarCell>): CellClass {
  if (!(space instanceof Space)) {
    refuseArgument(`expected a space from createPlanarSpace, not ${describeValue(space)}`);
  }
  const { min, max } = checkCell(cell as PlanarCell | CentredPlanarCell);
  const span = new Span(min, max);
  if (nearEdges(space.edges, span, space.slackIn(span)).robot.length === 0)
    return space.isNested(span) ? "blocked" : "free";
  return space.isBlocked(span) ? "blocked" : "mixed";
}
