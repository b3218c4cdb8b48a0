import type { Configuration, PlanarScene, PlanMethod } from "@unclash/motion";
import gears from "@unclash/motion/scenes/gears.json?raw";
import puzzle from "@unclash/motion/scenes/puzzle.json?raw";
import { ARROW_STEPS, Board } from "../../shell/board.js";
import { button, figure, group, legend, note, overlay, segments, slider } from "../../shell/controls.js";
import { formatCount, formatTime } from "../../shell/format.js";
import { headline, type Tone } from "../../shell/headline.js";
import { latestOnly } from "../../shell/latest.js";
import type { SceneContext } from "../../shell/scene.js";
import { connect } from "../../shell/worker.js";
import { codeFor } from "./code.js";
import { Picture } from "./picture.js";
import "./planner.css";
import type { Answer, Api, End } from "./worker.js";

const SCENES = { gears, puzzle };
const DEGREE = Math.PI / 180;
/** For the keys, in the scene's units and in degrees. */
const STEP = 2;
const TURNS: Record<string, number | undefined> = { q: 15, e: -15 };
const CUT_TURNS: Record<string, number | undefined> = { "[": -5, "]": 5 };
const END_COLOURS = { Start: "#f28c1e", Goal: "#19b37f" };
const CELL_COLOURS = { "Wall of cells": "#e5193c", "Walled in": "#2f7fe0" };
const TRAVEL_MILLISECONDS = 5000;
const ANGLES = { min: -180, max: 175, step: 5, value: 0, format: (degrees: number): string => `${degrees}°` };

const wrap = (degrees: number): number => ((Math.round(degrees) + 540) % 360) - 180;

function verdictOf(answer: Answer): [string, string, Tone] {
  if (answer.status === "blocked") return [`The ${answer.end} collides`, "Move it off the obstacle.", "warn"];
  if (answer.status === "undecided") return ["Undecided", "The amber cells are too tight to call.", "warn"];
  if (answer.status === "path") return ["A path", `${answer.path.length} waypoints. It touches nothing.`, "good"];
  return ["No path", `Proven: ${formatCount(answer.wall.length / 6)} cells wall the start in.`, "bad"];
}

export function mount(context: SceneContext): void {
  const board = new Board(context);
  const solve = latestOnly(() =>
    connect<Api>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }), context.signal),
  );
  let name: keyof typeof SCENES = "gears";
  let method: PlanMethod = "star";
  let scene: PlanarScene;
  let picture: Picture;
  let frameRequest = 0;

  const verdict = headline("Answer");
  const colours = overlay("bottom-left");
  const [cells, blocked, time] = ["Cells examined", "Shown to collide", "Time"].map(figure);
  const goalAngle = slider("Goal's angle", ANGLES, (degrees) =>
    moveEnd("goal", [scene.goal[0], scene.goal[1], degrees * DEGREE]),
  );
  const cutAngle = slider("Cut at the angle", ANGLES, (degrees) => picture.cutWall(degrees * DEGREE));
  const along = slider("Along the path", { min: 0, max: 100, value: 0, format: (share) => `${share}%` }, (share) => {
    cancelAnimationFrame(frameRequest);
    picture.travel(share / 100);
  });
  const pathGroup = group("The path", along, button("Follow the path", follow, "primary"));
  const wallNote = note("The robot's dot cannot leave the blue cells, since it collides all through each red one.");
  const wallGroup = group("The proof", cutAngle, wallNote);

  function show(answer: Answer | undefined): void {
    cancelAnimationFrame(frameRequest);
    along.set(0);
    picture.show(answer);
    picture.cutWall(cutAngle.input.valueAsNumber * DEGREE);
    pathGroup.style.display = answer?.status === "path" ? "" : "none";
    wallGroup.style.display = answer?.status === "no-path" ? "" : "none";
    colours.replaceChildren(legend({ ...END_COLOURS, ...(answer?.status === "no-path" ? CELL_COLOURS : {}) }));
    const work = answer?.status === "blocked" ? undefined : answer;
    cells.set(work ? formatCount(work.cellCount) : "–");
    blocked.set(work ? formatCount(work.blockedCellCount) : "–");
    time.set(work ? formatTime(work.milliseconds) : "–");
    if (answer) verdict.set(...verdictOf(answer));
  }

  async function replan(): Promise<void> {
    for (const end of ["start", "goal"] as const) picture.placeEnd(end, scene[end]);
    goalAngle.set(wrap(scene.goal[2] / DEGREE));
    context.showCode(codeFor(scene.start, scene.goal, method));
    verdict.wait("Planning…");
    const answer = await solve({ scene, method });
    if (answer) show(answer);
  }

  function load(): Promise<void> {
    scene = JSON.parse(SCENES[name]);
    picture = new Picture(board, scene);
    show(undefined);
    return replan();
  }

  function moveEnd(end: End, [x, y, angle]: Configuration): void {
    const { min, max } = scene.bounds;
    const within = (value: number, k: number): number =>
      Math.min(max[k], Math.max(min[k], Math.round(10 * value) / 10));
    scene = { ...scene, [end]: [within(x, 0), within(y, 1), wrap(angle / DEGREE) * DEGREE] };
    replan();
  }

  function follow(): void {
    const start = performance.now();
    const step = (): void => {
      const share = Math.min(1, (performance.now() - start) / TRAVEL_MILLISECONDS);
      along.set(Math.round(100 * share));
      picture.travel(share);
      if (share < 1) frameRequest = requestAnimationFrame(step);
    };
    cancelAnimationFrame(frameRequest);
    step();
  }

  board.onGrab((point, target) => {
    const end = target.closest(".start") ? "start" : "goal";
    const [dx, dy] = target.closest(".end") ? [scene[end][0] - point[0], scene[end][1] - point[1]] : [0, 0];
    const move = ([x, y]: readonly number[]): void => moveEnd(end, [x + dx, y + dy, scene[end][2]]);
    if (!target.closest(".end")) move(point);
    return { move };
  });
  context.onKey(({ key, shiftKey }) => {
    const end = shiftKey ? "start" : "goal";
    const [x, y, angle] = scene[end];
    const [step, turn, cutTurn] = [ARROW_STEPS[key], TURNS[key.toLowerCase()], CUT_TURNS[key]];
    if (step) moveEnd(end, [x + STEP * step[0], y + STEP * step[1], angle]);
    else if (turn) moveEnd(end, [x, y, angle + turn * DEGREE]);
    else if (key === "Enter") follow();
    else if (cutTurn) {
      cutAngle.set(wrap(cutAngle.input.valueAsNumber + cutTurn));
      picture.cutWall(cutAngle.input.valueAsNumber * DEGREE);
    } else return false;
    return true;
  });

  const scenes = segments("Scene", { gears: "Gears", puzzle: "Hook and gate" }, name, (chosen) => {
    name = chosen;
    load();
  });
  const methods = segments("Method", { star: "Star roadmap", cells: "Free cells" }, method, (chosen) => {
    method = chosen;
    replan();
  });
  context.view.append(overlay("top-left", verdict), colours);
  context.panel.append(
    group("Task", scenes, goalAngle, button("Reset", load)),
    pathGroup,
    wallGroup,
    group("Search", methods, cells, blocked, time),
  );
  load();
}
