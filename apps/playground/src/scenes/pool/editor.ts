import type { PoolObstacle, PoolScene } from "@unclash/dynamics";
import { html } from "@unclash/viewer/dom";
import { figure, group, note, segments, select, slider } from "../../shell/controls.js";
import { type Change, type EffectName, patrolling, resized, sizeOf, speedOf, withEffect } from "./edits.js";

export interface Editor {
  readonly element: HTMLElement;
  show(scene: PoolScene, index: number): void;
}

/** A change is worked out when its turn comes, from the obstacle as it then is. */
export type Edit = (obstacle: PoolObstacle, scene: PoolScene) => Change;

function namesOf({ obstacles }: PoolScene): string[] {
  return obstacles.map(({ name = "obstacle" }, index) => {
    const number = obstacles.slice(0, index + 1).filter((other) => other.name === name).length;
    return `${name[0].toUpperCase()}${name.slice(1)} ${number}`;
  });
}

/** The controls for the chosen obstacle. */
export function createEditor(choose: (index: number) => void, edit: (make: Edit) => void): Editor {
  const chooser = select<string>("Obstacle", {}, "0", (index) => choose(Number(index)));
  const size = slider("Size", { min: 40, max: 600, step: 10, value: 40, format: (mm) => `${mm} mm` }, (mm) =>
    edit((obstacle) => resized(obstacle, mm)),
  );
  const speed = slider("Patrol speed", { min: 0, max: 600, step: 25, value: 0, format: (mm) => `${mm} mm/s` }, (mm) =>
    edit((obstacle, scene) => patrolling(scene, obstacle, mm)),
  );
  const effects: Record<EffectName, string> = { none: "Harmless", slow: "Slows", stun: "Stuns" };
  const effect = segments("Effect on a fish", effects, "none", (kind) => edit(() => withEffect(kind)));
  const place = figure("Starts at");
  return {
    element: group("Edit", chooser, size, speed, effect, place, note("An edit starts the obstacle's script anew.")),
    show(scene, index) {
      const obstacle = scene.obstacles[index];
      const names = namesOf(scene);
      if (chooser.input.textContent !== names.join("")) {
        chooser.input.replaceChildren(...names.map((name, at) => html("option", { value: `${at}` }, name)));
      }
      chooser.set(`${index}`);
      size.set(sizeOf(obstacle));
      speed.set(speedOf(obstacle));
      speed.element.style.display = obstacle.randomTrack ? "none" : "";
      effect.set(obstacle.effect?.kind ?? "none");
      place.set(obstacle.position.join(", "));
    },
  };
}
