import type { PoolOutline, PoolPoint, PoolScene, PoolState } from "@unclash/dynamics";
import { svg } from "@unclash/viewer/dom";
import { type Board, placed, through } from "../../shell/board.js";

/** Within the rectangle that collides, from -1 to 1 each way, with the head towards +x. */
const FISH = "M1 0C.9 .8 .55 1 .3 1C0 1-.4 .45-.62 .2L-1 .95L-.88 0L-1-.95L-.62-.2C-.4-.45 0-1 .3-1C.55-1 .9-.8 1 0Z";

const blend = (from: number, to: number, share: number): number => from + share * (to - from);
const between = (from: PoolPoint, to: PoolPoint, share: number): PoolPoint => [
  blend(from[0], to[0], share),
  blend(from[1], to[1], share),
];

function outlineBetween(from: PoolOutline, to: PoolOutline, share: number): string {
  if (from.kind === "polygon" && to.kind === "polygon") {
    return `${through(to.corners.map((corner, at) => between(from.corners[at], corner, share)))}Z`;
  }
  if (from.kind !== "circle" || to.kind !== "circle") return "";
  const [[x, y], r] = [between(from.centre, to.centre, share), blend(from.radius, to.radius, share)];
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
}

function area(role: string, min: PoolPoint, max: PoolPoint, rx: number = 0): SVGElement {
  return svg("rect", { class: role, x: min[0], y: min[1], width: max[0] - min[0], height: max[1] - min[1], rx });
}

export class Picture {
  readonly #obstacles: SVGElement[];
  readonly #fish: SVGElement[];
  readonly #ball = svg("path", { class: "ball" });

  constructor(board: Board, { size: [width, height], teams, fish: build, obstacles }: PoolScene) {
    const [max, min]: PoolPoint[] = [1, -1].map((sign) => [(sign * width) / 2, (sign * height) / 2]);
    const half: PoolPoint = [build.length / 2, build.width / 2];
    this.#fish = teams.flatMap(({ fish }, team) =>
      fish.map(() =>
        svg(
          "g",
          { class: `fish team-${team}` },
          area("hull", [-half[0], -half[1]], half),
          svg("path", { d: FISH, transform: `scale(${half})` }),
        ),
      ),
    );
    this.#obstacles = obstacles.map(({ effect }, index) =>
      // The first path is a wide, unseen edge that makes a thin obstacle easy to pick up.
      svg(
        "g",
        { class: `obstacle ${effect?.kind ?? ""}`, "data-index": index },
        svg("path", { class: "grip" }),
        svg("path", {}),
      ),
    );
    board.frame(min, max);
    board.world.replaceChildren(
      area("water", min, max, 14),
      svg("path", { class: "marking", d: `M0 ${min[1]}V${max[1]}` }),
      svg("circle", { class: "marking", r: height / 7 }),
      ...teams.map(({ goal }, team) => area(`goal team-${team}`, goal.min, goal.max)),
      ...this.#obstacles,
      ...this.#fish,
      this.#ball,
    );
  }

  select(index: number): void {
    for (const [at, element] of this.#obstacles.entries()) element.classList.toggle("chosen", at === index);
  }

  /** Shows an obstacle that is being dragged beside where it is. */
  shift(index: number, [x, y]: PoolPoint): void {
    this.#obstacles[index].setAttribute("transform", placed(x, y));
  }

  /** Draws a moment between two periods. */
  draw(from: PoolState, to: PoolState, share: number): void {
    // Bodies jump home at a kick-off, and should not be seen to fly there.
    const bodies = to.lastKickOff === to.period ? to : from;
    this.#ball.setAttribute("d", outlineBetween(bodies.ball.outline, to.ball.outline, share));
    to.fish.forEach(({ position, angle, stunnedFor, slowedFor }, at) => {
      const old = bodies.fish[at];
      const turn = Math.atan2(Math.sin(angle - old.angle), Math.cos(angle - old.angle));
      this.#fish[at].setAttribute(
        "transform",
        placed(...between(old.position, position, share), old.angle + share * turn),
      );
      this.#fish[at].classList.toggle("stun", stunnedFor > 0);
      this.#fish[at].classList.toggle("slow", slowedFor > 0);
    });
    to.obstacles.forEach(({ outlines }, at) => {
      const data = outlines.map((outline, part) => outlineBetween(from.obstacles[at].outlines[part], outline, share));
      for (const path of this.#obstacles[at].children) path.setAttribute("d", data.join(""));
    });
  }
}
