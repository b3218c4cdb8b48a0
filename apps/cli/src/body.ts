import { createShape, type Shape, UnclashError } from "@unclash/core";
import { loadMesh } from "@unclash/io";
import type { Row } from "./command.js";
import { formatCount } from "./format.js";

/** A shape, and what the output calls it. */
export interface Body {
  readonly name: string;
  readonly shape: Shape;
}

export async function loadBody(path: string): Promise<Body> {
  const mesh = await loadMesh(path);
  try {
    return { name: path, shape: createShape(mesh) };
  } catch (error) {
    throw error instanceof UnclashError ? new UnclashError(error.code, `${path}: ${error.message}`) : error;
  }
}

export function diagonal({ bounds: { min, max } }: Shape): number {
  return Math.hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
}

/** An open mesh changes what an answer means, so every readable report says when it has one. */
export function surfaceNotes(...bodies: Body[]): Row[] {
  return bodies.flatMap(({ name, shape }): Row[] => {
    const surfaces = shape.shells.filter((shell) => shell.kind === "surface").length;
    if (surfaces === 0) return [];
    if (shape.shells.length === 1) return [["note", `${name} is not a closed solid: it is a surface with no inside`]];
    return [["note", `${name} has ${formatCount(surfaces, "open or flat shell")}, with no inside`]];
  });
}
