// What the shader and the host share: the buffers, and the layout of what is in them.

export const WORKGROUP_SIZE = 64;
/** How many of B's 13 axes cull pairs of nodes. */
export const CULLING_AXES = 7;

/** Sizes of the structures below, in 32-bit words. */
export const SCENE_WORDS: number = 28 + 12 * CULLING_AXES;
export const RAY_WORDS = 12;
export const PAIR_WORDS = 2;

/** A ray's status. A new ray is all zeros but for its direction. */
export const RUNNING = 0;
export const EXIT_FOUND = 1;
export const PAST_LIMIT = 2;
export const OUT_OF_STEPS = 3;
export const STACK_FULL = 4;

export const BINDINGS: string = /* wgsl */ `
const CULLING_AXES = ${CULLING_AXES}u;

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
  axes: array<CullingAxis, CULLING_AXES>,
}

struct Work {
  rayCount: u32,
  stackSize: u32,
  stepsPerDispatch: u32,
  stepsPerRay: u32,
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

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<uniform> work: Work;
@group(0) @binding(2) var<storage, read> rowsOfA: array<vec4u>;
@group(0) @binding(3) var<storage, read> rowsOfB: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> rays: array<Ray>;
// Level by level, so that neighbouring rays use neighbouring addresses.
@group(0) @binding(5) var<storage, read_write> stacks: array<vec2u>;

const FAR = 1e30;

var<private> rayIndex: u32;
var<private> ray: Ray;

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
