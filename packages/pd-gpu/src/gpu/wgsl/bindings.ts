// What the shader and the host share: the buffers, and the layout of what is in them.

export const WORKGROUP_SIZE = 64;
/** How many of B's 13 axes cull pairs of nodes. */
export const CULLING_AXES = 7;

/** How many rays of distinct directions a query keeps. */
export const CANDIDATES = 4;
/** Stands for a length that is not known. */
export const FAR = 1e30;

/** Sizes of the structures below, in 32-bit words. */
export const QUERY_WORDS: number = 36 + 12 * CULLING_AXES;
export const WORK_WORDS = 12;
export const REPORT_HEADER_WORDS = 4;
export const TALLY_WORDS: number = 4 + 4 * CANDIDATES;
export const RAY_WORDS = 12;
export const PAIR_WORDS = 2;

/** A ray's status. A new ray is all zeros but for its direction. */
const RUNNING = 0;
export const EXIT_FOUND = 1;
export const PAST_LIMIT = 2;
const OUT_OF_STEPS = 3;
const STACK_FULL = 4;

export const BINDINGS: string = /* wgsl */ `
const CULLING_AXES = ${CULLING_AXES}u;
const CANDIDATES = ${CANDIDATES}u;
const WORKGROUP_SIZE = ${WORKGROUP_SIZE}u;

const RUNNING = ${RUNNING}u;
const EXIT_FOUND = ${EXIT_FOUND}u;
const PAST_LIMIT = ${PAST_LIMIT}u;
const OUT_OF_STEPS = ${OUT_OF_STEPS}u;
const STACK_FULL = ${STACK_FULL}u;

struct Body {
  firstVertexRow: u32,
  firstShellRow: u32,
  // 0 when the other body has nothing to hold a shell in.
  shellsToProbe: u32,
  hasCavity: u32,
  firstFaceRow: u32,
  // 0 when the pieces are not in use.
  hullRow: u32,
  // Where the body starts in its buffer. All other rows count from here.
  @size(8) baseRow: u32,
}

// One of B's axes, and the blend of three of A's supports that bounds A's reach along it.
struct CullingAxis {
  direction: vec3f,
  weights: vec3f,
  supports: vec3u,
}

// The frame is B's tree coordinates, about its centre. A's point p is at scale * rotation * p + offset.
struct Scene {
  rotation: mat3x3f,
  offset: vec3f,
  scale: f32,
  a: Body,
  b: Body,
  // Lengths below this are rounding.
  tolerance: f32,
  limit: f32,
}

struct Query {
  scene: Scene,
  axes: array<CullingAxis, CULLING_AXES>,
}

struct Work {
  rayCount: u32,
  stackSize: u32,
  stepsPerDispatch: u32,
  stepsPerRay: u32,
  // Each query has a run of this many rays, which are those of the round from firstRay on.
  raysPerQuery: u32,
  firstRay: u32,
  raysInRound: u32,
  // The chord from a candidate to the furthest rays around it, or 0 for rays over the whole sphere.
  spread: f32,
  // A ray stops at this many times its query's best length. 0 lets every ray run to the scene's limit.
  overshoot: f32,
}

struct Tally {
  // The bits of the least length known to be free. Positive floats are in the same order as their bits.
  best: atomic<u32>,
  // A direction and its exit each, shortest first. The exit is FAR in an empty place.
  candidates: array<vec4f, CANDIDATES>,
}

// All that the host reads back.
struct Report {
  raysLeft: atomic<u32>,
  raysGivenUp: atomic<u32>,
  tallies: array<Tally>,
}

// All that a ray needs to go on in the next dispatch, besides its stack.
struct Ray {
  direction: vec3f,
  // The bodies overlap at every distance before this.
  t: f32,
  status: u32,
  steps: u32,
  stackHeight: u32,
  // The walk under way: see nextWalk.
  walk: u32,
  // Where the walk over the sums began.
  walkStart: f32,
  // What a probe's walk has found so far.
  winding: i32,
  nearestCrossing: f32,
}

@group(0) @binding(0) var<storage, read> queries: array<Query>;
@group(0) @binding(1) var<uniform> work: Work;
@group(0) @binding(2) var<storage, read> rowsOfA: array<vec4u>;
@group(0) @binding(3) var<storage, read> rowsOfB: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> rays: array<Ray>;
// Level by level, so that neighbouring rays use neighbouring addresses.
@group(0) @binding(5) var<storage, read_write> stacks: array<vec2u>;
@group(0) @binding(6) var<storage, read_write> report: Report;

const FAR = ${FAR};

var<private> rayIndex: u32;
var<private> ray: Ray;
var<private> queryIndex: u32;
var<private> scene: Scene;

fn enterRay(index: u32) {
  rayIndex = index;
  ray = rays[index];
  queryIndex = index / work.raysPerQuery;
  scene = queries[queryIndex].scene;
}

fn bestLength() -> f32 {
  return bitcast<f32>(atomicLoad(&report.tallies[queryIndex].best));
}

fn offerLength(free: f32) {
  atomicMin(&report.tallies[queryIndex].best, bitcast<u32>(free));
}

fn push(entry: vec2u) {
  if (ray.stackHeight == work.stackSize) {
    ray.status = STACK_FULL;
    return;
  }
  stacks[ray.stackHeight * work.rayCount + rayIndex] = entry;
  ray.stackHeight++;
}

fn pop() -> vec2u {
  ray.stackHeight--;
  return stacks[ray.stackHeight * work.rayCount + rayIndex];
}

// Where A's centre is now.
fn centreOfA() -> vec3f {
  return scene.offset + ray.t * ray.direction;
}
`;
