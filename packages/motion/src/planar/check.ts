// Checks of polygons and scenes. Every refusal begins with the path of the field at fault.
import { UnclashError } from "@unclash/math";
import { describeValue } from "@unclash/math/internal";
import { encloses, isCounterClockwise, type Region, turnOf } from "./rings.js";
import type { Configuration, PlanarCell, PlanarScene, Point2, Ring } from "./types.js";

const MAX_CORNERS_OF_POLYGON = 5000;
const MAX_CORNERS = 50_000;
const MAX_COORDINATE = 1e50;
const MAX_ANGLE = 1000;
const SCENE_FIELDS: readonly string[] = ["version", "title", "robot", "obstacles", "bounds", "start", "goal"];

export function refuseField(
  field: string,
  cause: string,
  code: "too-large" | "invalid-argument" = "invalid-argument",
): never {
  throw new UnclashError(code, `${field} ${cause}`);
}

function expectField(field: string, expected: string, value: unknown): never {
  refuseField(
    field,
    value === undefined ? `is missing; it must be ${expected}` : `must be ${expected}, not ${describeValue(value)}`,
  );
}

function checkFields(field: string, value: unknown, names: readonly string[]): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    expectField(field, `{ ${names.join(", ")} }`, value);
  const stray = Object.keys(value).find((name: string): boolean => !names.includes(name));
  if (stray !== undefined) refuseField(field, `has no field ${describeValue(stray)}; it has ${names.join(", ")}`);
  return value as Record<string, unknown>;
}

function checkNumbers(field: string, value: unknown, form: string, limits: readonly number[]): number[] {
  if (!Array.isArray(value) || value.length !== limits.length) expectField(field, form, value);
  return limits.map((limit: number, k: number): number => {
    if (typeof value[k] === "number" && Math.abs(value[k]) <= limit) return value[k];
    return expectField(
      `${field}[${k}]`,
      Number.isFinite(value[k]) ? `from ${-limit} to ${limit}` : "a finite number",
      value[k],
    );
  });
}

function checkPoint(field: string, value: unknown): Point2 {
  const [x, y] = checkNumbers(field, value, "[x, y]", [MAX_COORDINATE, MAX_COORDINATE]);
  return [x, y];
}

function checkConfiguration(field: string, value: unknown): Configuration {
  const [x, y, angle] = checkNumbers(field, value, "[x, y, angle]", [MAX_COORDINATE, MAX_COORDINATE, MAX_ANGLE]);
  return [x, y, angle];
}

/** Takes a cell in either of its forms. */
export function checkCell(cell: unknown): PlanarCell {
  if (typeof cell === "object" && cell !== null && ("centre" in cell || "halfSize" in cell)) {
    const { centre, halfSize, angle } = checkFields("the cell", cell, ["centre", "halfSize", "angle"]);
    const [x, y, turn] = checkConfiguration("the cell's centre", centre);
    const [halfX, halfY] = checkPoint("the cell's halfSize", halfSize);
    if (halfX < 0 || halfY < 0) refuseField("the cell's halfSize", "must not be negative");
    if (!(typeof angle === "number" && angle >= 0 && angle < Infinity)) {
      expectField("the cell's angle", "a finite number, 0 or more", angle);
    }
    const half = Math.min(angle, Math.PI);
    return { min: [x - halfX, y - halfY, turn - half], max: [x + halfX, y + halfY, turn + half] };
  }
  const corners = checkFields("the cell", cell, ["min", "max"]);
  const min = checkConfiguration("the cell's min", corners.min);
  const max = checkConfiguration("the cell's max", corners.max);
  if (min.some((low: number, k: number): boolean => low > max[k]))
    refuseField("the cell's min", "must not exceed its max");
  return { min, max };
}

/** Drops a corner that repeats the next, so a ring may end on its first corner. */
function checkRing(field: string, value: unknown): Ring {
  if (!Array.isArray(value)) expectField(field, "a list of [x, y] corners", value);
  const corners = Array.from(value, (corner: unknown, i: number): Point2 => checkPoint(`${field}[${i}]`, corner));
  const ring = corners.filter(([x, y]: Point2, i: number): boolean => {
    const next = corners[(i + 1) % corners.length];
    return x !== next[0] || y !== next[1];
  });
  if (ring.length < 3) refuseField(field, "needs at least three different corners");
  return ring;
}

interface Side {
  readonly ring: number;
  readonly from: Point2;
  readonly to: Point2;
  readonly left: number;
  readonly right: number;
}

function sidesMeet(a: Side, b: Side): boolean {
  if (Math.max(a.from[1], a.to[1]) < Math.min(b.from[1], b.to[1])) return false;
  if (Math.max(b.from[1], b.to[1]) < Math.min(a.from[1], a.to[1])) return false;
  const [first, second] = [turnOf(a.from, a.to, b.from), turnOf(a.from, a.to, b.to)];
  if (a.to === b.from || b.to === a.from) {
    // Neighbours share a corner, and more only if one doubles back.
    const along = (a.to[0] - a.from[0]) * (b.to[0] - b.from[0]) + (a.to[1] - a.from[1]) * (b.to[1] - b.from[1]);
    return first === 0 && second === 0 && along < 0;
  }
  return first * second <= 0 && turnOf(b.from, b.to, a.from) * turnOf(b.from, b.to, a.to) <= 0;
}

function checkRingsAreApart(fields: readonly string[], rings: readonly Ring[]): void {
  const sides = rings.flatMap((corners: Ring, ring: number): Side[] =>
    corners.map((from: Point2, i: number): Side => {
      const to = corners[(i + 1) % corners.length];
      return { ring, from, to, left: Math.min(from[0], to[0]), right: Math.max(from[0], to[0]) };
    }),
  );
  sides.sort((a: Side, b: Side): number => a.left - b.left);
  const name = ({ from, to }: Side): string => `the edge from [${from.join(", ")}] to [${to.join(", ")}]`;
  for (const [i, a] of sides.entries()) {
    for (let j = i + 1; j < sides.length && sides[j].left <= a.right; j++) {
      if (!sidesMeet(a, sides[j])) continue;
      const [earlier, later] = a.ring <= sides[j].ring ? [a, sides[j]] : [sides[j], a];
      const other = earlier.ring === later.ring ? "itself" : fields[earlier.ring];
      refuseField(fields[later.ring], `crosses or touches ${other}: ${name(later)} meets ${name(earlier)}`);
    }
  }
}

function cornerCount(rings: readonly Ring[]): number {
  return rings.reduce((sum: number, ring: Ring): number => sum + ring.length, 0);
}

function checkPolygon(field: string, value: unknown): Region {
  let fields = [field];
  let given = [value];
  if (typeof value === "object" && value !== null && !Array.isArray(value)) {
    const { outline, holes = [] } = checkFields(field, value, ["outline", "holes"]);
    if (!Array.isArray(holes)) expectField(`${field}.holes`, "a list of rings", holes);
    fields = [`${field}.outline`, ...Array.from(holes, (_: unknown, i: number): string => `${field}.holes[${i}]`)];
    given = [outline, ...holes];
  }
  const rings = given.map((ring: unknown, i: number): Ring => checkRing(fields[i], ring));
  if (cornerCount(rings) > MAX_CORNERS_OF_POLYGON) {
    refuseField(field, `has ${cornerCount(rings)} corners; the limit is ${MAX_CORNERS_OF_POLYGON}`, "too-large");
  }
  checkRingsAreApart(fields, rings);
  for (let i = 1; i < rings.length; i++) {
    const wrong = rings.findIndex(
      (ring: Ring, j: number): boolean => j !== i && encloses([ring], ...rings[i][0]) !== (j === 0),
    );
    if (wrong >= 0) refuseField(fields[i], `lies ${wrong === 0 ? "outside" : "inside"} ${fields[wrong]}`);
  }
  return rings.map(
    (ring: Ring, i: number): Ring => (isCounterClockwise(ring) === (i === 0) ? ring : ring.toReversed()),
  );
}

export function checkPolygons(field: "robot" | "obstacles", value: unknown): Region[] {
  if (!Array.isArray(value)) expectField(field, "a list of polygons", value);
  if (field === "robot" && value.length === 0) refuseField(field, "needs at least one polygon");
  if (typeof value[0]?.[0] === "number")
    refuseField(field, "is a list of polygons, so a single one needs one more pair of brackets");
  let corners = 0;
  return Array.from(value, (polygon: unknown, i: number): Region => {
    const region = checkPolygon(`${field}[${i}]`, polygon);
    corners += cornerCount(region);
    return corners <= MAX_CORNERS ? region : refuseField(field, `has more than ${MAX_CORNERS} corners`, "too-large");
  });
}

/** Checks all of a scene but its polygons. */
export function checkTask(scene: PlanarScene): void {
  // A later version may have other fields, so the version comes first.
  if (typeof scene?.version === "number" && scene.version > 1) {
    throw new UnclashError("unsupported-format", `version is ${scene.version}, but this release reads only version 1`);
  }
  const { version, title, bounds } = checkFields("the scene", scene, SCENE_FIELDS);
  if (version !== 1) expectField("version", "1", version);
  if (title !== undefined && typeof title !== "string") expectField("title", "text", title);
  const corners = checkFields("bounds", bounds, ["min", "max"]);
  const [min, max] = [checkPoint("bounds.min", corners.min), checkPoint("bounds.max", corners.max)];
  if (!(min[0] < max[0] && min[1] < max[1])) refuseField("bounds.max", "must exceed bounds.min in both x and y");
  for (const field of ["start", "goal"] as const) {
    const [x, y] = checkConfiguration(field, scene[field]);
    if (x < min[0] || x > max[0] || y < min[1] || y > max[1]) refuseField(field, "lies outside bounds");
  }
}
