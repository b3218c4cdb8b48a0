import { refuseArgument } from "@unclash/math/internal";
import { type Mesh, type PreparedMesh, type Shell, transformMesh } from "@unclash/mesh";
import { heap, type Scratch, withScratch } from "@unclash/wasm";
import { buildPrepared } from "./build.js";
import { kernel } from "./generated/store.js";
import { readHeader } from "./header.js";
import { checkedOptions, type TreeOptions } from "./options.js";
import { isWithinScaleLimits, measureSource, SCALE_LIMITS, writeSource } from "./source.js";
import { Tree } from "./tree.js";

type Labels = Pick<PreparedMesh, "sides" | "openEdges" | "shellOf">;

/** A determinant below this share of its terms is rounding, and so is its sign. */
const SINGULAR_BELOW = 1e-14;

function labelsOf(address: number): Labels {
  const count = readHeader(address).triangleCount;
  return withScratch((scratch: Scratch): Labels => {
    const [sides, openEdges, shellOf] = [count, count, 4 * count].map(scratch.allocate);
    kernel().extractLabels(address, sides, openEdges, shellOf);
    return {
      sides: new Int8Array(heap.u8.subarray(sides, sides + count)),
      openEdges: heap.u8.slice(openEdges, openEdges + count),
      shellOf: heap.u32.slice(shellOf / 4, shellOf / 4 + count),
    };
  });
}

/** The cube root of the determinant, which itself may be out of range. Refuses a singular matrix. */
function meanScaleOf(matrix: ArrayLike<number>): number {
  const lengths = [0, 4, 8].map((at: number): number => Math.hypot(matrix[at], matrix[at + 1], matrix[at + 2]));
  const item = (column: number, row: number): number => matrix[4 * column + (row % 3)] / lengths[column];
  let determinant = 0;
  let terms = 0;
  for (let row = 0; row < 3; row++) {
    const even = item(0, row) * item(1, row + 1) * item(2, row + 2);
    const odd = item(0, row) * item(1, row + 2) * item(2, row + 1);
    determinant += even - odd;
    terms += Math.abs(even) + Math.abs(odd);
  }
  if (!(Math.abs(determinant) > SINGULAR_BELOW * terms)) {
    refuseArgument("the matrix is singular: it would flatten the shape");
  }
  return lengths.reduce(
    (product: number, length: number): number => product * Math.cbrt(length),
    Math.cbrt(determinant),
  );
}

function checkScale({ positions }: Mesh): void {
  const bounds = withScratch((scratch: Scratch): Tree["bounds"] =>
    measureSource(writeSource(scratch, positions.length / 3, 0, new Float64Array(), [scratch.copy(positions)])),
  );
  if (!isWithinScaleLimits(bounds)) {
    refuseArgument(`the matrix must leave the shape ${SCALE_LIMITS}`);
  }
}

function shellAreas({ positions: p, indices }: Mesh, shellOf: Uint32Array, shellCount: number): Float64Array {
  const areas = new Float64Array(shellCount);
  for (let triangle = 0; triangle < shellOf.length; triangle++) {
    const [a, b, c] = [3 * indices[3 * triangle], 3 * indices[3 * triangle + 1], 3 * indices[3 * triangle + 2]];
    const normal = (i: number, j: number): number =>
      (p[b + i] - p[a + i]) * (p[c + j] - p[a + j]) - (p[b + j] - p[a + j]) * (p[c + i] - p[a + i]);
    areas[shellOf[triangle]] += Math.hypot(normal(1, 2), normal(2, 0), normal(0, 1)) / 2;
  }
  return areas;
}

/** With corners 1 and 2 exchanged, edges 0 and 2 change places. */
function mirrorEdges(open: number): number {
  return (open & 2) | (open >> 2) | ((open & 1) << 2);
}

/**
 * A mirrored, stretched or sheared copy, by any invertible affine 4x4 matrix in column-major order. Triangles keep
 * their numbers and shells their kinds: nothing is welded again. A mirror exchanges each triangle's last two corners,
 * so that outward stays outward. The copy has the degree and k of the original unless `options` give others.
 */
export function transformTree(tree: Tree, matrix: ArrayLike<number>, options: TreeOptions = {}): Tree {
  const address = Tree.addressOfAnyLayout(tree);
  const checked = checkedOptions(options, readHeader(address));
  const mesh = transformMesh(tree.toMesh(), matrix);
  const scale = meanScaleOf(matrix);
  checkScale(mesh);
  const { sides, openEdges, shellOf } = labelsOf(Tree.addressOfAnyLayout(tree));
  const areas = shellAreas(mesh, shellOf, tree.shells.length);
  const growth = Math.abs(scale);
  const shells = tree.shells.map(
    (shell: Shell, at: number): Shell => ({
      ...shell,
      area: areas[at],
      volume: shell.volume * growth * growth * growth,
    }),
  );
  return buildPrepared(
    { ...mesh, sides, openEdges: scale < 0 ? openEdges.map(mirrorEdges) : openEdges, shellOf, shells },
    checked,
  );
}
