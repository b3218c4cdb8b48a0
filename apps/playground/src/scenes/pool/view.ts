import type { PoolObstacle, PoolPoint, PoolScene, PoolState } from "@unclash/dynamics";
import { ARROW_STEPS, Board } from "../../shell/board.js";
import { button, figure, group, legend, overlay, row, segments, select } from "../../shell/controls.js";
import { formatCount } from "../../shell/format.js";
import { headline } from "../../shell/headline.js";
import type { SceneContext } from "../../shell/scene.js";
import { connect } from "../../shell/worker.js";
import { codeFor, type Game } from "./code.js";
import { createEditor, type Edit } from "./editor.js";
import { moved } from "./edits.js";
import { Picture } from "./picture.js";
import "./pool.css";
import type { Api, Snapshot } from "./worker.js";

const GAMES: Record<Game, string> = {
  jellyfishScene: "2v2 among jellyfish",
  ballFightScene: "2v2 ball fight",
  poloScene: "5v5 polo",
};
const PERIOD_MILLISECONDS = 100;
/** How far a key moves an obstacle, and how far a press must travel to be a drag, in millimetres. */
const STEP = 50;
const LEAST_DRAG = 15;

const clock = (periods: number): string =>
  `${Math.floor(periods / 600)}:${String(Math.floor(periods / 10) % 60).padStart(2, "0")}`;

export async function mount(context: SceneContext): Promise<void> {
  const board = new Board(context);
  const worker = connect<Api>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }), context.signal);
  let game: Game = "jellyfishScene";
  let scene: PoolScene;
  let picture: Picture;
  let [previous, state] = [] as PoolState[];
  let chosen = 0;
  let pace = 2;
  let isPlaying = false;
  let isDragging = false;
  let queue = Promise.resolve();

  const score = headline("Score");
  const period = figure("Period");
  const play = button("Play", () => setPlaying(!isPlaying), "primary");
  const editor = createEditor(choose, edit);

  /** One job at a time, so that each starts from the last one's answer. */
  function enqueue(job: () => Promise<void>): Promise<void> {
    queue = queue.then(job).catch(context.complain);
    return queue;
  }

  function advanceTo(next: PoolState): void {
    [previous, state] = [state, next];
    const isOver = state.period >= scene.periods;
    score.set(
      state.score.join(" : "),
      isOver ? "Full time" : `Orange against blue · ${clock(state.period)} of ${clock(scene.periods)}`,
    );
    period.set(`${formatCount(state.period)} of ${formatCount(scene.periods)}`);
    if (isOver) setPlaying(false);
  }

  function adopt(snapshot: Snapshot): void {
    ({ scene, state } = snapshot);
    picture = new Picture(board, scene);
    advanceTo(state);
    picture.draw(state, state, 1);
    choose(Math.min(chosen, scene.obstacles.length - 1));
    context.clearMessage();
  }

  function choose(index: number): void {
    chosen = index;
    picture.select(index);
    editor.show(scene, index);
  }

  function edit(make: Edit): void {
    const index = chosen;
    enqueue(async () => {
      const change = make(scene.obstacles[index], scene);
      try {
        adopt(await worker.call("setObstacle", index, { ...scene.obstacles[index], ...change } as PoolObstacle));
        context.showCode(codeFor(game, index, change));
      } catch (error) {
        adopt({ scene, state });
        context.complain(`That edit was refused: ${(error as Error).message}`);
      }
    });
  }

  const step = (): Promise<void> => enqueue(async () => advanceTo(await worker.call("step")));
  const reset = (): Promise<void> => enqueue(async () => adopt(await worker.call("reset")));
  const start = (): Promise<void> => enqueue(async () => adopt(await worker.call("start", game)));

  async function stepOnce(): Promise<void> {
    setPlaying(false);
    await step();
    picture.draw(state, state, 1);
  }

  let run = 0;
  async function setPlaying(plays: boolean): Promise<void> {
    const own = ++run;
    isPlaying = plays;
    play.textContent = plays ? "Pause" : "Play";
    if (plays && state.period >= scene.periods) await reset();
    for (let share = 1, last = performance.now(); plays && own === run && !context.signal.aborted; ) {
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      // The match holds still under a drag. After a slow frame it falls behind, instead of rushing.
      if (!isDragging) share += (pace * Math.min(now - last, 100)) / PERIOD_MILLISECONDS;
      last = now;
      for (; share >= 1 && own === run; share--) await step();
      picture.draw(previous, state, own === run ? share : 1);
    }
  }

  board.onGrab((from, target) => {
    const index = target.closest(".obstacle")?.getAttribute("data-index");
    if (!index) return undefined;
    choose(Number(index));
    isDragging = true;
    let by: PoolPoint = [0, 0];
    return {
      move([x, y]) {
        by = [x - from[0], y - from[1]];
        picture.shift(chosen, by);
      },
      end() {
        isDragging = false;
        const [x, y] = state.obstacles[chosen].position;
        if (Math.hypot(...by) < LEAST_DRAG) picture.shift(chosen, [0, 0]);
        else edit((obstacle) => moved(scene, obstacle, [x + by[0], y + by[1]]));
      },
    };
  });
  context.onKey(({ key }) => {
    const by = ARROW_STEPS[key];
    const count = scene.obstacles.length;
    if (by) edit((own) => moved(scene, own, [own.position[0] + STEP * by[0], own.position[1] + STEP * by[1]]));
    else if (key === "[" || key === "]") choose((chosen + (key === "]" ? 1 : count - 1)) % count);
    else if (key === " ") setPlaying(!isPlaying);
    else if (key === ".") stepOnce();
    else if (key.toLowerCase() === "r") reset();
    else return false;
    return true;
  });

  const games = select("Game", GAMES, game, (name) => {
    game = name;
    context.showCode(codeFor(game));
    start();
  });
  const paces = segments("Pace", { "1": "Real time", "2": "2×", "4": "4×", "8": "8×" }, "2", (times) => {
    pace = Number(times);
  });
  const colours = { Obstacle: "#8793a5", "Slows a fish": "#3cb85c", "Stuns a fish": "#e0569b" };
  context.view.append(overlay("top-left", score), overlay("bottom-left", legend(colours)));
  context.panel.append(
    group("Match", games, row(play, button("Step", stepOnce), button("Reset", reset)), paces, period),
    editor.element,
  );
  adopt(await worker.call("start", game));
  setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
}
