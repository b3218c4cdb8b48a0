import {
  type AdapterInfo,
  type Backend,
  createShape,
  createSolver,
  distance,
  IDENTITY,
  type Penetration,
  penetration,
  type Solver,
  type Vec3,
} from "@unclash/core";
import { loadMesh } from "@unclash/io";
import { add, length, scale, subtract } from "@unclash/math";
import { moveAndSlide } from "@unclash/motion";
import { announce, serve } from "../../shell/worker.js";
import { centred, generate } from "./models.js";
import { type Body, overlapOf } from "./overlap.js";
import { type Bounds, type DepthApi, type Model, type Place, START, USUAL_RADIUS } from "./types.js";

const RAY_COUNT = 500;
const GLANCE_MILLISECONDS = 10;
const NEWS_MILLISECONDS = 100;

/** Evenly spread, on a Fibonacci spiral. */
const DIRECTIONS = Array.from({ length: RAY_COUNT }, (_, i): Vec3 => {
  const z = 1 - (2 * i + 1) / RAY_COUNT;
  const angle = i * Math.PI * (3 - Math.sqrt(5));
  return [Math.sqrt(1 - z * z) * Math.cos(angle), Math.sqrt(1 - z * z) * Math.sin(angle), z];
});

let bodies: Body[] = [];
let previous: Penetration | undefined;
let stopper = new AbortController();
let running: Promise<unknown> = Promise.resolve();
const solvers: Partial<Record<Backend, Solver>> = {};

/** Stops the long job under way, and runs this one once that has let go of the shapes. */
function takeOver<Value>(job: (signal: AbortSignal) => Promise<Value>): Promise<Value | undefined> {
  stopper.abort();
  stopper = new AbortController();
  const { signal } = stopper;
  const result = running.then(() => (signal.aborted ? undefined : job(signal)));
  running = result.catch(() => undefined);
  return result.then((value) => (signal.aborted ? undefined : value));
}

/** A software adapter is only named here: its shaders take seconds to compile, which waits until it is chosen. */
async function findAdapter(): Promise<AdapterInfo | undefined> {
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  if (!adapter) return undefined;
  const solver = await createSolver({ backend: "auto" });
  if (solver.adapter) solvers.webgpu = solver;
  const { description, vendor, architecture } = adapter.info;
  return solver.adapter ?? { name: description || `${vendor} ${architecture}`.trim(), software: true };
}

/** Two files that are near each other start as they were saved. Other pairs are brought together until they overlap. */
function startOf(moving: Model, fixed: Model): Place {
  const saved = moving.centre && fixed.centre && subtract(moving.centre, fixed.centre);
  if (saved && length(saved) < moving.radius + fixed.radius) return { position: saved, rotation: [0, 0, 0, 1] };
  const places = [1, 0.85, 0.7, 0.55, 0.4, 0.2, 0].map((share) => ({
    ...START,
    position: scale(START.position, (share * fixed.radius) / USUAL_RADIUS),
  }));
  const overlapsWell = (place: Place): boolean =>
    penetration(bodies[0].shape, place, bodies[1].shape, IDENTITY, { budget: 1000 }).depth >
    Math.min(moving.radius, fixed.radius) / 5;
  return places.find(overlapsWell) ?? places[0];
}

serve({
  findAdapter,

  read: async (source, radius) =>
    typeof source === "string" ? generate(source, radius) : centred(await loadMesh(source)),

  async setBodies(...models) {
    // Made first, so that a mesh that is refused leaves the old bodies in place.
    const made = models.map(({ mesh }): Body => ({ mesh, shape: createShape(mesh) }));
    const old = bodies;
    stopper.abort();
    [bodies, previous] = [made, undefined];
    await running;
    for (const { shape } of old) shape.dispose();
    const isOpen = made.some(({ shape }) => shape.shells.some(({ kind }) => kind === "surface"));
    return { start: startOf(...models), isOpen };
  },

  glance(place) {
    stopper.abort();
    const [a, b] = bodies;
    const answer = penetration(a.shape, place, b.shape, IDENTITY, { previous, timeLimit: GLANCE_MILLISECONDS });
    previous = answer;
    if (answer.depth > 0) return { answer, overlap: overlapOf(a, place, b) };
    const gap = answer.status === "apart" ? distance(a.shape, place, b.shape, IDENTITY) : undefined;
    return { answer, overlap: new Float32Array(), gap };
  },

  slide(place, target) {
    const [a, b] = bodies;
    // Sliding needs a free start, which a turn or a new model may have taken away.
    const position = add(
      place.position,
      penetration(a.shape, place, b.shape, IDENTITY, { timeLimit: 100 }).translation,
    );
    const obstacles = [{ shape: b.shape, pose: IDENTITY }];
    return moveAndSlide(a.shape, { ...place, position }, subtract(target, place.position), obstacles).pose.position;
  },

  prove: (place, backend) =>
    takeOver(async (signal) => {
      const [a, b] = bodies;
      try {
        solvers[backend] ??= await createSolver({ backend });
        const start = performance.now();
        let told = start;
        const onProgress = (bounds: Bounds): void => {
          if (signal.aborted || performance.now() < told + NEWS_MILLISECONDS) return;
          told = performance.now();
          announce(bounds);
        };
        const answer = await solvers[backend].penetration(a.shape, place, b.shape, IDENTITY, { signal, onProgress });
        if (!signal.aborted) previous = answer;
        return { answer, milliseconds: performance.now() - start };
      } catch (error) {
        // A lost device needs a new solver.
        solvers[backend]?.dispose();
        delete solvers[backend];
        throw error;
      }
    }),

  shootRays: (place) =>
    takeOver(async (signal) => {
      const [a, b] = bodies;
      const exits: number[] = [];
      let pauseAt = 0;
      for (const direction of DIRECTIONS) {
        if (performance.now() > pauseAt) {
          await new Promise((resume) => setTimeout(resume));
          pauseAt = performance.now() + 2 * GLANCE_MILLISECONDS;
        }
        if (signal.aborted) break;
        exits.push(penetration(a.shape, place, b.shape, IDENTITY, { direction }).depth);
      }
      return { directions: DIRECTIONS, exits };
    }),
} satisfies DepthApi);
