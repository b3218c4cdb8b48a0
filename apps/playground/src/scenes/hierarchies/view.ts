import { HierarchyHelper } from "@unclash/three";
import { html } from "@unclash/viewer/dom";
import {
  figure,
  fileButton,
  group,
  legend,
  note,
  overlay,
  segments,
  select,
  slider,
  toggle,
} from "../../shell/controls.js";
import { formatCount, formatLength, formatTime } from "../../shell/format.js";
import { headline } from "../../shell/headline.js";
import { latestOnly } from "../../shell/latest.js";
import type { SceneContext } from "../../shell/scene.js";
import { Stage } from "../../shell/stage.js";
import { connect } from "../../shell/worker.js";
import { MODELS } from "./models.js";
import { Picture } from "./picture.js";
import { BUDGETS, codeFor, type Settings, START } from "./settings.js";
import type { Api, Hierarchy, Model, Request } from "./worker.js";

/** Four children to a node, so this level has no more volumes than a helper draws. */
const DEEPEST_TREE_LEVEL = 7;
const KIND_NAMES = {
  sphere: "Sphere",
  aabb: "Aligned box",
  obb: "Box",
  cylinder: "Cylinder",
  prism: "Prism",
  dop: "DOP",
  hull: "Hull",
};

export async function mount(context: SceneContext): Promise<void> {
  const picture = new Picture(new Stage(context));
  const spawn = () =>
    connect<Api>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }), context.signal);
  // An approximation takes seconds, and the tree should not wait for it.
  const solveTree = latestOnly(spawn);
  let solveApproximation: typeof solveTree | undefined;
  let settings = START;
  /** An approximation opens at its leaves. */
  const levels = { tree: START.level, approximation: Infinity };
  let model: Request & Model & { hierarchies: Map<string, Hierarchy> };
  let modelCount = 0;
  let building: string | undefined;
  let showsMesh = true;

  const count = headline("Volumes");
  const colours = overlay("bottom-left");
  const about = note();
  const [nodes, error, time] = ["Nodes", "Proven error", "Time to build"].map(figure);
  const level = slider("Level", { min: 0, max: DEEPEST_TREE_LEVEL, value: START.level }, setLevel);
  const budgets = {
    min: 0,
    max: BUDGETS.length - 1,
    value: BUDGETS.indexOf(START.maxNodes),
    format: (at: number) => `${BUDGETS[at]}`,
  };
  const budget = slider("Node budget", budgets, setBudget);
  const kinds = segments("Hierarchy", { tree: "Wide tree", approximation: "Approximation" }, START.kind, (kind) =>
    change({ kind }),
  );
  const sides = segments("Side", { outer: "Cover it", inner: "Fill it" }, START.side, (side) =>
    change({ kind: "approximation", side }),
  );
  const models = select("Model", Object.fromEntries(Object.keys(MODELS).map((name) => [name, name])), "Lamp", open);

  function setLevel(wanted: number): void {
    const deepest = Number(level.input.max);
    levels[settings.kind] =
      settings.kind === "approximation" && wanted >= deepest ? Infinity : Math.max(0, Math.min(wanted, deepest));
    change({});
  }

  function setBudget(at: number): void {
    if (at in BUDGETS) change({ kind: "approximation", maxNodes: BUDGETS[at] });
  }

  const keyOf = ({ kind, maxNodes, side }: Settings): string => (kind === "tree" ? kind : `${maxNodes} ${side}`);

  /** Returns whether what the settings ask for was at hand. */
  function show(): boolean {
    const hierarchy = model.hierarchies.get(keyOf(settings));
    if (!hierarchy) return false;
    const { levelCount, approximation } = hierarchy;
    const deepest = Math.min(levelCount - 1, approximation ? Infinity : DEEPEST_TREE_LEVEL);
    const at = Math.min(levels[settings.kind], deepest);
    level.input.max = `${deepest}`;
    level.set(at);
    const drawn = hierarchy.levels[at];
    if (!drawn) return false;
    picture.showLevel(drawn);
    picture.style(
      showsMesh,
      settings.side === "inner" && approximation !== undefined && at === deepest,
      approximation !== undefined,
    );
    const noun = drawn.volumeCount === 1 ? "volume" : "volumes";
    const name = approximation ? `the ${settings.side} approximation` : "the tree of 26-DOPs";
    count.set(`${formatCount(drawn.volumeCount)} ${noun}`, `Level ${at} of ${levelCount - 1} in ${name}`);
    const share = (100 * (approximation?.error ?? 0)) / Math.hypot(...model.size);
    nodes.set(approximation ? formatCount(approximation.nodeCount) : "–");
    error.set(approximation ? `${formatLength(approximation.error, 3)} (${share.toFixed(1)}% of its size)` : "–");
    time.set(formatTime(hierarchy.milliseconds));
    const used = (approximation?.kinds ?? []) as (keyof typeof KIND_NAMES)[];
    colours.replaceChildren(
      legend(Object.fromEntries(used.map((kind) => [KIND_NAMES[kind], HierarchyHelper.COLORS[kind]]))),
    );
    context.showCode(codeFor({ ...settings, level: at }));
    return true;
  }

  async function change(changes: Partial<Settings>): Promise<void> {
    settings = { ...settings, ...changes };
    kinds.set(settings.kind);
    budget.set(BUDGETS.indexOf(settings.maxNodes));
    if (!model || show()) return;
    const isTree = settings.kind === "tree";
    count.wait(isTree ? undefined : `Fitting up to ${settings.maxNodes} nodes…`);
    const { source, modelId, hierarchies } = model;
    const key = keyOf(settings);
    const job = `${modelId} ${key}`;
    if (!isTree) {
      if (building === job) return;
      building = job;
      solveApproximation ??= latestOnly(spawn);
    }
    try {
      const solve = (!isTree && solveApproximation) || solveTree;
      const answer = (await solve({ source, modelId, settings: { ...settings, level: levels.tree } })) as
        | Hierarchy
        | undefined;
      if (!answer) return;
      hierarchies.set(key, { ...answer, levels: Object.assign(hierarchies.get(key)?.levels ?? [], answer.levels) });
      show();
    } catch (failure) {
      context.complain(failure);
      if (!isTree && keyOf(settings) === key) change({ kind: "tree" });
    } finally {
      if (building === job) building = undefined;
    }
  }

  const fileOption = html("option", { value: "", hidden: "" });
  models.input.append(fileOption);

  async function open(source: string | File): Promise<void> {
    const request = { source, modelId: ++modelCount };
    // A worker of its own, so that a bad or slow file leaves the scene as it is.
    const reader = spawn();
    count.wait("Reading…");
    try {
      const read = (await reader.call("solve", request)) as Model;
      if (request.modelId !== modelCount) return;
      model = { ...request, ...read, hierarchies: new Map() };
      if (typeof source !== "string") Object.assign(fileOption, { textContent: source.name, selected: true });
      about.textContent = `${formatCount(read.mesh.indices.length / 3)} triangles`;
      context.clearMessage();
      picture.showModel(read);
    } catch (failure) {
      if (!model) throw failure;
      context.complain(failure);
    } finally {
      reader.stop();
    }
    await change({});
  }

  context.onFiles(([file]) => open(file));
  context.onKey(({ key }) => {
    if (key === "ArrowDown" || key === "ArrowUp") setLevel(level.input.valueAsNumber + (key === "ArrowDown" ? 1 : -1));
    else if (key === "ArrowRight" || key === "ArrowLeft")
      setBudget(budget.input.valueAsNumber + (key === "ArrowRight" ? 1 : -1));
    else if (key === "Enter") change({ kind: settings.kind === "tree" ? "approximation" : "tree" });
    else return false;
    return true;
  });
  const mesh = toggle("Show the mesh", showsMesh, (on) => {
    showsMesh = on;
    change({});
  });
  context.view.append(overlay("top-left", count), colours);
  context.panel.append(
    group("Hierarchy", kinds, level, mesh, time),
    group("Approximation", budget, sides, nodes, error),
    group("Mesh", models, fileButton("Open a file…", open), about),
  );
  await open("Lamp");
}
