import type { NearEdges } from "../planar/clearance.js";
import type { CellClass } from "../planar/space.js";
import { type ContactSurface, findConnector, type Local } from "./star.js";

/** Shares of the bounds' width and height and of a whole turn. Cells' corners are exact in these. */
export type Shares = [x: number, y: number, angle: number];

/** A leaf of the subdivision. */
export class Cell {
  readonly low: Shares;
  readonly high: Shares;
  /** "starred": its free part is star-shaped about `guard`. */
  kind: CellClass | "starred" = "mixed";
  /** Those that share a part of a face with it. A blocked cell lists none. */
  neighbours: Cell[] = [];
  /** Only while it may be split. */
  near: NearEdges | undefined;
  guard: Shares | undefined;
  surfaces: readonly ContactSurface[] = NO_SURFACES;
  /** For each starred neighbour that was asked about, a free point of the face between them, or null. */
  connectors: Map<Cell, Shares | null> | undefined;
  /** What a route pays to pass through, if it is mixed. */
  toll: number = 1;
  isSmallest: boolean = false;
  isSplit: boolean = false;
  /** Its place in the list of open cells. */
  index: number = -1;

  constructor(low: Shares, high: Shares) {
    this.low = low;
    this.high = high;
  }

  fromLocal(point: Local): Shares {
    return mapShares((k: number): number => this.low[k] + ((point[k] + 1) / 2) * (this.high[k] - this.low[k]));
  }

  toLocal(point: Shares): Local {
    return mapShares((k: number): number => (2 * (point[k] - this.low[k])) / (this.high[k] - this.low[k]) - 1);
  }

  /** The point that sees all of a free or starred cell. */
  hub(): Shares {
    return this.guard ?? this.fromLocal([0, 0, 0]);
  }

  holds(point: Shares): boolean {
    return point.every((share: number, k: number): boolean => share >= this.low[k] && share <= this.high[k]);
  }
}

const NO_SURFACES: readonly ContactSurface[] = [];

export function mapShares(part: (axis: number) => number): Shares {
  return [part(0), part(1), part(2)];
}

/** The whole turns to add to the angles of a neighbour, so that it lies beside the cell. No cell exceeds a quarter turn. */
function turnsTo(cell: Cell, neighbour: Cell): number {
  return Math.round(cell.low[2] - neighbour.low[2]);
}

/** Whether two cells share a part of a face, and not just of an edge. */
export function areAdjacent(a: Cell, b: Cell): boolean {
  let touching = 0;
  for (let k = 0; k < 3; k++) {
    const turns = k === 2 ? turnsTo(a, b) : 0;
    const overlap = Math.min(a.high[k], b.high[k] + turns) - Math.max(a.low[k], b.low[k] + turns);
    if (overlap < 0) return false;
    if (overlap === 0) touching++;
  }
  return touching === 1;
}

/** The corners of the face that a cell shares with a neighbour, in the cell's own coordinates. */
function faceOf(cell: Cell, neighbour: Cell): [low: Local, high: Local] {
  const turns = [0, 0, turnsTo(cell, neighbour)];
  return [
    cell.toLocal(mapShares((k: number): number => Math.max(cell.low[k], neighbour.low[k] + turns[k]))),
    cell.toLocal(mapShares((k: number): number => Math.min(cell.high[k], neighbour.high[k] + turns[k]))),
  ];
}

/** A point of their face that `cell` shows to be free, within its own range of angles. */
function ownConnector(cell: Cell, neighbour: Cell): Shares | null {
  cell.connectors ??= new Map();
  let connector = cell.connectors.get(neighbour);
  if (connector === undefined) {
    const found = findConnector(cell.surfaces, ...faceOf(cell, neighbour));
    connector = found ? cell.fromLocal(found) : null;
    cell.connectors.set(neighbour, connector);
  }
  return connector;
}

/** Whether a free way is known between the hubs of two neighbours, each free or starred. */
export function areConnected(a: Cell, b: Cell): boolean {
  return a.kind === "free" || b.kind === "free" || ownConnector(a, b) !== null || ownConnector(b, a) !== null;
}

/** A point that the hubs of two connected cells both see. Its angle may be off by a whole turn. */
export function connectorOf(a: Cell, b: Cell): Shares {
  const [first, second] = b.kind === "free" ? [b, a] : [a, b];
  return (ownConnector(first, second) ?? ownConnector(second, first)) as Shares;
}
