// The wide search, coarse to fine: the hulls, a few scouts, the whole sphere, and then ever smaller caps around the best.
import { unit, type Vec3 } from "@unclash/math";
import { Pass, type Workshop } from "./pass.js";
import { planPass } from "./plan.js";
import type { Scene } from "./scene.js";
import { CANDIDATES, FAR } from "./wgsl/bindings.js";
import type { Stage } from "./wgsl/shader.js";

/** A ray this much longer than the best can still lead down to a better minimum. */
export const OVERSHOOT = 1.25;

/** A share of the width. The scouts go first, so that their best exit can stop the many early. */
const SCOUT_SHARE = 1 / 16;
const REFINING_ROUNDS = 3;
/** A cap reaches about twice as far as the widest gap between the rays of the round before. */
const CAP_OVERLAP = 2.5;

/** A unit direction of the caller's first body, and its first exit, in the world. */
export interface Candidate {
  readonly direction: Vec3;
  readonly length: number;
}

/** Called before each read-back with the range of scenes under way. False ends the search with what it has found. */
export type Watcher = (first: number, end: number) => boolean;

interface Round {
  readonly rays: number;
  readonly spread: number;
  readonly opening: readonly Stage[];
}

function roundsOf(width: number, refiningShare: number): Round[] {
  const rounds: Round[] = [
    { rays: Math.ceil(SCOUT_SHARE * width), spread: 0, opening: ["aim", "bound"] },
    { rays: width, spread: 0, opening: ["aim"] },
  ];
  const rays = Math.ceil(refiningShare * width);
  let spread = (2 * CAP_OVERLAP) / Math.sqrt(width);
  for (let round = 0; round < REFINING_ROUNDS; round++) {
    rounds.push({ rays, spread, opening: ["aim"] });
    spread *= Math.min(0.5, CAP_OVERLAP / Math.sqrt(rays / CANDIDATES));
  }
  return rounds;
}

/** A round with more rays than the buffers hold takes several volleys. */
async function runRounds(
  pass: Pass,
  rounds: readonly Round[],
  capacity: number,
  goOn: () => boolean,
): Promise<boolean> {
  for (const { rays, spread, opening } of rounds) {
    for (let firstRay = 0; firstRay < rays; firstRay += capacity) {
      const raysPerQuery = Math.min(capacity, rays - firstRay);
      const volley = { raysPerQuery, firstRay, raysInRound: rays, spread, overshoot: OVERSHOOT };
      if (!(await pass.run(volley, opening, goOn))) return false;
    }
  }
  return true;
}

function readCandidates(floats: Float32Array, scene: Scene): Candidate[] {
  const candidates: Candidate[] = [];
  for (let at = 0; at < floats.length && floats[at + 3] < FAR / 2; at += 4) {
    const direction = scene.toWorldDirection([floats[at], floats[at + 1], floats[at + 2]]);
    const candidate = { direction: unit(direction), length: floats[at + 3] * scene.worldUnit };
    // What a driver gives back is checked before the CPU sees it.
    if (candidate.length >= 0 && candidate.direction.every(Number.isFinite)) candidates.push(candidate);
  }
  return candidates;
}

/** Each scene's candidates, shortest first. It has none if no ray got out within its limit, or before the stop. */
export async function searchInRounds(
  workshop: Workshop,
  scenes: readonly Scene[],
  watcher?: Watcher,
): Promise<Candidate[][]> {
  const { limits } = workshop;
  const width = Math.max(limits.leastWidth, Math.ceil(limits.width / scenes.length));
  const rounds = roundsOf(width, limits.refiningShare);
  const found = scenes.map((): Candidate[] => []);
  for (let first = 0, going = watcher?.(0, 0) ?? true; first < scenes.length && going; ) {
    const plan = planPass(workshop, scenes.slice(first), width);
    const end = first + plan.scenes.length;
    await Pass.use(workshop, plan, async (pass: Pass): Promise<void> => {
      going = await runRounds(pass, rounds, plan.raysPerQuery, (): boolean => watcher?.(first, end) ?? true);
      for (const [query, scene] of plan.scenes.entries())
        found[first + query] = readCandidates(pass.candidatesOf(query), scene);
    });
    first = end;
  }
  return found;
}
