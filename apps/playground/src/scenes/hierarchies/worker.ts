import { approximate, createShape, type Mesh, type Shape } from "@unclash/core";
import { loadMesh } from "@unclash/io";
import { HierarchyHelper } from "@unclash/three";
import { Box3, type BufferGeometry, Vector3 } from "three";
import { serve } from "../../shell/worker.js";
import { centred } from "../depth/models.js";
import { MODELS } from "./models.js";
import type { Settings } from "./settings.js";

export interface Request {
  /** The name of a generated model, or a file. */
  readonly source: string | File;
  /** Equal for equal sources. */
  readonly modelId: number;
  /** Without them, the answer is the model itself. */
  readonly settings?: Settings;
}

export type Drawing = Record<"position" | "color", Float32Array>;

export interface Level {
  readonly faces: Drawing;
  readonly edges: Drawing;
  readonly volumeCount: number;
}

export interface Hierarchy {
  /** A tree's has only the level that was asked for. */
  readonly levels: Level[];
  readonly levelCount: number;
  readonly milliseconds: number;
  readonly approximation?: { nodeCount: number; error: number; kinds: string[] };
}

export interface Model {
  /** Centred, so that one from far away can still be drawn in float32. */
  readonly mesh: Mesh;
  readonly size: number[];
}

export type Api = { solve(request: Request): Promise<Model | Hierarchy> };

let kept: (Model & { modelId: number; shape: Shape; milliseconds: number }) | undefined;

async function open({ source, modelId }: Request): Promise<NonNullable<typeof kept>> {
  if (kept?.modelId === modelId) return kept;
  const { mesh } = centred(typeof source === "string" ? MODELS[source]() : await loadMesh(source));
  const box = new Box3().setFromArray(mesh.positions);
  const start = performance.now();
  const shape = createShape(mesh);
  kept?.shape.dispose();
  kept = { modelId, mesh, size: box.getSize(new Vector3()).toArray(), shape, milliseconds: performance.now() - start };
  return kept;
}

function draw(source: HierarchyHelper["source"], level: number): Level & { levelCount: number } {
  const { faces, edges, volumeCount, levelCount } = new HierarchyHelper(source, level);
  const arrays = ({ attributes: { position, color } }: BufferGeometry): Drawing =>
    ({ position: position.array, color: color.array }) as Drawing;
  return { faces: arrays(faces.geometry), edges: arrays(edges.geometry), volumeCount, levelCount };
}

async function solve(request: Request): Promise<Model | Hierarchy> {
  const { mesh, size, shape, milliseconds } = await open(request);
  if (!request.settings) return { mesh, size };
  const { kind, level, maxNodes, side } = request.settings;
  if (kind === "tree") {
    const drawn = draw(shape, level);
    const levels = Object.assign([], { [Math.min(level, drawn.levelCount - 1)]: drawn });
    return { levels, levelCount: drawn.levelCount, milliseconds };
  }
  const start = performance.now();
  const rough = approximate(shape, { maxNodes, side });
  const spent = performance.now() - start;
  const { levelCount, nodeCount, error } = rough;
  const levels = Array.from({ length: levelCount }, (_, at) => draw(rough, at));
  const kinds = [...new Set(rough.nodes.map(({ volume }) => volume.kind))];
  rough.dispose();
  return { levels, levelCount, milliseconds: spent, approximation: { nodeCount, error, kinds } };
}

serve({ solve } satisfies Api);
