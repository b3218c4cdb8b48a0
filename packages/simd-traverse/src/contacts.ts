// The contacts that the features of a tree have with another tree's, or with a curved body.
import { Tree } from "@unclash/bvh-build/internal";
import type { Pose } from "@unclash/math";
import { PLACEMENT_LENGTH, writePlacement } from "@unclash/math/internal";
import { type ContactCandidate, ConvexBody, contactId } from "@unclash/narrowphase/internal";
import { Block, heap, type Scratch, withScratch } from "@unclash/wasm";
import { vec3At } from "./arguments.js";
import type { Operand } from "./convex-queries.js";
import { kernel } from "./generated/contacts.js";

export interface FeatureContacts {
  readonly candidates: ContactCandidate[];
  /** Whether faces of two trees intersect. False where one body is curved. */
  readonly crossed: boolean;
  /** No shorter move frees the bodies. It may be 0 though they overlap. */
  readonly provenDepth: number;
  /** How thick touching is for this pair, in the world. */
  readonly tolerance: number;
}

/** Mirrors assembly/contacts/candidates.ts. */
const CANDIDATE_LENGTH = 12;

const found = /* @__PURE__ */ new WeakMap<Tree, Block>();

/** The address of a tree's features. They are found at the first call, and freed with it. */
function featuresOf(tree: Tree): number {
  const address = Tree.addressOf(tree);
  let block = found.get(tree);
  if (block === undefined) {
    const { findFeatures, surveyBytes } = kernel();
    const find = (scratch: Scratch): number =>
      findFeatures(address, scratch.allocate(surveyBytes(tree.triangleCount, tree.vertexCount))) >>> 0;
    block = new Block(withScratch(find), "shape");
    Tree.attach(tree, block);
    found.set(tree, block);
  }
  return block.address;
}

function readCandidate(at: number): ContactCandidate {
  const numbers = heap.f64;
  const id = contactId(numbers[at], numbers[at + 1]);
  return {
    id,
    pointB: vec3At(at + 6),
    normal: vec3At(at + 9),
    distance: numbers[at + 2],
    firm: numbers[at + 3] > 0,
    leaning: numbers[at + 4] > 0,
    slip: numbers[at + 5],
  };
}

/**
 * Candidates for `reduceContacts`, at distances up to `margin`, for two trees or for a tree and a sphere, capsule,
 * cylinder or cone. They come from where the surfaces meet, so a body that lies wholly inside the other may have none.
 */
export function featureContacts(a: Operand, poseA: Pose, b: Operand, poseB: Pose, margin: number): FeatureContacts {
  const first = a instanceof Tree ? featuresOf(a) : ConvexBody.addressOf(a);
  const second = a instanceof Tree && !(b instanceof Tree) ? ConvexBody.addressOf(b) : featuresOf(b as Tree);
  const exports = kernel();
  const placements = exports.placementsAddress() >> 3;
  writePlacement(heap.f64, placements, poseA);
  writePlacement(heap.f64, placements + PLACEMENT_LENGTH, poseB);
  try {
    let count: number;
    if (!(a instanceof Tree)) count = exports.roundContacts(first, second, false, margin);
    else if (!(b instanceof Tree)) count = exports.roundContacts(second, first, true, margin);
    else count = exports.treeContacts(first, second, margin);
    const start = exports.candidatesAddress() >>> 3;
    const candidates: ContactCandidate[] = [];
    for (let index = 0; index < count; index++) candidates.push(readCandidate(start + CANDIDATE_LENGTH * index));
    return {
      candidates,
      crossed: Boolean(exports.facesCrossed()),
      provenDepth: exports.leastDepth(),
      tolerance: exports.touchThickness(),
    };
  } finally {
    exports.trimLists();
  }
}
