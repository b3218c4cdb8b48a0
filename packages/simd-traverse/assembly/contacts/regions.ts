// Labels the faces of a surveyed tree by flooding across their edges.
import { Features, FLIPPED, NO_AREA, SHARP, SHARP_ANGLE, VALLEY } from "./features";
import { endOf, NO_EDGE, normalOf, spare, startOf, tree, turnOf, twinOf } from "./survey";

const VISITED: u32 = 1 << 29;

/** @inline */
function entryOf(features: Features, face: u32): usize {
  return features.recordOf(tree.face(face)) + 12;
}

/** Whether two edges that lie along each other run the same way, which means that their faces wind differently. */
function runAlike(edge: u32, twin: u32): bool {
  const start = tree.vertex(startOf(edge));
  const end = tree.vertex(endOf(edge));
  const from = tree.vertex(startOf(twin));
  const to = tree.vertex(endOf(twin));
  return (
    (end.x - start.x) * (to.x - from.x) + (end.y - start.y) * (to.y - from.y) + (end.z - start.z) * (to.z - from.z) > 0
  );
}

/** With `orients` it crosses every edge and sets FLIPPED, and otherwise it crosses blunt ones and sets the region. */
function flood(features: Features, orients: bool): void {
  for (let seed: u32 = 0; seed < tree.faceCount; seed++) {
    if ((load<u32>(entryOf(features, seed)) & VISITED) !== 0) continue;
    const mark = VISITED | (orients ? 0 : seed);
    store<u32>(entryOf(features, seed), load<u32>(entryOf(features, seed)) | mark);
    store<u32>(spare, seed);
    for (let top = spare + 4; top !== spare; ) {
      top -= 4;
      const face = load<u32>(top);
      for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
        const twin = twinOf(edge);
        if (twin === NO_EDGE || (!orients && abs(turnOf(edge)) >= SHARP_ANGLE)) continue;
        const entry = entryOf(features, twin / 3);
        if ((load<u32>(entry) & VISITED) !== 0) continue;
        const flip = orients
          ? (load<u32>(entryOf(features, face)) & FLIPPED) ^ (runAlike(edge, twin) ? FLIPPED : 0)
          : 0;
        store<u32>(entry, load<u32>(entry) | mark | flip);
        store<u32>(top, twin / 3);
        top += 4;
      }
    }
  }
  for (let face: u32 = 0; face < tree.faceCount; face++) {
    store<u32>(entryOf(features, face), load<u32>(entryOf(features, face)) & ~VISITED);
  }
}

/** Gives each face its region and flags. The faces of an open surface are flipped until they wind alike. */
export function labelFaces(features: Features): void {
  flood(features, true);
  flood(features, false);
  for (let edge: u32 = 0; edge < 3 * tree.faceCount; edge++) {
    const entry = entryOf(features, edge / 3);
    const isSharp = turnOf(edge) >= SHARP_ANGLE;
    const isValley = turnOf(edge) <= -SHARP_ANGLE;
    const hasArea = normalOf(edge / 3).lengthSquared() > 0;
    const flags = (isSharp ? SHARP : 0) | (isValley ? VALLEY << (edge % 3) : 0) | (hasArea ? 0 : NO_AREA);
    store<u32>(entry, load<u32>(entry) | flags);
  }
}
