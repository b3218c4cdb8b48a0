/** Whether a shell is in the other body's solid, and for how long it stays there. */
export const PROBES: string = /* wgsl */ `
// A point of one shell and its path through the other body as the ray advances, in that body's tree coordinates.
// The signed crossings of the path tell whether the point is inside, and it stays so at least until the first one.
struct Probe {
  outer: bool,
  origin: vec3f,
  direction: vec3f,
  // The length of one of the outer body's units.
  unit: f32,
}

// A point on a face with no simple coordinates, so that its path does not follow the edges of an aligned mesh.
const PROBE_WEIGHTS = vec3f(0.2763932, 0.3183099, 0.4052969);

// A's shells are numbered first, then B's.
fn probeOf(shell: u32) -> Probe {
  let inner = shell < scene.a.shellsToProbe;
  let row = select(scene.b.firstShellRow - scene.a.shellsToProbe, scene.a.firstShellRow, inner == A) + shell;
  let face = faceAt(inner, rowOf(inner, row).x);
  let point = face.corners * PROBE_WEIGHTS;
  let sunk = sinking(normalOf(face.corners), face.side);
  if (inner == A) {
    return Probe(B, scene.rotation * (scene.scale * point + sunk) + centreOfA(), ray.direction, 1.0);
  }
  let origin = (point + sunk - centreOfA()) * scene.rotation / scene.scale;
  return Probe(A, origin, -ray.direction * scene.rotation, scene.scale);
}

// Which side of an edge the origin is on. Comparing the two products, which cannot be fused as their difference can,
// and breaking ties by the edge's direction gives opposite answers for the two faces at an edge.
fn sideOfEdge(start: vec2f, end: vec2f) -> f32 {
  let left = start.x * end.y;
  let right = start.y * end.x;
  if (left != right) { return select(-1.0, 1.0, left > right); }
  return select(sign(end.x - start.x), sign(start.y - end.y), start.y != end.y);
}

fn crossFace(probe: Probe, face: Face) {
  let axes = axesAlong(probe.direction);
  let view = mat2x3f(axes[0], axes[1]);
  let p = (face.corners[0] - probe.origin) * view;
  let q = (face.corners[1] - probe.origin) * view;
  let r = (face.corners[2] - probe.origin) * view;
  let turn = sideOfEdge(p, q);
  if (turn == 0.0 || face.side == 0.0 || sideOfEdge(q, r) != turn || sideOfEdge(r, p) != turn) { return; }

  // A face that the probe is on counts as passed, so a probe on the boundary is inside only when it heads in.
  let normal = turn * normalOf(face.corners);
  let height = probe.unit * dot(normal, face.corners[0] - probe.origin);
  if (height <= scene.tolerance) { return; }
  ray.winding += i32(turn * face.side);
  // The nearest corner is a floor for a crossing at a grazing angle, and the furthest a ceiling.
  let along = probe.unit * (probe.direction * face.corners - dot(probe.direction, probe.origin));
  let crossing = clamp(height / max(dot(normal, probe.direction), 1e-12), smallest(along), largest(along));
  ray.nearestCrossing = min(ray.nearestCrossing, max(crossing, scene.tolerance));
}

// Pushes the children whose boxes the probe's path meets.
fn pushCrossedChildren(probe: Probe, node: u32) {
  let margin = scene.tolerance / probe.unit;
  var entry = vec4f();
  var exit = vec4f(FAR);
  for (var k = 0u; k < 3u; k++) {
    let backwards = u32(probe.direction[k] < 0.0);
    let start = select(probe.origin[k], -probe.origin[k], backwards == 1u);
    let perLength = 1.0 / max(abs(probe.direction[k]), 1e-12);
    entry = max(entry, (-floatsOf(probe.outer, node + 2u * k + 1u - backwards) - margin - start) * perLength);
    exit = min(exit, (floatsOf(probe.outer, node + 2u * k + backwards) + margin - start) * perLength);
  }
  let met = (entry <= exit) & (rowOf(probe.outer, node + LINK_ROW) != vec4u());
  for (var lane = 0u; lane < 4u; lane++) {
    if (met[lane]) { push(vec2u(4u * node + lane, 0u)); }
  }
}

fn visitProbedSlot(probe: Probe, slot: u32) {
  let link = linkOf(probe.outer, slot);
  if (isLeaf(link)) {
    crossFace(probe, faceAt(probe.outer, linkedRow(link)));
  } else {
    pushCrossedChildren(probe, linkedRow(link));
  }
}

// A probe outside the other body's box needs no walk.
fn startProbe(probe: Probe) {
  ray.winding = 0;
  ray.nearestCrossing = FAR;
  for (var k = 0u; k < 3u; k++) {
    let row = ROOT_SLOT / 4u + 2u * k;
    if (probe.origin[k] > floatsOf(probe.outer, row).x || -probe.origin[k] > floatsOf(probe.outer, row + 1u).x) { return; }
  }
  push(vec2u(ROOT_SLOT, 0u));
}

// A negative count is a lobe that a shell turned inside out by crossing itself, unless cavities overlap there.
fn probeIsInside(probe: Probe) -> bool {
  let hasCavity = select(scene.b.hasCavity, scene.a.hasCavity, probe.outer == A) != 0u;
  return ray.winding > 0 || (ray.winding < 0 && !hasCavity);
}
`;
