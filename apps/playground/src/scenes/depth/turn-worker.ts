// Generalized depth cannot be interrupted, so it has a worker of its own, which the page ends when the pose changes.
import { createShape, IDENTITY, type Shape } from "@unclash/core";
import { generalizedPenetration } from "@unclash/motion";
import { serve } from "../../shell/worker.js";
import type { TurnApi } from "./types.js";

let shapes: Shape[] = [];

serve({
  setBodies(...meshes) {
    shapes = meshes.map((mesh) => createShape(mesh));
  },
  solve(place) {
    const start = performance.now();
    const answer = generalizedPenetration(shapes[0], place, shapes[1], IDENTITY);
    return { answer, milliseconds: performance.now() - start };
  },
} satisfies TurnApi);
