/** Reading the two trees, as `packTree` lays them out. */
export const TREES: string = /* wgsl */ `
const A = true;
const B = false;

// A node is 26 rows of supports, a row of links and a row of sizes, with one lane for each of its four children.
// A slot names one child, as 4 * the node's first row + the lane.
const LINK_ROW = 26u;
const SIZE_ROW = 27u;
const ROOT_SLOT = 32u;

fn rowOf(body: bool, row: u32) -> vec4u {
  if (body == A) { return rowsOfA[scene.a.baseRow + row]; }
  return rowsOfB[scene.b.baseRow + row];
}

fn floatsOf(body: bool, row: u32) -> vec4f {
  return bitcast<vec4f>(rowOf(body, row));
}

// The byte offset of a node, that of a face plus one, or 0 in an empty slot.
fn linkOf(body: bool, slot: u32) -> u32 {
  return rowOf(body, slot / 4u + LINK_ROW)[slot % 4u];
}

fn sizeOf(body: bool, slot: u32) -> f32 {
  return floatsOf(body, slot / 4u + SIZE_ROW)[slot % 4u];
}

fn isLeaf(link: u32) -> bool {
  return (link & 1u) != 0u;
}

fn linkedRow(link: u32) -> u32 {
  return link / 16u;
}

struct Face {
  // One a column, in the body's own tree coordinates, about its centre.
  corners: mat3x3f,
  // 1 when the winding faces out of a solid, -1 when into it, 0 on a surface.
  side: f32,
}

fn faceAt(body: bool, row: u32) -> Face {
  let face = rowOf(body, row);
  let rows = face.xyz + select(scene.b.firstVertexRow, scene.a.firstVertexRow, body == A);
  let corners = mat3x3f(floatsOf(body, rows.x).xyz, floatsOf(body, rows.y).xyz, floatsOf(body, rows.z).xyz);
  return Face(corners, f32(bitcast<i32>(face.w) >> 30u));
}

fn unitOrZero(v: vec3f) -> vec3f {
  let squared = dot(v, v);
  return v * select(0.0, inverseSqrt(max(squared, 1e-30)), squared > 1e-30);
}

// Right-handed axes, of which the last is the given unit vector.
fn axesAlong(direction: vec3f) -> mat3x3f {
  let helper = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(direction.x) > 0.7);
  let right = normalize(cross(helper, direction));
  return mat3x3f(right, cross(direction, right), direction);
}

fn normalOf(corners: mat3x3f) -> vec3f {
  return unitOrZero(cross(corners[1] - corners[0], corners[2] - corners[0]));
}

// Flush faces only touch, whether their solids are side by side or in the same place. Sinking each face this far into
// its own solid parts them in the first case and makes them cross in the second. Surfaces stay where they are.
fn sinking(normal: vec3f, side: f32) -> vec3f {
  return -4.0 * scene.tolerance * side * normal;
}
`;
