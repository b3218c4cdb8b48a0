// A file holds no bound, link or derived number. Once its arrays are checked, the tree is fitted as a new one is.
import { DOP_SIZES } from "@unclash/bv/internal";
import { MAX_TRIANGLES } from "@unclash/mesh/internal";
import { heap, type Scratch } from "@unclash/wasm";
import { damaged, openEnvelope, paddedLength, SAVED_KINDS, type SavedBytes } from "./envelope.js";
import { kernel as buildKernel } from "./generated/build.js";
import { kernel } from "./generated/store.js";
import { type Counts, readCounts } from "./header.js";
import { DEGREES } from "./layout.js";
import { type Sections, sectionsOf } from "./saved-body.js";
import { type ShellTable, shellAt } from "./shell-table.js";
import { isWithinScaleLimits, measureSource, SCALE_LIMITS, writeSource } from "./source.js";
import { Tree } from "./tree.js";

/** As in assembly/check-saved.ts. */
const WRONG_CORNERS = 1;

function checkCount(noun: string, count: number, most: number): void {
  if (count < 1 || count > most) throw damaged(`it counts ${count} ${noun}, where 1 to ${most} are possible`);
}

function checkCounts(counts: Counts, length: number): void {
  const { degree, k, triangleCount } = counts;
  if (!DEGREES.includes(degree) || !DOP_SIZES.includes(k)) throw damaged(`no tree has degree ${degree} and k = ${k}`);
  checkCount("triangles", triangleCount, MAX_TRIANGLES);
  checkCount("nodes", counts.nodeCount, triangleCount);
  checkCount("vertices", counts.vertexCount, 3 * triangleCount);
  checkCount("shells", counts.shellCount, triangleCount);
  if (paddedLength(sectionsOf(0, counts).end) !== length) throw damaged("its counts do not fit its length");
}

function checkArrays(scratch: Scratch, counts: Counts, { outline, faces, vertices }: Sections): void {
  const { degree, nodeCount, triangleCount, vertexCount } = counts;
  const seen = scratch.allocate(triangleCount + 16);
  if (!kernel().outlineIsSound(outline, nodeCount, triangleCount, degree)) {
    throw damaged("its nodes do not form one tree of its triangles, at most 64 deep");
  }
  const fault = kernel().findFaceFault(faces, triangleCount, vertexCount, seen);
  if (fault !== 0)
    throw damaged(`its ${fault === WRONG_CORNERS ? "vertex numbers" : "triangle numbers or sides"} are wrong`);
  if (!kernel().verticesAreFinite(vertices, vertexCount)) throw damaged("a vertex is not finite");
}

function readShells(scratch: Scratch, counts: Counts, { shells, faces, faceShells }: Sections): ShellTable {
  const tallies = scratch.allocate(8 * counts.shellCount);
  if (!kernel().countShellFaces(tallies, counts.shellCount, faces, counts.triangleCount, faceShells)) {
    throw damaged("a triangle belongs to a shell that does not exist");
  }
  const table = heap.f64.slice(shells / 8, faceShells / 8);
  for (let index = 0; index < counts.shellCount; index++) {
    const { kind, triangleCount, openEdgeCount, area, volume } = shellAt(table, index);
    const faceCount = heap.u32[tallies / 4 + 2 * index];
    const hasSides = heap.u32[tallies / 4 + 2 * index + 1] > 0;
    const agrees = kind !== undefined && hasSides === (kind !== "surface") && triangleCount === faceCount;
    const edgesFit = Number.isInteger(openEdgeCount) && openEdgeCount >= 0 && openEdgeCount <= 3 * faceCount;
    if (!(agrees && faceCount > 0 && edgesFit && area >= 0 && volume >= 0)) {
      throw damaged(`shell ${index} does not agree with its triangles`);
    }
  }
  return table;
}

/**
 * The tree that `saveTree` made these bytes from. They are neither changed nor kept, and need not be trusted: anything
 * but a sound tree is refused with "invalid-file" or "unsupported-format".
 */
export function loadTree(bytes: SavedBytes): Tree {
  return openEnvelope(bytes, SAVED_KINDS.tree, (body: number, length: number, scratch: Scratch): Tree => {
    const counts = readCounts(body);
    checkCounts(counts, length);
    const sections = sectionsOf(body, counts);
    checkArrays(scratch, counts, sections);
    const shells = readShells(scratch, counts, sections);
    const source = writeSource(scratch, counts.vertexCount, counts.triangleCount, shells, [sections.vertices]);
    const bounds = measureSource(source);
    if (!isWithinScaleLimits(bounds)) throw damaged(`its mesh is not ${SCALE_LIMITS}`);

    const address = buildKernel().startTree(source, counts.nodeCount, counts.degree, counts.k) >>> 0;
    kernel().copyToTree(address, sections.vertices, sections.faces, sections.faceShells);
    // The tree has its own vertices now, so the copy in the body is free for scratch.
    buildKernel().fitTree(address, sections.outline, sections.vertices);
    return new Tree(address, shells, bounds);
  });
}
