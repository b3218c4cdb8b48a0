import { createShape, type Shape, UnclashError } from "@unclash/core";
import { loadMesh } from "@unclash/io";
import { closeHoles, prepareMesh, type Shell } from "@unclash/mesh";
import type { Flags, Row } from "./command.js";
import { CLOSE_HOLES_FLAG } from "./flags.js";
import { formatCount } from "./format.js";

/** A shape, and what the output calls it. */
export interface Body {
  readonly name: string;
  readonly shape: Shape;
  /** With --close-holes, how many were closed. */
  readonly closedHoleCount?: number;
}

export async function loadBody(path: string, flags: Flags): Promise<Body> {
  const mesh = await loadMesh(path);
  try {
    const closed = flags.has(CLOSE_HOLES_FLAG.name) ? closeHoles(mesh) : undefined;
    return { name: path, shape: createShape(closed ?? mesh), closedHoleCount: closed?.holeCount };
  } catch (error) {
    throw error instanceof UnclashError ? new UnclashError(error.code, `${path}: ${error.message}`) : error;
  }
}

export function diagonal({ bounds: { min, max } }: Shape): number {
  return Math.hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
}

/** Whether --close-holes is yet to be tried on a body with open edges. */
export function mayHaveHoles({ shape, closedHoleCount }: Body): boolean {
  return closedHoleCount === undefined && shape.shells.some((shell) => shell.openEdgeCount > 0);
}

/** How many holes --close-holes would close, and the shells that it would leave. */
export function previewClosing(body: Body): { holeCount: number; shells: readonly Shell[] } {
  if (!mayHaveHoles(body)) return { holeCount: 0, shells: body.shape.shells };
  const closed = closeHoles(body.shape.toMesh());
  return { holeCount: closed.holeCount, shells: prepareMesh(closed).shells };
}

/** An open mesh changes what an answer means, and so do caps, so every readable report says when it has either. */
export function surfaceNotes(...bodies: Body[]): Row[] {
  const distinct = new Map(bodies.map((body) => [body.name, body]));
  return [...distinct.values()].flatMap(({ name, shape, closedHoleCount }): Row[] => {
    const notes: Row[] = closedHoleCount ? [["note", `closed ${formatCount(closedHoleCount, "hole")} in ${name}`]] : [];
    const surfaces = shape.shells.filter((shell) => shell.kind === "surface").length;
    if (surfaces === 0) return notes;
    const open =
      shape.shells.length === 1
        ? "is not a closed solid: it is a surface with no inside"
        : `has ${formatCount(surfaces, "open or flat shell")}, with no inside`;
    return [...notes, ["note", `${name} ${open}`]];
  });
}
