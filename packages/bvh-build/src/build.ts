import { describeValue, UnclashError } from "@unclash/math";
import { type MeshInput, type PreparedMesh, prepareMesh, type Shell } from "@unclash/mesh";
import { type Scratch, withScratch } from "@unclash/wasm";
import { type Builder, surfaceArea } from "./builder.js";
import { kernel } from "./generated/build.js";
import { DEGREES, type Degree, DOP_SIZES, type DopSize, STANDARD_DEGREE, STANDARD_K } from "./layout.js";
import { Tree } from "./tree.js";

/** The defaults make the standard layout, which every query accepts. */
export interface TreeOptions {
  /** 4 by default. */
  readonly degree?: Degree;
  /** 26 by default. */
  readonly k?: DopSize;
  /** `surfaceArea` by default. */
  readonly builder?: Builder;
}

function refuse(what: string, expected: string, value: unknown): never {
  throw new UnclashError("invalid-argument", `a tree's ${what} must be ${expected}, not ${describeValue(value)}`);
}

function checkedOptions(options: TreeOptions): Required<TreeOptions> {
  if (typeof options !== "object" || options === null) refuse("options", "an object", options);
  const { degree = STANDARD_DEGREE, k = STANDARD_K, builder = surfaceArea, ...others } = options;
  for (const name in others) refuse("option", "degree, k or builder", name);
  if (!DEGREES.includes(degree)) refuse("degree", "2, 4 or 16", degree);
  if (!DOP_SIZES.includes(k)) refuse("k", "6, 14, 18 or 26", k);
  if (typeof builder?.plan !== "function") {
    refuse("builder", "surfaceArea, longestAxis, extendedLongestAxis or the result of neuralGas()", builder);
  }
  return { degree, k, builder };
}

/** Copies a mesh into the memory as the kernel's `Source`, and returns its address. */
function copySource(scratch: Scratch, mesh: PreparedMesh): number {
  const hasCavity = mesh.shells.some((shell: Shell): boolean => shell.kind === "cavity");
  const counts = [mesh.positions.length / 3, mesh.sides.length, mesh.shells.length, Number(hasCavity)];
  const arrays = [mesh.positions, mesh.indices, mesh.sides, mesh.openEdges, mesh.shellOf];
  return scratch.copy(Uint32Array.from([...counts, ...arrays.map(scratch.copy)]));
}

/** Checks and welds a mesh, finds its solids, and builds its tree. The input is neither changed nor kept. */
export function buildTree(input: MeshInput, options: TreeOptions = {}): Tree {
  const { degree, k, builder } = checkedOptions(options);
  const mesh = prepareMesh(input);
  const triangleCount = mesh.sides.length;
  const vertexCount = mesh.positions.length / 3;
  const address = withScratch((scratch: Scratch): number => {
    const source = copySource(scratch, mesh);
    const items = scratch.allocate(32 * triangleCount);
    const plan = scratch.allocate(4 * degree * triangleCount);
    kernel().listItems(source, items);
    const nodeCount = builder.plan(plan, items, triangleCount, degree);
    return kernel().assemble(source, plan, nodeCount, degree, k, items) >>> 0;
  });
  return new Tree(address, {
    triangleCount,
    vertexCount,
    shells: mesh.shells,
    bounds: { min: mesh.min, max: mesh.max },
  });
}
