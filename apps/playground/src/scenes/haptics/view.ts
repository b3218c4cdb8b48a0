import { MathUtils, MOUSE, Plane, type Raycaster, Vector3 } from "three";
import { ARROW_STEPS } from "../../shell/board.js";
import { button, figure, group, legend, note, overlay, segments, slider } from "../../shell/controls.js";
import { formatTime } from "../../shell/format.js";
import { headline } from "../../shell/headline.js";
import type { SceneContext } from "../../shell/scene.js";
import { COLORS, Stage } from "../../shell/stage.js";
import { coalesce, connect } from "../../shell/worker.js";
import { DEVICE_COLOR, HAND_COLOR, Picture } from "./picture.js";
import { CLEAR_HEIGHT, codeFor, type Device, type Settings, START } from "./settings.js";
import type { Api } from "./worker.js";

const PLANE = new Plane(new Vector3(0, 1, 0));
/** Where the device may go, and how far a key takes it. */
const REACH = { x: 100, down: -16, up: 75, degrees: 90 };
const STEP = 3;
const TILTS: Record<string, number | undefined> = { q: 5, e: -5 };
/** A tool that is still creeping after so many frames is left until the device moves. */
const MOST_SETTLING_FRAMES = 60;

export async function mount(context: SceneContext): Promise<void> {
  // The course is long and low.
  context.view.closest("main")?.style.setProperty("--phone-height", "82vw");
  const stage = new Stage(context);
  const picture = new Picture(stage);
  const worker = connect<Api>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }), context.signal);
  let settings = START;
  let prepared: Settings | undefined;
  let device: Device = { x: 18, z: -5, degrees: 0 };
  let framesLeft = 0;

  const force = headline("Force");
  const [torque, clusters, contacts, time] = ["Torque", "Clusters", "Contacts", "Time for a tick"].map(figure);
  const tilts = {
    min: -REACH.degrees,
    max: REACH.degrees,
    step: 5,
    value: 0,
    format: (degrees: number) => `${degrees}°`,
  };
  const tilt = slider("Tilt", tilts, (degrees) => move({ degrees }));

  const update = coalesce(async () => {
    if (prepared !== settings) {
      prepared = settings;
      context.showCode(codeFor(settings));
      picture.setMeshes(await worker.call("prepare", settings, device));
    }
    const held = device;
    const frame = await worker.call("move", held);
    picture.show(held, frame);
    const isFree = frame.clusters.length === 0;
    force.set(`${Math.hypot(...frame.force).toFixed(2)} N`, isFree ? "Touching nothing" : "Force on the hand");
    torque.set(`${Math.hypot(...frame.torque).toFixed(1)} N mm`);
    clusters.set(`${frame.clusters.length}`);
    contacts.set(`${frame.clusters.flatMap((cluster) => cluster.contacts).length}`);
    time.set(formatTime(frame.millisecondsPerTick));
    if (!frame.isSettled && framesLeft-- > 0) requestAnimationFrame(update);
  });

  function move(change: Partial<Device>): Promise<void> {
    const { x, z, degrees } = { ...device, ...change };
    device = {
      x: MathUtils.clamp(x, -REACH.x, REACH.x),
      z: MathUtils.clamp(z, REACH.down, REACH.up),
      degrees: MathUtils.clamp(degrees, -REACH.degrees, REACH.degrees),
    };
    tilt.set(device.degrees);
    framesLeft = MOST_SETTLING_FRAMES;
    return update();
  }

  function configure(change: Partial<Settings>): void {
    settings = { ...settings, ...change };
    move({});
  }

  function follow({ ray }: Raycaster): void {
    const point = ray.intersectPlane(PLANE, new Vector3());
    if (point) move({ x: point.x, z: point.z });
  }

  const lift = (): Promise<void> => move({ z: CLEAR_HEIGHT });
  const canvas = stage.renderer.domElement;
  canvas.style.cursor = "crosshair";
  canvas.addEventListener("pointermove", (event) => event.buttons === 0 && follow(stage.pointerAt(event)));
  stage.controls.mouseButtons.RIGHT = MOUSE.ROTATE;
  stage.onGrab((pointer, { button: pressed }) => {
    if (pressed !== 0) return undefined;
    follow(pointer);
    return { move: follow };
  });
  context.onKey(({ key }) => {
    const [step, turn] = [ARROW_STEPS[key], TILTS[key.toLowerCase()]];
    if (step) move({ x: device.x + STEP * step[0], z: device.z + STEP * step[1] });
    else if (turn) move({ degrees: device.degrees + turn });
    else if (key === "Enter") lift();
    else return false;
    return true;
  });

  const tools = segments("Tool", { probe: "Probe", block: "Block" }, START.tool, (tool) => configure({ tool }));
  const springs = {
    min: 0.1,
    max: 2,
    step: 0.1,
    value: START.stiffness,
    format: (value: number) => `${value.toFixed(1)} N/mm`,
  };
  const stiffness = slider("Stiffness", springs, (value) => configure({ stiffness: value }));
  const colours = {
    Tool: COLORS.a,
    Device: DEVICE_COLOR,
    "Force at a cluster": COLORS.overlap,
    "On the hand": HAND_COLOR,
  };
  context.view.append(overlay("top-left", force), overlay("bottom-left", legend(colours)));
  context.panel.append(
    group("Device", tools, tilt, stiffness, button("Lift it out", lift)),
    group(
      "Last tick",
      torque,
      clusters,
      contacts,
      time,
      note("However hard you push, the tool never passes through the thin wall."),
    ),
  );
  // A wide picture can come closer than a tall one.
  const aspect = context.view.clientWidth / context.view.clientHeight;
  stage.frame({ x: 0, y: 0, z: 14 }, 138 / MathUtils.clamp(aspect, 1, 1.9), { x: 0.08, y: -1, z: 0.42 });
  await move({});
}
