import "./depth.css";
import type { AdapterInfo, Backend } from "@unclash/core";
import { button, figure, group, legend, note, overlay, row, segments, toggle } from "../../shell/controls.js";
import { formatTime } from "../../shell/format.js";
import type { SceneContext } from "../../shell/scene.js";
import { COLORS, Stage } from "../../shell/stage.js";
import { handle } from "./handling.js";
import { Picker } from "./picker.js";
import { MOVE_COLOR } from "./picture.js";
import { Session } from "./session.js";
import type { Settings } from "./types.js";

function describe(adapter: AdapterInfo | undefined): string {
  if (!adapter) return "This browser has no WebGPU. Running on WASM.";
  return `Adapter: ${adapter.name}${adapter.software ? " (software, so WASM is faster)" : ""}`;
}

export async function mount(context: SceneContext): Promise<void> {
  const stage = new Stage(context);
  const times = {
    webgpu: figure("Time on WebGPU"),
    wasm: figure("Time on WASM"),
    turning: figure("Time with rotation"),
  };
  const pushOut = button("Push out", () => session.pushOut(), "primary");
  const session = new Session(context, stage, {
    onChange() {
      for (const time of Object.values(times)) time.set("–");
    },
    onTime: (job, milliseconds) => times[job].set(formatTime(milliseconds)),
    // Not `disabled`, which would take the focus from it.
    onOverlap: (overlaps) => pushOut.setAttribute("aria-disabled", `${!overlaps}`),
    onGpuFailure: () => change({ backend: "wasm" }),
  });
  const { picture, settings } = session;
  const picker = new Picker(context, session);
  const engine = segments<Backend>("Engine", { webgpu: "WebGPU", wasm: "WASM" }, "wasm", (backend) =>
    change({ backend }),
  );
  const adapterNote = note("Looking for a WebGPU adapter…");
  let dragTurns = false;

  function change(changes: Partial<Settings>): void {
    Object.assign(settings, changes);
    engine.set(settings.backend);
    times.turning.element.style.display = settings.turning ? "" : "none";
    session.refresh();
  }
  const show = (object: { visible: boolean }) => (visible: boolean) => {
    object.visible = visible;
    stage.redraw();
  };

  context.view.append(
    overlay("top-left", session.readout),
    overlay("top-right", session.globe),
    overlay(
      "bottom-left",
      legend({ Moving: COLORS.a, Fixed: COLORS.b, Overlap: COLORS.overlap, "Freeing move and freed pose": MOVE_COLOR }),
    ),
  );
  const drag = segments("A drag", { move: "Drag moves", turn: "Drag turns" }, "move", (mode) => {
    dragTurns = mode === "turn";
  });
  context.panel.append(
    picker.element,
    group(
      "Motion",
      drag,
      toggle("Allow rotation on the way out", false, (turning) => change({ turning })),
      toggle("Slide instead of overlapping", false, (sliding) => change({ sliding })),
      row(
        pushOut,
        button("Reset", () => session.reset()),
      ),
    ),
    group("Engine", engine, adapterNote, ...Object.values(times)),
    group("Show", row(toggle("Ghost", true, show(picture.ghost)), toggle("Exit rays", false, show(picture.rays)))),
  );
  change({});
  await picker.choose([]);

  handle(context, stage, {
    body: picture.moving,
    radius: () => session.models[0].radius,
    dragTurns: () => dragTurns,
    place: () => session.wish,
    moveTo: (place) => session.moveTo(place),
  });
  context.onKey(({ key }) => {
    if (key === "Enter") session.pushOut();
    return key === "Enter";
  });

  session.worker.call("findAdapter").then((adapter) => {
    adapterNote.textContent = describe(adapter);
    if (!adapter) engine.disable("webgpu");
    else if (!adapter.software) change({ backend: "webgpu" });
  });
}
