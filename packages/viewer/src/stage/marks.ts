import { type Camera, Vector2, Vector3 } from "three";
import { svg } from "../dom.js";
import { COLORS } from "../style.js";

/** In pixels. A move that would be shorter on the screen is drawn this long, and dashed. */
const SHORTEST_ARROW = 56;
const RING_RADIUS = 9;
const HEAD_LENGTH = 13;
const AXIS_LENGTH = 22;

/** What is drawn flat over the picture, so that it stays sharp and one size: the clash is at the scene's origin. */
export function drawMarks(
  camera: Camera,
  size: Vector2,
  hasClash: boolean,
  move?: { vector: Vector3; label: string },
): SVGElement[] {
  const toScreen = (point: Vector3): Vector2 => {
    const { x, y } = point.clone().project(camera);
    return new Vector2((1 + x) / 2, (1 - y) / 2).multiply(size);
  };
  const marks = [drawAxes(camera, new Vector2(40, size.y - 40))];
  if (!hasClash) return marks;
  const place = toScreen(new Vector3());
  if (move) marks.push(drawArrow(place, toScreen(move.vector), move.label));
  const ring = { cx: place.x, cy: place.y, r: RING_RADIUS, fill: "none" };
  const strokes = [
    svg("circle", { ...ring, stroke: "#fff", "stroke-width": 6 }),
    svg("circle", { ...ring, stroke: COLORS.overlap, "stroke-width": 3 }),
  ];
  return [...marks, svg("g", { class: "place" }, ...strokes)];
}

function drawArrow(from: Vector2, to: Vector2, label: string): SVGElement {
  const length = from.distanceTo(to);
  const drawn = Math.max(length, SHORTEST_ARROW);
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const neck = drawn - HEAD_LENGTH;
  const shaft = { d: `M${RING_RADIUS} 0H${neck}`, fill: "none" };
  const head = { d: `M${drawn} 0L${neck} 6.5V-6.5Z`, "stroke-linejoin": "round" };
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return svg(
    "g",
    { class: "arrow", transform: `translate(${from.x} ${from.y})` },
    svg(
      "g",
      { transform: `rotate(${(angle * 180) / Math.PI})` },
      svg("path", { ...shaft, stroke: "#fff", "stroke-width": 6.5 }),
      svg("path", { ...head, stroke: "#fff", "stroke-width": 3 }),
      svg("path", {
        ...shaft,
        stroke: COLORS.move,
        "stroke-width": 3.5,
        "stroke-dasharray": drawn > length ? "6 3" : "none",
      }),
      svg("path", { ...head, fill: COLORS.move }),
    ),
    svg("text", { x: cos * (drawn + 8 + 4 * label.length), y: sin * (drawn + 14) }, label),
  );
}

function drawAxes(camera: Camera, corner: Vector2): SVGElement {
  const arms = [..."xyz"].flatMap((name, axis) => {
    const { x, y } = new Vector3().setComponent(axis, 1).transformDirection(camera.matrixWorldInverse);
    return [
      svg("path", { class: "axis", d: `M0 0L${x * AXIS_LENGTH} ${-y * AXIS_LENGTH}` }),
      svg("text", { x: x * (AXIS_LENGTH + 8), y: -y * (AXIS_LENGTH + 8) }, name),
    ];
  });
  return svg("g", { class: "axes", transform: `translate(${corner.x} ${corner.y})` }, ...arms);
}
