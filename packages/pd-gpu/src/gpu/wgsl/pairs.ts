/** The walk of both trees, for the pairs of triangles whose sums hold the ray. */
export const PAIRS: string = /* wgsl */ `
// Some lanes of a node: all its children when a slot is opened, or just that slot when it is not.
struct Lanes {
  node: u32,
  used: vec4<bool>,
}

fn lanesOf(body: bool, slot: u32, link: u32, opened: bool) -> Lanes {
  if (!opened) { return Lanes(slot / 4u, vec4u(0u, 1u, 2u, 3u) == vec4u(slot % 4u)); }
  return Lanes(linkedRow(link), rowOf(body, linkedRow(link) + LINK_ROW) != vec4u());
}

// Opposite supports differ in their lowest bit.
fn reachOfA(node: u32, axis: CullingAxis, against: u32) -> vec4f {
  let rows = node + (axis.supports ^ vec3u(against));
  return mat3x4f(floatsOf(A, rows.x), floatsOf(A, rows.y), floatsOf(A, rows.z)) * axis.weights;
}

// The gaps along one axis from one lane of A to the four lanes of B.
fn gaps(lowOfA: f32, highOfA: f32, lowOfB: vec4f, highOfB: vec4f) -> vec4f {
  return max(lowOfA - highOfB, lowOfB - highOfA);
}

// Tests up to four DOPs against four, and pushes the pairs that meet.
fn pushMeetingPairs(a: Lanes, b: Lanes) {
  let centre = centreOfA();
  var widest = mat4x4f();
  for (var k = 0u; k < CULLING_AXES; k++) {
    let axis = queries[queryIndex].axes[k];
    let shift = dot(axis.direction, centre);
    let high = shift + reachOfA(a.node, axis, 0u);
    let low = shift - reachOfA(a.node, axis, 1u);
    let highOfB = floatsOf(B, b.node + 2u * k);
    let lowOfB = -floatsOf(B, b.node + 2u * k + 1u);
    widest[0] = max(widest[0], gaps(low.x, high.x, lowOfB, highOfB));
    widest[1] = max(widest[1], gaps(low.y, high.y, lowOfB, highOfB));
    widest[2] = max(widest[2], gaps(low.z, high.z, lowOfB, highOfB));
    widest[3] = max(widest[3], gaps(low.w, high.w, lowOfB, highOfB));
  }
  // One tolerance for touching, and two for the rounding of the blends.
  let margin = vec4f(3.0 * scene.tolerance);
  var meeting = 0u;
  for (var i = 0u; i < 4u; i++) {
    let meets = b.used & (widest[i] <= margin) & vec4(a.used[i]);
    meeting |= dot(vec4u(meets), vec4u(1u, 2u, 4u, 8u)) << (4u * i);
  }
  for (; meeting != 0u; meeting &= meeting - 1u) {
    let pair = firstTrailingBit(meeting);
    push(vec2u(4u * a.node + pair / 4u, 4u * b.node + pair % 4u));
  }
}

// The ray jumps as soon as a sum holds it, and the walk goes on from the new place. That may pass over sums which
// hold the new place, so only a whole walk without a jump shows that none does.
fn visitPair(slots: vec2u) {
  let linkOfA = linkOf(A, slots.x);
  let linkOfB = linkOf(B, slots.y);
  if (isLeaf(linkOfA) && isLeaf(linkOfB)) {
    let jump = jumpThroughSum(faceAt(A, linkedRow(linkOfA)), faceAt(B, linkedRow(linkOfB)));
    var length = jump.length;
    if (jump.piercing && scene.a.hullRow != 0u) {
      length = max(length, jumpThroughPieces(linkedRow(linkOfA), linkedRow(linkOfB)));
    }
    ray.t += length;
    return;
  }
  // A node stays closed while the other is more than twice its size.
  let sizeOfA = scene.scale * sizeOf(A, slots.x);
  let sizeOfB = sizeOf(B, slots.y);
  let openA = !isLeaf(linkOfA) && (isLeaf(linkOfB) || 2.0 * sizeOfA >= sizeOfB);
  let openB = !isLeaf(linkOfB) && (!openA || 2.0 * sizeOfB >= sizeOfA);
  pushMeetingPairs(lanesOf(A, slots.x, linkOfA, openA), lanesOf(B, slots.y, linkOfB, openB));
}
`;
