import { checkVersion, type Field, MAX_LENGTH, openDocument } from "./fields.js";
import { checkPlaces } from "./placing.js";
import { readObstacle } from "./read-obstacle.js";
import type { PoolArea, PoolObstacle, PoolPoint, PoolScene, PoolSceneInput, PoolTeam } from "./scene.js";
import { createWorld, teamInGoal } from "./world.js";

function readBall(field: Field, size: PoolPoint): PoolScene["ball"] {
  field.only(["position", "radius", "drag", "restitution", "maxSpeed"]);
  return {
    position: field.at("position").or([0, 0]).point(size),
    radius: field
      .at("radius")
      .or(58)
      .number(5, Math.min(size[0], size[1]) / 2),
    drag: field.at("drag").or(0.7).number(0, 10),
    restitution: field.at("restitution").or(0.4).number(0, 1),
    maxSpeed: field.at("maxSpeed").or(1500).number(0, 50_000),
  };
}

function readBuild(field: Field): PoolScene["fish"] {
  field.only(["length", "width", "maxSpeed", "maxTurn", "acceleration"]);
  return {
    length: field.at("length").or(240).number(10, 5000),
    width: field.at("width").or(70).number(10, 5000),
    maxSpeed: field.at("maxSpeed").or(350).number(0, 50_000),
    maxTurn: field.at("maxTurn").or(2).number(0, 30),
    acceleration: field.at("acceleration").or(800).number(0, 1_000_000),
  };
}

function readGoal(field: Field, team: number, size: PoolPoint, ballRadius: number): PoolArea {
  const [end, mouth] = [size[0] / 2, Math.min(300, size[1] / 2)];
  const line = end - Math.min(Math.max(150, 2 * ballRadius), end);
  const [left, right] = team === 0 ? [-end, -line] : [line, end];
  const { min, max } = field
    .or({ min: [left, -mouth], max: [right, mouth] })
    .only(["min", "max"])
    .area(size);
  for (const axis of [0, 1]) {
    const furthest = size[axis] / 2 - ballRadius;
    if (Math.max(min[axis], -furthest) >= Math.min(max[axis], furthest)) {
      field.complain("has no point that the ball's centre can reach");
    }
  }
  return { min, max };
}

function readTeam(field: Field, index: number, size: PoolPoint, ballRadius: number): PoolTeam {
  field.only(["name", "goal", "fish"]);
  const readPlace = (fish: Field): PoolTeam["fish"][number] => ({
    position: fish.only(["position", "angle"]).at("position").point(size),
    angle: fish.at("angle").or(0).angle(),
  });
  return {
    name: field
      .at("name")
      .or(index === 0 ? "left" : "right")
      .text(),
    goal: readGoal(field.at("goal"), index, size, ballRadius),
    fish: field.at("fish").or([]).items(0, 100).map(readPlace),
  };
}

function freezeDeeply<Data>(data: Data): Data {
  if (typeof data === "object" && data !== null) Object.values(Object.freeze(data)).forEach(freezeDeeply);
  return data;
}

export function readScene(field: Field): PoolScene {
  const version = checkVersion(field);
  field.only(["version", "name", "size", "periods", "scatter", "restartAfter", "ball", "fish", "teams", "obstacles"]);
  const [length, width] = field.at("size").or([3000, 2000]).items(2, 2);
  const size: PoolPoint = [length.number(10, MAX_LENGTH), width.number(10, MAX_LENGTH)];
  const teams = field.at("teams").or([{}, {}]).items(2, 2);
  const obstacles = field.at("obstacles").or([]).items(0, 1000);
  const ball = readBall(field.at("ball").or({}), size);
  const scene: PoolScene = {
    version,
    name: field.at("name").or("").text(),
    size,
    periods: field.at("periods").or(3000).periods(),
    scatter: field.at("scatter").or(0).number(0, MAX_LENGTH),
    restartAfter: field.at("restartAfter").or(0).periods(0),
    ball,
    fish: readBuild(field.at("fish").or({})),
    teams: [readTeam(teams[0], 0, size, ball.radius), readTeam(teams[1], 1, size, ball.radius)],
    obstacles: obstacles.map((obstacle: Field, i: number): PoolObstacle => readObstacle(obstacle, i, size)),
  };

  const start = createWorld(scene, 0);
  const ballPlace = field.at("ball").or({}).at("position");
  const fish = teams.flatMap((team: Field): Field[] => team.at("fish").or([]).items(0, 100));
  checkPlaces(start, [...fish.map((one: Field): Field => one.at("position")), ballPlace], obstacles);
  const defender = teamInGoal(scene, start.ball.figure);
  if (defender >= 0) ballPlace.complain(`lies in ${teams[defender].path}.goal`);
  return freezeDeeply(scene);
}

/** Checks a scene, given as JSON text or as data, and fills in its defaults. An error names the field at fault. */
export function loadPoolScene(source: string | PoolSceneInput): PoolScene {
  return readScene(openDocument(source, "the scene"));
}
