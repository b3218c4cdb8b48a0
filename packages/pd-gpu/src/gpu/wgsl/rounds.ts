/** The two ends of a round: making its rays, and reducing them to a few candidates for each query. */
export const ROUNDS: string = /* wgsl */ `
// The cosine of the angle within which two rays are taken to lead to one minimum.
const SAME_BASIN = 0.9;
// The golden angle, as a share of 2^32, so that any multiple of it wraps exactly.
const GOLDEN_TURN = 2654435769u;

// One of count unit vectors on a spiral, which evenly covers the cap within a chord of the z axis.
fn onSpiral(index: u32, count: u32, chord: f32) -> vec3f {
  let drop = 0.5 * chord * chord * (f32(index) + 0.5) / f32(count);
  let angle = f32(bitcast<i32>((index + count) * GOLDEN_TURN)) * (3.14159265 / 2147483648.0);
  return vec3f(sqrt(max(drop * (2.0 - drop), 0.0)) * vec2f(cos(angle), sin(angle)), 1.0 - drop);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn aim(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= work.rayCount) { return; }
  let query = id.x / work.raysPerQuery;
  let index = work.firstRay + id.x % work.raysPerQuery;
  var found = 0u;
  for (var k = 0u; k < CANDIDATES; k++) { found += u32(report.tallies[query].candidates[k].w < FAR); }
  var direction = onSpiral(index, work.raysInRound, 2.0);
  if (work.spread > 0.0 && found > 0u) {
    let each = (work.raysInRound + found - 1u) / found;
    let centre = report.tallies[query].candidates[index / each].xyz;
    direction = axesAlong(centre) * onSpiral(index % each, each, work.spread);
  }
  var aimed = Ray();
  aimed.direction = normalize(direction);
  rays[id.x] = aimed;
}

var<workgroup> shortest: array<vec4f, WORKGROUP_SIZE>;
var<workgroup> chosen: array<vec4f, CANDIDATES>;

// The shorter of two rays, unless the challenger is in the basin of one that has been chosen.
fn shorterOf(holder: vec4f, challenger: vec4f, chosenCount: u32) -> vec4f {
  var wins = challenger.w < holder.w;
  for (var k = 0u; k < chosenCount; k++) { wins &= dot(chosen[k].xyz, challenger.xyz) <= SAME_BASIN; }
  return select(holder, challenger, wins);
}

// One workgroup a query: merges its rays into its candidates. Whether a ray past the limit got to its exit depends on
// timing, so those are left out.
@compute @workgroup_size(WORKGROUP_SIZE)
fn choose(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  queryIndex = group.x;
  let cutoff = min(work.overshoot * bestLength(), 0.5 * FAR);
  let rayCount = select(0u, work.raysPerQuery, atomicLoad(&report.raysLeft) == 0u);
  var earlier = vec4f(FAR);
  if (lane < CANDIDATES) { earlier = report.tallies[queryIndex].candidates[lane]; }
  for (var place = 0u; place < CANDIDATES; place++) {
    var mine = vec4f(0.0, 0.0, 0.0, FAR);
    if (earlier.w < FAR && (rayCount == 0u || earlier.w <= cutoff)) { mine = shorterOf(mine, earlier, place); }
    for (var index = lane; index < rayCount; index += WORKGROUP_SIZE) {
      let at = queryIndex * work.raysPerQuery + index;
      if (rays[at].status == EXIT_FOUND && rays[at].t <= cutoff) {
        mine = shorterOf(mine, vec4f(rays[at].direction, rays[at].t), place);
      }
    }
    shortest[lane] = mine;
    workgroupBarrier();
    if (lane == 0u) {
      for (var other = 1u; other < WORKGROUP_SIZE; other++) { mine = shorterOf(mine, shortest[other], 0u); }
      chosen[place] = mine;
    }
    workgroupBarrier();
  }
  if (lane < CANDIDATES) { report.tallies[queryIndex].candidates[lane] = chosen[lane]; }
}
`;
