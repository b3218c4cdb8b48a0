// An outline is a tree's shape in one u32 a node, with nodes in depth-first order. Bit s is set when slot s holds a
// face, and bit 16 + s when it holds a node. Faces are numbered node by node. An outline has no links, so none can
// describe a cycle or a shared subtree.

/** @inline */
export function leafSlots(word: u32): u32 {
  return word & 0xffff;
}

/** @inline */
export function nodeSlots(word: u32): u32 {
  return word >> 16;
}

/** The bit for a slot that is not empty. @inline */
export function outlineBit(slot: i32, holdsFace: bool): u32 {
  return (holdsFace ? 1 : 0x10000) << slot;
}
