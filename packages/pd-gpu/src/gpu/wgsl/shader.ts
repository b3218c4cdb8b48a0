import { BINDINGS, WORKGROUP_SIZE } from "./bindings.js";
import { PAIRS } from "./pairs.js";
import { PROBES } from "./probes.js";
import { SUMS } from "./sums.js";
import { TREES } from "./trees.js";

const SEARCH = /* wgsl */ `
// A place is free when a walk over the sums, and then a walk for each shell's probe, all end without a jump.
const NO_WALK = 0u;
const SUM_WALK = 1u;
const FIRST_PROBE_WALK = 2u;

// The probe of the walk under way. It is made again after a pause, which keeps the stored rays small.
var<private> currentProbe: Probe;

fn nextWalk() {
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
    return;
  }
  currentProbe = probeOf(shell);
  startProbe(currentProbe);
}

// A bounded piece of work: one pair of nodes, one pair of triangles, or one step of a probe.
fn takeStep() {
  if (ray.t > scene.limit) {
    ray.status = PAST_LIMIT;
  } else if (ray.steps == work.stepsPerRay) {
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

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= work.rayCount) { return; }
  rayIndex = id.x;
  ray = rays[rayIndex];
  if (ray.status != RUNNING) { return; }
  if (ray.walk >= FIRST_PROBE_WALK) { currentProbe = probeOf(ray.walk - FIRST_PROBE_WALK); }
  for (var i = 0u; i < work.stepsPerDispatch && ray.status == RUNNING; i++) { takeStep(); }
  rays[rayIndex] = ray;
}
`;

/** One invocation a ray: advances it towards its first exit, the least t at which A moved by t * direction is free. */
export const RAY_SHADER: string = /* @__PURE__ */ [BINDINGS, TREES, SUMS, PAIRS, PROBES, SEARCH].join("");
