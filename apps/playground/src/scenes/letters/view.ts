import type { RigidResponse } from "@unclash/dynamics";
import { button, figure, group, note, row, segments, slider, toggle } from "../../shell/controls.js";
import { createFloor } from "../../shell/floor.js";
import { formatCount, formatTime } from "../../shell/format.js";
import type { SceneContext } from "../../shell/scene.js";
import { Stage } from "../../shell/stage.js";
import { coalesce, connect } from "../../shell/worker.js";
import { Follower } from "./follower.js";
import { scene } from "./index.js";
import { Picture } from "./picture.js";
import type { Frame, LettersApi } from "./worker.js";

/** A slow machine gets slow motion, rather than ever longer steps. */
const LONGEST_FRAME = 1 / 50;

export async function mount(context: SceneContext): Promise<void> {
  const stage = new Stage(context);
  const worker = connect<LettersApi>(
    new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
    context.signal,
  );
  const picture = new Picture();
  const floor = createFloor();
  floor.scale.setScalar(14);
  floor.position.z = -0.16;
  stage.scene.add(floor, picture);
  const following = toggle("Camera follows the letters", true, (on) => follower.setFollowing(on));
  const follower = new Follower(stage, () => following.set(false));

  let count = 60;
  let response: RigidResponse = "impulse";
  let isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  let isStarting = false;
  const figures = { time: figure("Simulated"), awake: figure("Awake"), cost: figure("Time for 1/60 s") };
  const playButton = button("", () => play(!isPlaying), "primary");

  function show({ poses, time, awakeCount }: Frame): void {
    picture.place(poses);
    follower.follow(
      picture.letters.map((body) => poses[body][2]),
      time,
    );
    figures.time.set(`${time.toFixed(2)} s`);
    figures.awake.set(`${formatCount(awakeCount)} of ${formatCount(picture.letters.length)}`);
    stage.redraw();
  }

  /** Ends when every letter is asleep, so that a settled scene costs nothing. */
  const run = coalesce(() =>
    stage.animate(async (elapsed) => {
      if (!isPlaying || isStarting) return false;
      const seconds = Math.min(elapsed, LONGEST_FRAME);
      const frame = await worker.call("step", seconds);
      if (!isPlaying || isStarting) return false;
      show(frame);
      if (seconds > 0) figures.cost.set(formatTime(frame.milliseconds / (60 * seconds)));
      return frame.awakeCount > 0;
    }),
  );

  function play(on: boolean): void {
    isPlaying = on;
    playButton.textContent = on ? "Pause" : "Play";
    run();
  }

  const restart = coalesce(async () => {
    isStarting = true;
    context.showCode(scene.code.replace("count: 60", `count: ${count}`).replace("impulse", response));
    const letters = await worker.call("start", count, response);
    const first = await worker.call("step", 0);
    picture.build(letters);
    show(first);
    isStarting = false;
    play(isPlaying);
  });

  function toss(bodies: number[]): void {
    if (isStarting) return;
    worker.call("toss", bodies);
    play(true);
  }

  stage.onGrab((pointer) => {
    const letter = picture.letterAt(pointer);
    if (letter !== undefined) toss([letter]);
    return undefined;
  });
  context.onKey(({ key }) => {
    if (key === " ") play(!isPlaying);
    if (key === "ArrowUp") toss(picture.letters);
    return key === " " || key === "ArrowUp";
  });
  context.panel.append(
    group(
      "Run",
      row(
        playButton,
        button("Restart", restart),
        button("Toss", () => toss(picture.letters)),
      ),
      following,
    ),
    group(
      "World",
      slider("Letters", { min: 10, max: 300, step: 10, value: count }, (value) => {
        count = value;
        restart();
      }),
      segments<RigidResponse>("Response", { impulse: "Impulses", penalty: "Penalty forces" }, response, (value) => {
        response = value;
        restart();
      }),
      note("Impulses act at the time of a collision. Penalty forces grow with the depth of an overlap."),
    ),
    group("Now", ...Object.values(figures), note("Letters that have come to rest sleep until something meets them.")),
  );
  await restart();
}
