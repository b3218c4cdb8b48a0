import { resolve } from "node:path";
import {
  type Approximation,
  approximate,
  type Mesh,
  saveApproximation,
  toColliders,
  type VolumeKind,
  volumeMesh,
} from "@unclash/core";
import { type GlbNode, writeGlb } from "@unclash/io";
import { diagonal, loadBody, surfaceNotes } from "../body.js";
import { type Command, EXIT, type Flag, type Flags, type Report, type Row, UsageError } from "../command.js";
import { CLOSE_HOLES_FLAG, JSON_FLAG, readChoice, readLimit } from "../flags.js";
import { formatCount, formatNumber } from "../format.js";
import { checkOutputPath, writeOutputFile } from "../output-file.js";

const COLOURS: Readonly<Record<VolumeKind, GlbNode["color"]>> = {
  sphere: [0.9, 0.25, 0.1, 0.6],
  aabb: [0.1, 0.6, 0.7, 0.6],
  obb: [0.1, 0.3, 0.9, 0.6],
  cylinder: [0.15, 0.65, 0.15, 0.6],
  prism: [0.9, 0.65, 0.05, 0.6],
  dop: [0.8, 0.2, 0.5, 0.6],
  hull: [0.45, 0.25, 0.8, 0.6],
};
const KIND_NAMES = Object.keys(COLOURS);

const MAX_NODES: Flag = {
  name: "max-nodes",
  value: "255",
  help: "Use at most this many nodes (default 255, or 4095 with --error)",
};
const ERROR: Flag = { name: "error", value: "0.5", help: "Reach this error, in the file's units, with few nodes" };
const SIDES = ["outer", "inner"] as const;
const SIDE: Flag = { name: "side", value: SIDES.join("|"), help: "Cover the mesh (default), or stay inside its solid" };
const KINDS: Flag = { name: "kinds", value: "sphere,obb", help: `Use only these of ${KIND_NAMES.join(", ")}` };
const GLB: Flag = { name: "glb", value: "FILE", help: "Write the volumes, coloured by kind, and the mesh as a GLB" };
const LEVEL: Flag = { name: "level", value: "2", help: "Show this level in the GLB, not the leaves (the root is 0)" };
const COLLIDERS: Flag = { name: "colliders", value: "FILE", help: "Write the leaves as JSON for a physics engine" };
const SAVE: Flag = { name: "save", value: "FILE", help: "Write the hierarchy, for loadApproximation" };

function readWhole(flags: Flags, flag: Flag): number | undefined {
  const value = readLimit(flags, flag);
  if (value === undefined || Number.isInteger(value)) return value;
  throw new UsageError(`--${flag.name} must be a whole number, but is ${value}`);
}

function readKinds(flags: Flags): VolumeKind[] | undefined {
  const kinds = flags
    .get(KINDS.name)
    ?.split(",")
    .map((kind) => kind.trim());
  const unknown = kinds?.find((kind) => !KIND_NAMES.includes(kind));
  if (unknown !== undefined) throw new UsageError(`--kinds takes ${KIND_NAMES.join(", ")}, but got "${unknown}"`);
  return kinds as VolumeKind[] | undefined;
}

async function checkOutputs(flags: Flags, input: string): Promise<void> {
  const taken = new Set([resolve(input)]);
  for (const { name } of [GLB, COLLIDERS, SAVE]) {
    const path = flags.get(name);
    if (path === undefined) continue;
    if (taken.has(resolve(path))) throw new UsageError(`--${name} would overwrite ${path}, which is in use`);
    taken.add(resolve(path));
    await checkOutputPath(path);
  }
}

/** About a vertex of its own, since a GLB keeps a matrix exactly but rounds vertices to float32. */
function meshNode(name: string, { positions, indices }: Mesh, color: GlbNode["color"]): GlbNode {
  const origin = Array.from(positions.subarray(0, 3));
  const mesh = { positions: positions.map((x, at) => x - origin[at % 3]), indices };
  return { name, mesh, color, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...origin, 1] };
}

function volumeNodes(approximation: Approximation, level: number | undefined): GlbNode[] {
  return approximation
    .volumes(level)
    .map(({ node, volume }) => meshNode(`${volume.kind} ${node}`, volumeMesh(volume), COLOURS[volume.kind]));
}

export const approximateCommand: Command = {
  name: "approximate",
  summary: "A few simple volumes that stand for a mesh, with a bound on the error",
  description:
    "Covers a mesh with a small hierarchy of spheres, boxes, cylinders, prisms and hulls, or fills its solid with them.\n" +
    "The exit status is 3 if --error was not reached; the files are still written, and the error shown holds.",
  files: ["FILE"],
  flags: [MAX_NODES, ERROR, SIDE, KINDS, GLB, LEVEL, COLLIDERS, SAVE, CLOSE_HOLES_FLAG, JSON_FLAG],
  example: "unclash approximate arm.stl --max-nodes=31 --glb=arm-volumes.glb --colliders=arm.json",

  async run([file]: readonly string[], flags: Flags): Promise<Report> {
    const [maxNodes, level, kinds] = [readWhole(flags, MAX_NODES), readWhole(flags, LEVEL), readKinds(flags)];
    const side = readChoice(flags, SIDE, SIDES);
    const wanted = readLimit(flags, ERROR);
    if (level !== undefined && !flags.has(GLB.name)) throw new UsageError("--level only says what --glb shows");
    await checkOutputs(flags, file);
    const body = await loadBody(file, flags);
    const { shape } = body;
    const result = approximate(shape, {
      maxNodes,
      error: wanted,
      kinds,
      side,
    });

    const written: Row[] = [];
    const write = async ({ name }: Flag, make: () => string | Uint8Array | Promise<Uint8Array>): Promise<void> => {
      const path = flags.get(name);
      if (path === undefined) return;
      await writeOutputFile(path, await make());
      written.push([name, path]);
    };
    await write(GLB, () =>
      writeGlb([
        meshNode("shape", shape.toMesh(), [0.6, 0.6, 0.6, 1]),
        { name: "volumes", children: volumeNodes(result, level) },
      ]),
    );
    await write(COLLIDERS, () => `${JSON.stringify(toColliders(result))}\n`);
    await write(SAVE, () => saveApproximation(result));

    const { status, error, nodeCount, levelCount, byteLength } = result;
    const leaves: Partial<Record<VolumeKind, number>> = {};
    for (const { volume } of result.volumes()) leaves[volume.kind] = (leaves[volume.kind] ?? 0) + 1;
    const share = formatNumber((100 * error) / diagonal(shape), "up");
    const missed: Row[] = status === "budget" ? [["incomplete", `the error of ${wanted} was not reached`]] : [];
    return {
      json: { file, side, status, error, nodeCount, levelCount, byteLength, leaves },
      summary: `${file} has an ${side} approximation of ${formatCount(nodeCount, "node")} on ${formatCount(levelCount, "level")}.`,
      rows: [
        ["error", `at most ${formatNumber(error, "up")} (${share}% of the diagonal)`],
        [
          "leaves",
          Object.entries(leaves)
            .map(([kind, count]) => `${count} ${kind}`)
            .join(", "),
        ],
        ...missed,
        ...written,
        ...surfaceNotes(body),
      ],
      status: status === "budget" ? EXIT.incomplete : EXIT.done,
    };
  },
};
