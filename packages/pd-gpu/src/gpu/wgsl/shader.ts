import { BINDINGS } from "./bindings.js";
import { PAIRS } from "./pairs.js";
import { PIECES } from "./pieces.js";
import { PROBES } from "./probes.js";
import { ROUNDS } from "./rounds.js";
import { SUMS } from "./sums.js";
import { TREES } from "./trees.js";

const SEARCH = /* wgsl */ `
// A place is free when a walk over the sums, and then a walk for each shell's probe, all end without a jump.
const NO_WALK = 0u;
const SUM_WALK = 1u;
const FIRST_PROBE_WALK = 2u;

// The probe of the walk under way. It is made again after a pause, which keeps the stored rays small.
var<private> currentProbe: Probe;

// Other rays lower it as they finish, so it is read again for each walk.
var<private> limit: f32;

fn readLimit() {
  limit = scene.limit;
  if (work.overshoot > 0.0) { limit = min(limit, work.overshoot * bestLength()); }
}

fn nextWalk() {
  readLimit();
  var again = ray.walk == NO_WALK || ray.t != ray.walkStart;
  if (ray.walk >= FIRST_PROBE_WALK && probeIsInside(currentProbe)) {
    ray.t += ray.nearestCrossing;
    again = true;
  }
  if (again) {
    ray.walk = SUM_WALK;
    ray.walkStart = ray.t;
    push(vec2u(ROOT_SLOT));
    return;
  }
  ray.walk++;
  let shell = ray.walk - FIRST_PROBE_WALK;
  if (shell == scene.a.shellsToProbe + scene.b.shellsToProbe) {
    ray.status = EXIT_FOUND;
    offerLength(ray.t);
    return;
  }
  currentProbe = probeOf(shell);
  startProbe(currentProbe);
}

// A bounded piece of work: one pair of nodes, one pair of triangles, or one step of a probe.
fn takeStep() {
  if (ray.t > limit) {
    ray.status = PAST_LIMIT;
  } else if (ray.steps >= work.stepsPerRay) {
    ray.status = OUT_OF_STEPS;
  } else if (ray.stackHeight == 0u) {
    nextWalk();
  } else if (ray.walk == SUM_WALK) {
    visitPair(pop());
  } else {
    visitProbedSlot(currentProbe, pop().x);
  }
  ray.steps++;
}

// Advances a ray towards its first exit, the least t at which A moved by t * direction is free.
@compute @workgroup_size(WORKGROUP_SIZE)
fn advance(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= work.rayCount || rays[id.x].status != RUNNING) { return; }
  enterRay(id.x);
  readLimit();
  if (ray.walk >= FIRST_PROBE_WALK) { currentProbe = probeOf(ray.walk - FIRST_PROBE_WALK); }
  let pause = ray.steps + work.stepsPerDispatch;
  while (ray.steps < pause && ray.status == RUNNING) { takeStep(); }
  rays[rayIndex] = ray;
  if (ray.status == RUNNING) { atomicAdd(&report.raysLeft, 1u); }
  if (ray.status == OUT_OF_STEPS || ray.status == STACK_FULL) { atomicAdd(&report.raysGivenUp, 1u); }
}
`;

/** The entry points, in the order in which a round of rays uses them. */
export const STAGES = ["aim", "bound", "advance", "choose"] as const;
export type Stage = (typeof STAGES)[number];

export const RAY_SHADER: string = /* @__PURE__ */ [BINDINGS, TREES, SUMS, PIECES, PAIRS, PROBES, SEARCH, ROUNDS].join(
  "",
);
