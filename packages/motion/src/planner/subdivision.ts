// The configurations within the bounds, cut into boxes as finely as the search asks.
import { type NearEdges, nearEdges } from "../planar/clearance.js";
import type { Space } from "../planar/space.js";
import { Span } from "../planar/span.js";
import type { Configuration, PlanarCell, PlanarScene } from "../planar/types.js";
import { areAdjacent, Cell, mapShares, type Shares } from "./cell.js";
import { contactSurfaces, findGuard } from "./star.js";

export const TURN: number = 2 * Math.PI;
/** Below this share of its axis, a cell's corners would no longer be exact. */
const NARROWEST = 2 ** -44;
/** A mixed cell whose centre collides is the less likely to let a path through. */
const TOLL_IF_CENTRE_COLLIDES = 3;

export interface Rules {
  readonly starShaped: boolean;
  readonly obstacleQuery: boolean;
  readonly resolution: number;
}

export class Subdivision {
  /** The cells that are neither blocked nor split, once `tidy` has run. */
  open: Cell[] = [];
  /** How many cells were classified, split ones included. */
  examined: number = 0;
  blocked: number = 0;
  readonly #space: Space;
  readonly #rules: Rules;
  readonly #bounds: PlanarScene["bounds"];
  /** How far a point of the robot moves along the whole of each axis. */
  readonly lengths: Shares;

  constructor(space: Space, bounds: PlanarScene["bounds"], rules: Rules) {
    this.#space = space;
    this.#rules = rules;
    this.#bounds = bounds;
    this.lengths = [bounds.max[0] - bounds.min[0], bounds.max[1] - bounds.min[1], TURN * space.radius];
    const quarters = [0, 1, 2, 3].map(
      (i: number): Cell => this.#create([0, 0, i / 4], [1, 1, (i + 1) / 4], space.edges),
    );
    for (const [i, quarter] of quarters.entries()) link(quarter, quarters[(i + 1) % 4]);
    this.tidy();
  }

  configurationAt([x, y, angle]: Shares): Configuration {
    const { min, max } = this.#bounds;
    const along = (k: number, share: number): number =>
      share === 1 ? max[k] : Math.min(max[k], min[k] + share * this.lengths[k]);
    return [along(0, x), along(1, y), (angle - 0.5) * TURN];
  }

  sharesOf([x, y, angle]: Configuration): Shares {
    const { min } = this.#bounds;
    const turns = angle / TURN + 0.5;
    return [(x - min[0]) / this.lengths[0], (y - min[1]) / this.lengths[1], turns - Math.floor(turns)];
  }

  boxOf(cell: Cell): PlanarCell {
    return { min: this.configurationAt(cell.low), max: this.configurationAt(cell.high) };
  }

  #side(cell: Cell, axis: number): number {
    return (cell.high[axis] - cell.low[axis]) * this.lengths[axis];
  }

  #longestAxis(cell: Cell): number {
    const [x, y, angle] = [this.#side(cell, 0), this.#side(cell, 1), this.#side(cell, 2)];
    return angle > Math.max(x, y) ? 2 : Number(y > x);
  }

  #create(low: Shares, high: Shares, among: NearEdges): Cell {
    const cell = new Cell(low, high);
    const axis = this.#longestAxis(cell);
    cell.isSmallest = this.#side(cell, axis) <= this.#rules.resolution || high[axis] - low[axis] <= NARROWEST;
    this.#classify(cell, among);
    this.examined++;
    if (cell.kind === "blocked") this.blocked++;
    else this.open.push(cell);
    return cell;
  }

  #classify(cell: Cell, among: NearEdges): void {
    const space = this.#space;
    const span = new Span(this.configurationAt(cell.low), this.configurationAt(cell.high));
    const slack = space.slackIn(span);
    const near = nearEdges(among, span, slack);
    if (near.robot.length === 0) {
      cell.kind = space.isNested(span) ? "blocked" : "free";
      return;
    }
    const centre = space.classifyAt(this.configurationAt(cell.hub()), near);
    if (centre !== "free" && this.#rules.obstacleQuery && space.isBlocked(span)) {
      cell.kind = "blocked";
      return;
    }
    if (centre !== "free") cell.toll = TOLL_IF_CENTRE_COLLIDES;
    const surfaces = this.#rules.starShaped ? contactSurfaces(near, span, slack) : undefined;
    const local = surfaces && findGuard(surfaces);
    if (local) {
      const guard = cell.fromLocal(local);
      const atGuard = centre === "free" ? centre : space.classifyAt(this.configurationAt(guard), near);
      cell.kind = atGuard === "free" ? "starred" : atGuard;
      if (cell.kind === "starred") [cell.guard, cell.surfaces] = [guard, surfaces];
    }
    if (cell.kind !== "blocked") cell.near = near;
  }

  /** Halves a mixed or starred cell, and then its mixed parts, until their longest side is about half of its own. */
  refine(cell: Cell, goal: number = 0.6 * this.#side(cell, this.#longestAxis(cell))): void {
    const axis = this.#longestAxis(cell);
    if (cell.isSplit || cell.isSmallest || !cell.near || this.#side(cell, axis) <= goal) return;
    const middle = (cell.low[axis] + cell.high[axis]) / 2;
    const atMiddle = (corner: Shares): Shares => mapShares((k: number): number => (k === axis ? middle : corner[k]));
    const halves = [
      this.#create(cell.low, atMiddle(cell.high), cell.near),
      this.#create(atMiddle(cell.low), cell.high, cell.near),
    ];
    link(halves[0], halves[1]);
    for (const neighbour of cell.neighbours) {
      unlist(neighbour, cell);
      for (const half of halves) if (areAdjacent(half, neighbour)) link(half, neighbour);
    }
    cell.isSplit = true;
    cell.neighbours = [];
    cell.near = cell.connectors = undefined;
    for (const half of halves) if (half.kind === "mixed") this.refine(half, goal);
  }

  /** Drops the split cells from `open`, and numbers the rest. */
  tidy(): void {
    this.open = this.open.filter((cell: Cell): boolean => !cell.isSplit);
    for (let i = 0; i < this.open.length; i++) this.open[i].index = i;
  }
}

function link(a: Cell, b: Cell): void {
  if (a.kind !== "blocked") a.neighbours.push(b);
  if (b.kind !== "blocked") b.neighbours.push(a);
}

function unlist(owner: Cell, gone: Cell): void {
  if (owner.kind === "blocked") return;
  const { neighbours } = owner;
  neighbours[neighbours.lastIndexOf(gone)] = neighbours[neighbours.length - 1];
  neighbours.pop();
  owner.connectors?.delete(gone);
}
