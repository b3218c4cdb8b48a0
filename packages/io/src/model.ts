import type { Mesh } from "@unclash/mesh";
import { fileError } from "./file.js";
import { Ids, identityMatrix, MAX_PARTS, type Part } from "./part.js";
import { VertexPicker } from "./pick.js";
import type { Storage } from "./rounding.js";

/** What a format without placements holds. */
export interface Model {
  readonly mesh: Mesh;
  /** Between them they hold every triangle once. Empty where the file is not divided. */
  readonly groups: readonly Group[];
  readonly storage: Storage;
}

export interface Group {
  /** "" where the file gives none. */
  readonly name: string;
  /** The start and end of each of its stretches of the mesh's indices. */
  readonly runs: number[];
}

/** Follows statements that each name the faces after them. A name that no face follows leaves no group. */
export class GroupRecorder {
  private readonly groups: Group[] = [];
  private readonly byName: Map<string, Group> | undefined;
  private name = "";
  private start = 0;

  /** With `rejoin`, a name that comes again continues its group. */
  constructor({ rejoin }: { rejoin: boolean }) {
    this.byName = rejoin ? new Map() : undefined;
  }

  begin(name: string, corner: number): void {
    if (corner > this.start) {
      const group = this.byName?.get(this.name) ?? { name: this.name, runs: [] };
      if (group.runs.length === 0) this.groups.push(group);
      group.runs.push(this.start, corner);
      this.byName?.set(this.name, group);
    }
    this.name = name;
    this.start = corner;
  }

  finish(corner: number): Group[] {
    this.begin("", corner);
    return this.groups;
  }
}

export function splitModel(fileName: string, { mesh, groups, storage }: Model): Part[] {
  if (groups.length > MAX_PARTS) {
    throw fileError(fileName, `the file has ${groups.length} parts; the limit is ${MAX_PARTS}`, "too-large");
  }
  const roundingOf = storage.roundingIn(mesh.positions);
  const ids = new Ids();
  const toPart = (name: string, own: Mesh): Part => {
    const rounding = roundingOf(own.positions);
    return { id: ids.claim(name), name, path: [name], mesh: own, matrix: identityMatrix(), rounding };
  };
  if (groups.length < 2) return [toPart(groups[0]?.name || stemOf(fileName), mesh)];
  const picker = new VertexPicker(mesh.positions);
  return groups.map(({ name, runs }, i) => toPart(name || `part ${i + 1}`, picker.pick(gather(mesh.indices, runs))));
}

function gather(indices: Uint32Array, runs: readonly number[]): Uint32Array {
  const gathered = new Uint32Array(runs.reduce((sum, edge, i) => sum + (i % 2 ? edge : -edge), 0));
  for (let i = 0, at = 0; i < runs.length; at += runs[i + 1] - runs[i], i += 2) {
    gathered.set(indices.subarray(runs[i], runs[i + 1]), at);
  }
  return gathered;
}

/** A file's name without its folder and its ending. */
function stemOf(path: string): string {
  const name = path.slice(1 + Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")));
  const stem = name.replace(/(?<=.)\.\w+$/, "");
  return /^file:\/\//i.test(path) ? decodeURIComponent(stem) : stem;
}
