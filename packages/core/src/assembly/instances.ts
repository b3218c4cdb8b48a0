import { type Bounds, UnclashError } from "@unclash/math";
import { describeValue, diagonalOf, reachOf, refuseArgument, refuseOption } from "@unclash/math/internal";
import { type Mesh } from "@unclash/mesh";
import { MAX_COORDINATE } from "@unclash/mesh/internal";
import { splitMatrix, stretchBounds } from "../split-matrix.js";
import { Catalogue, type CatalogueEntry, checkSize } from "./catalogue.js";
import { isLength } from "./options.js";
import { createPacer } from "./pacer.js";
import type { AssemblyPart, SkippedPart } from "./types.js";

/** How to make a shape, on any thread. */
export interface Recipe {
  /** Equal recipes are one object, with one number. */
  readonly number: number;
  readonly mesh: number;
  readonly stretch: number[] | undefined;
  readonly bounds: Bounds;
}

/** A part as a shape at a pose. */
export interface Instance {
  readonly part: AssemblyPart;
  readonly entry: CatalogueEntry;
  readonly recipe: Recipe;
  /** A checked matrix, rigid but for `scale`. */
  readonly pose: number[];
  readonly scale: number;
  /** These three are in the world's units. No coordinate on the way to the world is larger than `reach`. */
  readonly diagonal: number;
  readonly reach: number;
  readonly rounding: number;
}

export interface Instances {
  readonly instances: Instance[];
  readonly meshes: readonly Mesh[];
  readonly skipped: SkippedPart[];
}

const FLOAT32_ROUNDING = 2 ** -24;

export function compareTexts(first: string, second: string): number {
  return first < second ? -1 : Number(first > second);
}

/** Checks all but the geometry. Everything later follows the order of the ids, so the caller's order cannot matter. */
export function sortParts(parts: readonly AssemblyPart[]): AssemblyPart[] {
  if (!Array.isArray(parts)) refuseOption("the parts", "an array", parts);
  for (const [at, part] of parts.entries()) {
    if (typeof part?.id !== "string") refuseOption(`the id of part ${at}`, "a string", part?.id);
    const { name, path = [], rounding = 0 } = part;
    if (typeof name !== "string") refuseOption(`the name of part ${at}`, "a string", name);
    if (!(Array.isArray(path) && path.every((step: unknown): boolean => typeof step === "string"))) {
      refuseOption(`the path of part ${at}`, "a list of names", path);
    }
    if (typeof rounding !== "number") refuseOption(`the rounding of part ${at}`, "a number", rounding);
  }
  const sorted = [...parts].sort((a: AssemblyPart, b: AssemblyPart): number => compareTexts(a.id, b.id));
  const twin = sorted.find((part: AssemblyPart, at: number): boolean => part.id === sorted[at + 1]?.id);
  if (twin) refuseArgument(`two parts have the id ${describeValue(twin.id)}`);
  return sorted;
}

/** A part with a broken mesh or matrix is skipped, so that it does not stop the others from being checked. */
export async function placeParts(parts: readonly AssemblyPart[]): Promise<Instances> {
  const catalogue = new Catalogue();
  const recipes = new Map<string, Recipe>();
  const instances: Instance[] = [];
  const skipped: SkippedPart[] = [];
  const pacer = createPacer();
  for (const part of parts) {
    try {
      instances.push(placePart(part, catalogue.entryOf(part.mesh), recipes));
    } catch (error) {
      if (!(error instanceof UnclashError)) throw error;
      skipped.push({ id: part.id, name: part.name, reason: error.message });
    }
    if (pacer.isDue()) await pacer.pause();
  }
  return { instances, meshes: catalogue.meshes, skipped };
}

function placePart(part: AssemblyPart, entry: CatalogueEntry, recipes: Map<string, Recipe>): Instance {
  const { pose, stretch, drift } = splitMatrix(part.matrix, entry.bounds);
  const key = `${entry.number} ${stretch}`;
  let recipe = recipes.get(key);
  if (!recipe) {
    const bounds = stretch ? stretchBounds(entry.bounds, stretch) : entry.bounds;
    checkSize(bounds);
    recipe = { number: recipes.size, mesh: entry.number, stretch, bounds };
    recipes.set(key, recipe);
  }
  const scale = Math.hypot(pose[0], pose[1], pose[2]);
  const ownReach = scale * reachOf(recipe.bounds);
  const reach = ownReach + Math.hypot(pose[12], pose[13], pose[14]);
  if (reach > MAX_COORDINATE) throw new UnclashError("invalid-pose", "its matrix takes it beyond the limit of 1e102");
  const stored = part.rounding ?? (part.mesh.positions instanceof Float32Array ? FLOAT32_ROUNDING * ownReach : 0);
  if (!isLength(stored)) refuseOption("its rounding", "a finite length, 0 or more", stored);
  return {
    part,
    entry,
    recipe,
    pose,
    scale,
    diagonal: scale * diagonalOf(recipe.bounds),
    reach,
    rounding: Math.max(stored, drift),
  };
}
