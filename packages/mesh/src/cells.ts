// Where order says nothing, geometry decides. Sorted by angle, the groups around an edge leave wedges between them, and
// wedges that touch the same face of a group are one cell of space. Each cell gets a level, the number of walls between
// it and empty space; each wall faces its lower cell, and the walls between two levels make up shells. Whatever the
// levels are, walls that are turned by their differences have no boundary.
import { cross, dot, length, scale, subtract, type Vec3 } from "@unclash/math";
import { type Facing, faceOutward, isPlausible, type Use } from "./crossings.js";
import { endOf } from "./edges.js";
import { addMeasures, emptyMeasures, type Measures, type Patches } from "./patches.js";
import { Sets } from "./sets.js";
import { followsLevels, type Passage, prepareSoundings } from "./soundings.js";
import type { Mesh } from "./types.js";
import { handednessOf, type Knot } from "./windings.js";

/** Triangles that leave an edge within this angle of each other lie on each other. */
const SAME_ANGLE = 1e-4;
/** How many lines look for walls that cross, for each group. Turning such walls takes more, and all have a limit. */
const LINES_TO_CHECK = 1;
const LINES_TO_TURN = 8;
const FEWEST_LINES = 32;
const MOST_LINES = 20_000;
/** The steps of all searches for the outer sides of such walls, which take a few seconds. */
const MOST_STEPS = 1e8;

/** A group's use of an edge. With `direction` 1 the group's front looks toward greater angles. */
interface Spoke extends Use {
  angle: number;
}

/** A region of space. Its measures are those of its walls, turned to face out of it. */
interface Cell extends Measures {
  neighbours: Cell[];
  level: number;
  /** Whether nothing but slivers lies between it and the outside. */
  isExposed: boolean;
}

/** What a connected set of cells has shown itself to be. */
interface Cluster extends Knot {
  cells: Cell[];
  wheels: Spoke[][];
  /** Its walls cross away from their edges, or meet in odd numbers, so that its cells may mislead. */
  isTangled: boolean;
  /** As the caller wound them, its walls have no boundary. */
  isBalanced: boolean;
}

/** Whether closed triangles hold no more than the space between two rounded copies of a face. */
export function isSliver({ volume, area }: Pick<Measures, "volume" | "area">): boolean {
  return Math.abs(volume) <= 1e-6 * area ** 1.5;
}

export function joinByCells(mesh: Mesh, junctions: number[][], patches: Patches, unit: number): Knot[] {
  const totals = patches.groupMeasures();
  const windingOf = (group: number): number => (totals[group].agreement < 0 ? -1 : 1);
  const groups = [...new Set(junctions.flat().map((use: number): number => patches.groupAt(use)))];
  const connected = new Sets(totals.length);
  for (const uses of junctions) for (const use of uses) connected.join(patches.groupAt(uses[0]), patches.groupAt(use));
  const clusters = new Map<number, Cluster>();
  const clusterOf = (group: number): Cluster => {
    const cluster = clusters.get(connected.find(group)) ?? {
      groups: [],
      handedness: 1,
      cells: [],
      wheels: [],
      isTangled: false,
      isBalanced: true,
    };
    clusters.set(connected.find(group), cluster);
    return cluster;
  };
  for (const group of groups) clusterOf(group).groups.push(group);
  for (const cluster of clusters.values())
    cluster.handedness = handednessOf(cluster.groups.map((group: number): Measures => totals[group]));
  const outwardOf = (group: number): number => clusterOf(group).handedness * windingOf(group);
  const wheels = junctions.map((uses: number[]): Spoke[] => sortAround(mesh, uses, patches, unit, outwardOf));

  // Face 2g is the front of group g, and face 2g + 1 its back.
  const faces = new Sets(2 * totals.length);
  for (const wheel of wheels) {
    wheel.forEach(({ group, direction }: Spoke, i: number): void => {
      const next = wheel[(i + 1) % wheel.length];
      faces.join(2 * group + (direction > 0 ? 0 : 1), 2 * next.group + (next.direction > 0 ? 1 : 0));
    });
  }
  // A surface parts nothing.
  for (const group of groups) if (patches.isSurface[group]) faces.join(2 * group, 2 * group + 1);

  const cells = new Map<number, Cell>();
  const cellAt = (face: number): Cell => {
    let cell = cells.get(faces.find(face));
    if (!cell) {
      cell = Object.assign(emptyMeasures(totals[face >> 1].origin), { neighbours: [], level: -1, isExposed: false });
      cells.set(faces.find(face), cell);
      clusterOf(face >> 1).cells.push(cell);
    }
    return cell;
  };
  for (const group of groups) {
    const [front, back] = [cellAt(2 * group), cellAt(2 * group + 1)];
    addMeasures(front, totals[group], -1);
    addMeasures(back, totals[group], 1);
    front.neighbours.push(back);
    back.neighbours.push(front);
    if (patches.isSurface[group]) clusterOf(group).isBalanced = false;
  }
  for (const wheel of wheels) {
    const flow = wheel.reduce((sum: number, spoke: Spoke): number => sum + spoke.direction * windingOf(spoke.group), 0);
    clusterOf(wheel[0].group).wheels.push(wheel);
    if (flow !== 0) clusterOf(wheel[0].group).isBalanced = false;
  }

  const trianglesOf = totals.map((): number[] => []);
  patches.patchOf.forEach((patch: number, triangle: number): void => {
    trianglesOf[patches.groupOf(patch)].push(triangle);
  });
  const levelAt = (face: number): number => cellAt(face).level;
  const isRoomy = (face: number): boolean => !isSliver(cellAt(face));
  for (const cluster of clusters.values()) {
    assignLevels(cluster);
    const share = cluster.groups.length / groups.length;
    const walls = cluster.groups.map((group: number): number[] => trianglesOf[group]);
    const draw = prepareSoundings(mesh, patches, walls, unit);
    const lines = (each: number): Passage[][] =>
      draw(Math.min(each * (walls.length + FEWEST_LINES), share * MOST_LINES));
    const isCrossed =
      cluster.isTangled ||
      !lines(LINES_TO_CHECK).every((line: Passage[]): boolean => followsLevels(line, levelAt, isRoomy));
    const facing = isCrossed
      ? facingOfCrossed(cluster, lines(LINES_TO_TURN), outwardOf, patches, share * MOST_STEPS)
      : undefined;
    if (!facing) joinByLevels(cluster, levelAt, patches);
    else
      for (const group of cluster.groups)
        patches.join(group, cluster.groups[0], facing(group) * facing(cluster.groups[0]));
  }
  return [...clusters.values()];
}

/** The caller's winding where that makes sense, and otherwise the one that encloses the most. */
function facingOfCrossed(
  { groups, wheels, isBalanced }: Cluster,
  lines: Passage[][],
  asWound: Facing,
  patches: Patches,
  steps: number,
): Facing | undefined {
  if (groups.some((group: number): boolean => patches.isSurface[group])) return undefined;
  const reversed = (group: number): number => -asWound(group);
  if (isBalanced && (isPlausible(lines, asWound) || isPlausible(lines, reversed))) return asWound;
  return faceOutward(wheels, lines, asWound, steps) ?? (isBalanced ? asWound : undefined);
}

function joinByLevels({ groups, wheels }: Cluster, levelAt: (face: number) => number, patches: Patches): void {
  const riseOf = (group: number): number => levelAt(2 * group + 1) - levelAt(2 * group);
  for (const group of groups) if (riseOf(group) === 0) patches.isSurface[group] = true;
  for (const wheel of wheels) {
    // The wall last passed between each level and the one below. Twice around, every way up finds its way down.
    const entries: number[] = [];
    for (const { group, direction } of [...wheel, ...wheel]) {
      const rise = riseOf(group);
      const level = levelAt(2 * group + (rise > 0 ? 1 : 0));
      if (rise * direction < 0) entries[level] = group;
      else if (rise !== 0 && level in entries) patches.join(group, entries[level], rise * riseOf(entries[level]));
    }
  }
}

/** Orders the uses of an edge by the angle at which their triangles leave it. */
function sortAround(
  { positions, indices }: Mesh,
  uses: number[],
  patches: Patches,
  unit: number,
  outwardOf: (group: number) => number,
): Spoke[] {
  const ends = [indices[uses[0]], indices[endOf(uses[0])]];
  const low = 3 * Math.min(...ends);
  const offsetOf = (vertex: number): Vec3 => {
    const at = 3 * vertex;
    const point = [positions[at], positions[at + 1], positions[at + 2]];
    return scale(subtract(point, [positions[low], positions[low + 1], positions[low + 2]]), unit);
  };
  const axis = offsetOf(Math.max(...ends));
  const across = cross(axis, Math.abs(axis[0]) < Math.abs(axis[1]) ? [1, 0, 0] : [0, 1, 0]);
  const up = scale(cross(axis, across), 1 / length(axis));
  const spokes = uses.map((use: number): Spoke => {
    const apex = offsetOf(indices[endOf(endOf(use))]);
    // A collinear triangle has no angle: any will do that no other is likely to have.
    const [x, y] = [dot(apex, across), dot(apex, up)];
    const angle = x === 0 && y === 0 ? 1 : Math.atan2(y, x);
    const wrapped = angle > Math.PI - SAME_ANGLE ? angle - 2 * Math.PI : angle;
    return { group: patches.groupAt(use), direction: patches.directionAt(use), angle: wrapped };
  });
  spokes.sort((a: Spoke, b: Spoke): number => a.angle - b.angle);
  for (let i = 1; i < spokes.length; i++) {
    if (spokes[i].angle - spokes[i - 1].angle < SAME_ANGLE) spokes[i].angle = spokes[i - 1].angle;
  }
  // Of two groups that lie on each other, the later one counts as just outside the earlier, at all their edges alike.
  const laterSide = ({ group, direction }: Spoke): number => direction * outwardOf(group);
  return spokes.sort(
    (a: Spoke, b: Spoke): number => a.angle - b.angle || (a.group < b.group ? -laterSide(a) : laterSide(b)),
  );
}

function assignLevels(cluster: Cluster): void {
  const { cells, handedness } = cluster;
  // The walls of the outside face into the body, so its volume is negative.
  const outside = cells.reduce((least: Cell, cell: Cell): Cell => (cell.volume < least.volume ? cell : least));
  outside.isExposed = true;
  for (const cell of spreadLevels(cells, [outside])) {
    const isThin = isSliver(cell);
    if (cell !== outside && cell.volume < 0 && !isThin) cluster.isTangled = true;
    for (const neighbour of cell.neighbours) {
      if (neighbour.level === cell.level) cluster.isTangled = true;
      if (neighbour.level > cell.level && cell.isExposed && (isThin || cell === outside)) neighbour.isExposed = true;
    }
  }
  // Bodies that share a face have an empty sliver between them. A room that such bodies wall in is empty too, unless
  // it is wound as a body itself.
  const hidden = cells.filter((cell: Cell): boolean => cell.level % 2 === 0 && !cell.isExposed);
  const hasRooms = !cluster.isTangled && hidden.some(isSliver);
  const isEmpty = (cell: Cell): boolean =>
    isSliver(cell) || (hasRooms && handedness * cell.agreement < 0.99 * cell.area);
  spreadLevels(cells, [outside, ...hidden.filter(isEmpty)]);
  // A sliver with nothing deeper behind it is a face that has lost its body.
  for (const cell of cells) {
    if (isSliver(cell) && cell.neighbours.every(({ level }: Cell): boolean => level < cell.level))
      cluster.isTangled = true;
  }
}

/** Sets each cell's level to the least number of walls between it and an empty one. Returns the cells by level. */
function spreadLevels(cells: Cell[], empty: Cell[]): Cell[] {
  for (const cell of cells) cell.level = -1;
  for (const cell of empty) cell.level = 0;
  const queue = empty.slice();
  for (const cell of queue) {
    for (const neighbour of cell.neighbours) {
      if (neighbour.level >= 0) continue;
      neighbour.level = cell.level + 1;
      queue.push(neighbour);
    }
  }
  return queue;
}
