import { type Field, MAX_LENGTH, MAX_SEED } from "./fields.js";
import type {
  PoolEffect,
  PoolFigure,
  PoolMorph,
  PoolObstacle,
  PoolPoint,
  PoolRandomTrack,
  PoolTurnBack,
  PoolVee,
  SizeName,
} from "./scene.js";
import { POOL_PERIOD } from "./scene.js";
import { speedsByField, topSpeed, turningTimes } from "./script.js";

type Shape = PoolObstacle["shape"];

/** Of any point of an obstacle, in mm/s. The work of a period grows with it. */
const MAX_SPEED = 200_000;

const SIZES: Record<Shape, readonly SizeName[]> = {
  circle: ["radius"],
  line: ["length"],
  box: ["length", "width"],
  rectangle: ["length", "width"],
  vee: ["length", "width", "opening"],
};

function hasAngle(shape: Shape): boolean {
  return shape !== "circle" && shape !== "box";
}

function readSize(owner: Field, name: SizeName): number {
  return name === "opening" ? owner.at(name).number(0, 2 * Math.PI) : owner.at(name).number(0.001, MAX_LENGTH);
}

/** Reads the fields that give a shape and its place, and refuses all but those and `others`. */
export function readGeometry(
  field: Field,
  shapes: readonly Shape[],
  poolSize: PoolPoint,
  others: readonly string[] = [],
): PoolFigure | PoolVee {
  const shape = field.at("shape").oneOf(shapes);
  field.only(["shape", "position", ...(hasAngle(shape) ? ["angle"] : []), ...SIZES[shape], ...others]);
  const geometry: Record<string, unknown> = { shape, position: field.at("position").point(poolSize) };
  if (hasAngle(shape)) geometry.angle = field.at("angle").or(0).angle();
  for (const name of SIZES[shape]) geometry[name] = readSize(field, name);
  return geometry as PoolFigure;
}

function readTurnBack(field: Field, position: PoolPoint, poolSize: PoolPoint): PoolTurnBack {
  field.only(["periods", "axis", "min", "max"]);
  if (!field.at("axis").isGiven) return { periods: field.only(["periods", "axis"]).at("periods").periods() };
  const axis = field.only(["axis", "min", "max"]).at("axis").oneOf(["x", "y"]);
  const index = axis === "x" ? 0 : 1;
  const min = field.at("min").number(-poolSize[index] / 2, position[index]);
  const max = field.at("max").number(Math.max(position[index], min + 0.001), poolSize[index] / 2);
  return { axis, min, max };
}

function readTrack(field: Field, index: number, poolSize: PoolPoint): PoolRandomTrack {
  field.only(["min", "max", "periods", "seed"]);
  const seed = field.at("seed").or(index).integer(0, MAX_SEED);
  return { ...field.area(poolSize), periods: field.at("periods").periods(), seed };
}

function readMorph(field: Field, shape: Shape): PoolMorph {
  field.only(["periods", ...SIZES[shape]]);
  const names = SIZES[shape].filter((name: SizeName): boolean => field.at(name).isGiven);
  if (names.length === 0) field.complain(`must give a size to change to: ${SIZES[shape].join(" or ")}`);
  const sizes = Object.fromEntries(names.map((name: SizeName): [string, number] => [name, readSize(field, name)]));
  return { ...sizes, periods: field.at("periods").periods() };
}

function readEffect(field: Field): PoolEffect {
  const kind = field.at("kind").oneOf(["slow", "stun"]);
  field.only(["kind", "periods", kind === "slow" ? "factor" : "recovery"]);
  const periods = field.at("periods").periods();
  if (kind === "slow") return { kind, periods, factor: field.at("factor").number(0, 1) };
  return { kind, periods, recovery: field.at("recovery").or(20).periods(0) };
}

/** What no single field shows: that the script is consistent, keeps to the pool, and is not too fast. */
function checkMotion(field: Field, obstacle: PoolObstacle, poolSize: PoolPoint): void {
  const { position, velocity = [0, 0], turnBack } = obstacle;
  if (velocity[0] !== 0 || velocity[1] !== 0) {
    if (obstacle.randomTrack) field.at("velocity").complain("cannot go with a randomTrack, which sets the velocity");
    if (!turnBack) field.at("turnBack").complain("is missing: with a velocity, the obstacle would leave the pool");
  }
  if (turnBack && "axis" in turnBack && Math.abs(velocity[turnBack.axis === "x" ? 0 : 1]) < 0.001) {
    field.at("turnBack").at("axis").complain(`is ${turnBack.axis}, but the obstacle has no velocity along it`);
  }
  for (const time of turningTimes(obstacle) ?? []) {
    const [x, y] = [0, 1].map((axis: number): number => position[axis] + velocity[axis] * time * POOL_PERIOD);
    if (Math.abs(x) > poolSize[0] / 2 + 0.001 || Math.abs(y) > poolSize[1] / 2 + 0.001) {
      field.at("turnBack").complain(`comes too late: the obstacle would leave the pool, for [${x}, ${y}]`);
    }
  }
  const speed = topSpeed(obstacle);
  if (speed > MAX_SPEED) {
    const speeds = speedsByField(obstacle);
    const [fastest] = Object.keys(speeds).sort((a: string, b: string): number => speeds[b] - speeds[a]);
    field
      .at(fastest)
      .complain(`moves the obstacle's edge at up to ${Math.ceil(speed)} mm/s; the limit is ${MAX_SPEED}`);
  }
}

export function readObstacle(field: Field, index: number, poolSize: PoolPoint): PoolObstacle {
  const readers: Record<string, (part: Field) => unknown> = {
    name: (part) => part.text(),
    color: (part) => part.text(),
    velocity: (part) => part.vector(MAX_SPEED),
    angularVelocity: (part) =>
      geometry.shape === "box" ? part.complain('cannot turn a box; make it a "rectangle"') : part.number(-1000, 1000),
    turnBack: (part) => readTurnBack(part, geometry.position, poolSize),
    randomTrack: (part) => readTrack(part, index, poolSize),
    morph: (part) => readMorph(part, geometry.shape),
    effect: readEffect,
  };
  const geometry = readGeometry(field, Object.keys(SIZES) as Shape[], poolSize, Object.keys(readers));
  const script: Record<string, unknown> = {};
  for (const [name, read] of Object.entries(readers)) {
    if (field.at(name).isGiven) script[name] = read(field.at(name));
  }
  const obstacle: PoolObstacle = { ...geometry, ...script };
  checkMotion(field, obstacle, poolSize);
  return obstacle;
}
