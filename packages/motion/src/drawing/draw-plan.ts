import { refuseOption } from "@unclash/math/internal";
import { type Extent, extentOf } from "../planar/rings.js";
import type { Configuration, Loose, PlanarCell, PlanarScene, Point2 } from "../planar/types.js";
import { mapShares } from "../planner/cell.js";
import { type Plan, spaceOfScene } from "../planner/plan.js";
import { type Attributes, element, extentOfPolygons, View } from "./view.js";

const WIDTH = 960;
const MARGIN = 32;
const INNER_WIDTH = WIDTH - 2 * MARGIN;
const HEADER = 88;
const SLICE_COUNT = 8;
const SLICES_IN_A_ROW = 4;
const MAX_GHOSTS = 40;
const MAX_TITLE = 80;
const UNMOVED: Configuration = [0, 0, 0];

const INK = "#1e293b";
const FAINT_INK = "#64748b";
const START_HUE = 215;
const GOAL_HUE = 150;
const FLOOR: Attributes = { fill: "#f8fafc", stroke: "#cbd5e1", "stroke-dasharray": "4 4" };
const OBSTACLE: Attributes = { fill: "#64748b", stroke: "#334155" };
const INSIDE: Attributes = { fill: "#bfdbfe" };
const WALL: Attributes = { fill: "#e11d48" };
const DOUBT: Attributes = { fill: "#f59e0b", stroke: "#f59e0b", "stroke-width": 3 };

function text(x: number, y: number, words: string, style: Attributes = {}): string {
  return element("text", { x, y, "font-size": 14, fill: FAINT_INK, ...style }, words);
}

function robotStyle(hue: number, opacity: number): Attributes {
  return {
    fill: `hsl(${hue},68%,46%)`,
    "fill-opacity": opacity,
    stroke: `hsl(${hue},70%,28%)`,
    "stroke-opacity": Math.min(1, 4 * opacity),
  };
}

function captionOf(plan: Plan): string {
  const count = (items: readonly unknown[]): string => items.length.toLocaleString("en-US");
  if (plan.status === "path")
    return `A path exists. The robot touches nothing on any move between its ${count(plan.path)} waypoints.`;
  if (plan.status === "no-path")
    return "No path exists. However the robot moves and turns, its origin (the dot) stays within the blue region.";
  const cause = plan.limit === "resolution" ? "at this resolution" : "within this number of cells";
  return `Undecided ${cause}. The most promising route is in doubt in the amber cells.`;
}

/** Configurations along a path, spaced evenly by how far the robot's points move. */
function ghostsOf(path: readonly Configuration[], radius: number): Configuration[] {
  const lengths = path.slice(1).map((to: Configuration, i: number): number => {
    const from = path[i];
    return Math.hypot(to[0] - from[0], to[1] - from[1], 0.5 * radius * (to[2] - from[2]));
  });
  const total = lengths.reduce((sum: number, length: number): number => sum + length, 0);
  const steps = Math.min(MAX_GHOSTS, Math.ceil(total / (1.1 * radius)));
  const ghosts: Configuration[] = [];
  for (let step = 1, move = 0, passed = 0; step < steps; step++) {
    const along = (total * step) / steps;
    while (passed + lengths[move] < along) passed += lengths[move++];
    const share = (along - passed) / lengths[move];
    ghosts.push(mapShares((k: number): number => path[move][k] + share * (path[move + 1][k] - path[move][k])));
  }
  return ghosts;
}

function drawPath(view: View, scene: PlanarScene, path: readonly Configuration[], radius: number): string[] {
  const ghosts = ghostsOf(path, radius);
  const hueOf = (i: number): number => Math.round(START_HUE + ((GOAL_HUE - START_HUE) * (i + 1)) / (ghosts.length + 1));
  const dot = (at: Configuration): string =>
    element("circle", { cx: view.pixel(at)[0], cy: view.pixel(at)[1], r: 2.5, fill: INK });
  return [
    ...ghosts.flatMap((at: Configuration, i: number): string[] =>
      view.polygons(scene.robot, at, robotStyle(hueOf(i), 0.14)),
    ),
    element("path", { d: view.line(path), fill: "none", stroke: INK, "stroke-width": 1.5 }),
    ...path.map(dot),
  ];
}

function drawEnd(view: View, scene: PlanarScene, end: "start" | "goal"): string[] {
  const { minX, maxX, maxY } = extentOfPolygons(scene.robot, [scene[end]]);
  const [x, y] = view.pixel([(minX + maxX) / 2, maxY]);
  const [cx, cy] = view.pixel(scene[end]);
  const halo = { stroke: "#fff", "stroke-width": 4, "paint-order": "stroke" };
  return [
    ...view.polygons(scene.robot, scene[end], robotStyle(end === "start" ? START_HUE : GOAL_HUE, 0.9)),
    element("circle", { cx, cy, r: 3.5, fill: "#fff", stroke: INK, "stroke-width": 1.5 }),
    text(x, y - 7, end, { fill: INK, "font-weight": 600, "text-anchor": "middle", ...halo }),
  ];
}

/** The wall is a surface in x, y and angle, so it is shown in cuts at even angles, from the start's on. */
function drawSlices(
  scene: PlanarScene,
  plan: Plan & { status: "no-path" },
  extent: Extent,
  top: number,
): [string[], number] {
  const spacing = 16;
  const width = (INNER_WIDTH - (SLICES_IN_A_ROW - 1) * spacing) / SLICES_IN_A_ROW;
  const rowHeight = new View(extent, 0, 0, width, width).height + 34;
  const heading = `The proof: ${plan.wall.length.toLocaleString("en-US")} cells wall the start in. In a red one, every pose collides. Cuts at eight angles:`;
  const parts = [text(MARGIN, top + 36, heading, { fill: INK })];
  for (let i = 0; i < SLICE_COUNT; i++) {
    const turned = scene.start[2] + (2 * Math.PI * i) / SLICE_COUNT;
    const angle = Math.atan2(Math.sin(turned), Math.cos(turned));
    const isCut = ({ min, max }: PlanarCell): boolean => min[2] <= angle && (angle < max[2] || max[2] === Math.PI);
    const left = MARGIN + (i % SLICES_IN_A_ROW) * (width + spacing);
    const upper = top + 52 + Math.floor(i / SLICES_IN_A_ROW) * rowHeight;
    const view = new View(extent, left, upper, width, width);
    parts.push(
      view.cells([scene.bounds], { fill: FLOOR.fill }),
      view.cells(plan.inside.filter(isCut), INSIDE),
      view.cells(plan.wall.filter(isCut), WALL),
      ...view.polygons(scene.obstacles, UNMOVED, { fill: INK, "fill-opacity": 0.35 }),
      ...view.polygons(scene.robot, [scene.goal[0], scene.goal[1], angle], { fill: "none", stroke: FAINT_INK }),
      text(left + width / 2, upper + view.height + 17, `${Math.round((180 * turned) / Math.PI)}°`, {
        "font-size": 12,
        "text-anchor": "middle",
      }),
    );
  }
  return [parts, top + 40 + (SLICE_COUNT / SLICES_IN_A_ROW) * rowHeight];
}

function extentOfScene(scene: PlanarScene, places: readonly Configuration[]): Extent {
  const extents = [extentOfPolygons(scene.robot, places), extentOfPolygons(scene.obstacles, [UNMOVED])];
  const corners = extents.flatMap(({ minX, minY, maxX, maxY }: Extent): Point2[] =>
    minX > maxX
      ? []
      : [
          [minX, minY],
          [maxX, maxY],
        ],
  );
  return extentOf([scene.bounds.min, scene.bounds.max, ...corners]);
}

/** A scene and its plan as an SVG document: the path, the wall, or where the doubt lies. */
export function drawPlan(given: Loose<PlanarScene>, plan: Plan): string {
  const scene = given as PlanarScene;
  const { radius } = spaceOfScene(scene);
  if (!["path", "no-path", "undecided"].includes(plan?.status)) refuseOption("the plan", "a result of plan", plan);
  const extent = extentOfScene(
    scene,
    plan.status === "path" ? [...plan.path, ...ghostsOf(plan.path, radius)] : [scene.start, scene.goal],
  );
  const view = new View(extent, MARGIN, HEADER, INNER_WIDTH, 680);
  const [slices, bottom] =
    plan.status === "no-path" ? drawSlices(scene, plan, extent, HEADER + view.height) : [[], HEADER + view.height];
  const height = Math.ceil(bottom + MARGIN);
  const title = [...(scene.title ?? "Motion plan")];
  const shortTitle = title.length > MAX_TITLE ? `${title.slice(0, MAX_TITLE).join("")}…` : title.join("");
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="system-ui, sans-serif" stroke-linejoin="round">`,
    element("title", {}, shortTitle),
    element("rect", { width: WIDTH, height, fill: "#fff" }),
    text(MARGIN, 42, shortTitle, { "font-size": 22, "font-weight": 600, fill: INK }),
    text(MARGIN, 66, captionOf(plan)),
    view.cells([scene.bounds], FLOOR),
    ...(plan.status === "no-path" ? [view.cells(plan.inside, INSIDE)] : []),
    ...view.polygons(scene.obstacles, UNMOVED, OBSTACLE),
    ...(plan.status === "path" ? drawPath(view, scene, plan.path, radius) : []),
    ...drawEnd(view, scene, "start"),
    ...drawEnd(view, scene, "goal"),
    ...(plan.status === "undecided" ? [view.cells(plan.doubts, DOUBT)] : []),
    ...slices,
    "</svg>\n",
  ].join("\n");
}
