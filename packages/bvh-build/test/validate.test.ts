import { expect, test } from "vitest";
import { buildTree, validateTree } from "../src/index.js";
import { blockOf, hollowBoxAndSheet, layouts } from "./support.js";

const ROOT = 128 + 448;
const LINKS = 26 * 16;
const word = (block, at) => block.readUInt32LE(at);
/** The offset of the first link, below the root's slot, that passes the test. */
function findLink(block, wanted) {
  for (let node = ROOT; ; node += 448) {
    for (let at = node + LINKS; at < node + LINKS + 16; at += 4) if (wanted(word(block, at))) return at;
  }
}
const leafLink = (block) => findLink(block, (link) => link % 2 === 1);
const nodeLink = (block) => findLink(block, (link) => link > 0 && link % 2 === 0);
const nudge = (block, at, by) => block.writeFloatLE(block.readFloatLE(at) + by, at);

test.each([
  ["nodeCount", (b) => b.writeUInt32LE(1, 12)],
  ["depth", (b) => b.writeUInt32LE(1, 44)],
  ["contents", (b) => b.writeUInt32LE(1, 40)],
  ["radius", (b) => b.writeDoubleLE(0.1, 56)],
  ["not finite", (b) => b.writeDoubleLE(NaN, word(b, 32))],
  ["repeated", (b) => b.copy(b, word(b, 28) + 12, word(b, 28) + 28, word(b, 28) + 32)],
  ["uses vertex 99", (b) => b.writeUInt32LE(99, word(b, 28))],
  ["beyond an extreme", (b) => b.writeUInt32LE(word(b, word(b, 36) + 4), word(b, 36))],
  ["not on it", (b) => b.writeUInt32LE(1e6, word(b, 36))],
  ["as another does", (b) => b.writeUInt32LE(ROOT, nodeLink(b))],
  ["links to no node", (b) => b.writeUInt32LE(ROOT + 8, nodeLink(b))],
  ["links to no face", (b) => b.writeUInt32LE(2 ** 32 - 1, leafLink(b))],
  ["is empty, but", (b) => b.writeUInt32LE(0, leafLink(b))],
  ["is empty, but", (b) => b.writeFloatLE(0, findLink(b, (link) => link === 0) - 16)],
  ["does not contain", (b) => nudge(b, leafLink(b) - 16, -1e-5)],
  ["does not contain", (b) => nudge(b, 128 + 16 * 9, -1e-5)],
  ["does not contain", (b) => nudge(b, ROOT, NaN)],
  ["is loose", (b) => nudge(b, ROOT + 16 * 7, 1e-3)],
  ["has the size", (b) => nudge(b, leafLink(b) + 16, 1e-3)],
])("damage %#: %s", (problem, damage) => {
  const tree = buildTree(hollowBoxAndSheet());
  damage(blockOf(tree));
  expect(validateTree(tree)[0]).toContain(problem);
});

test.each(layouts)("degree $degree, k = $k: ruin of any word in the nodes is noticed", (layout) => {
  const tree = buildTree(hollowBoxAndSheet(), layout);
  const block = blockOf(tree);
  for (let at = 128 + 4 * layout.degree * (layout.k + 2); at < word(block, 28); at += 4 * 13) {
    block[at + 3] ^= 0x40;
    expect(validateTree(tree), `byte ${at}`).not.toEqual([]);
    block[at + 3] ^= 0x40;
  }
  expect(validateTree(tree)).toEqual([]);
});
