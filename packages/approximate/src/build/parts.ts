// A part is approximated once, however often the shape repeats it. What is not repeated makes one part together.
import { buildTree, type Tree } from "@unclash/bvh-build";
import { type Mesh, prepareMesh, type Shell } from "@unclash/mesh";
import { type Chunk, wholeChunk } from "./chunk.js";
import { type Match, Pattern } from "./congruence.js";
import { Field, type Frame } from "./field.js";

export interface PartCopy extends Pick<Match, "axes" | "shift"> {
  /** As in `Copy`. */
  readonly faces: Uint32Array;
}

export interface Part {
  readonly whole: Chunk;
  /** A repeated part is measured against itself alone, which can only make distances greater. */
  readonly field: Field;
  /** What rounding may do to a length. */
  readonly rounding: number;
  /** Rounding, and how far what the part stands for may differ from its triangles. Every bound allows for it. */
  readonly padding: number;
  readonly clearance: number;
  /** Its further instances. */
  readonly copies: readonly PartCopy[];
}

export interface Source {
  readonly tree: Tree;
  readonly frame: Frame;
  readonly field: Field;
  readonly rounding: number;
  readonly deviation: number;
  /** A cut along a face passes this far in front of it, so that rounding leaves no sliver of it on the wrong side. */
  readonly clearance: number;
}

interface Family {
  readonly faces: readonly number[];
  readonly pattern: Pattern;
  readonly copies: PartCopy[];
  deviation: number;
}

/** Copies may differ by this share of the whole diagonal, which is well above float32 rounding near the origin. */
const COPY_TOLERANCE = 2e-5;
const MAX_SHELLS = 2000;
/** How many shells with equal counts and area may be told apart. */
const MAX_LOOKALIKES = 4;

function extract({ positions, indices }: Mesh, faces: readonly number[]): Mesh {
  const numbers = new Map<number, number>();
  const points: number[] = [];
  const corners = new Uint32Array(3 * faces.length).map((_: number, at: number): number => {
    const vertex = indices[3 * faces[Math.floor(at / 3)] + (at % 3)];
    if (!numbers.has(vertex)) {
      numbers.set(vertex, numbers.size);
      points.push(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
    }
    return numbers.get(vertex) ?? 0;
  });
  return { positions: Float64Array.from(points), indices: corners };
}

function inFrame({ positions, indices }: Mesh, { centre, diagonal }: Frame): Mesh {
  return { positions: positions.map((x: number, at: number): number => (x - centre[at % 3]) / diagonal), indices };
}

function isAlike(a: Shell, b: Shell): boolean {
  return a.kind === b.kind && a.triangleCount === b.triangleCount && Math.abs(a.area - b.area) <= 1e-3 * a.area;
}

/** The shells that come more than once, those that save the most first. */
function findFamilies(mesh: Mesh, frame: Frame): Family[] {
  const { shells, shellOf } = prepareMesh(mesh);
  const facesOf = shells.map((): number[] => []);
  for (const [face, shell] of shellOf.entries()) facesOf[shell].push(face);
  const families: (Family & { shell: Shell; size: number })[] = [];
  for (const [index, shell] of shells.entries()) {
    if (shell.triangleCount < 4 || !shells.some((other: Shell): boolean => other !== shell && isAlike(shell, other)))
      continue;
    const faces = facesOf[index];
    const own = inFrame(extract(mesh, faces), frame);
    const [pattern, size] = [new Pattern(own), own.positions.length];
    const alike = families.filter((family): boolean => family.size === size && isAlike(family.shell, shell));
    const joins = (family: Family): boolean => {
      const match = family.pattern.match(pattern, COPY_TOLERANCE);
      if (!match) return false;
      const pairs = family.faces.flatMap((face: number, k: number): number[] => [face, faces[match.triangles[k]]]);
      family.copies.push({ axes: match.axes, shift: match.shift, faces: Uint32Array.from(pairs) });
      family.deviation = Math.max(family.deviation, match.deviation);
      return true;
    };
    if (!alike.some(joins) && alike.length < MAX_LOOKALIKES) {
      families.push({ shell, size, faces, pattern, copies: [], deviation: 0 });
    }
  }
  const repeated = families.filter((family: Family): boolean => family.copies.length > 0);
  return repeated.sort((a, b): number => b.copies.length * b.shell.area - a.copies.length * a.shell.area);
}

/** At most `most` parts. The trees that they need go to `owned`, for the caller to dispose. */
export function findParts(source: Source, most: number, inner: boolean, owned: Tree[]): Part[] {
  const { tree, frame, rounding, clearance } = source;
  const mesh = tree.toMesh();
  const makePart = (own: Mesh, field: Field, faces?: readonly number[], family?: Family): Part => {
    const { positions, indices } = inFrame(own, frame);
    const padding = rounding + source.deviation + (family?.deviation ?? 0);
    return {
      whole: wholeChunk(positions, indices, faces),
      field,
      rounding,
      padding,
      clearance,
      copies: family?.copies ?? [],
    };
  };
  // A cavity would change a solid beside it, and an open shell has no inside to stand for it.
  const { shells } = tree;
  const standsAlone = ({ kind }: Shell): boolean => kind === "solid" || (kind === "surface" && !inner);
  const mayShare = most > 1 && shells.length > 1 && shells.length <= MAX_SHELLS && shells.every(standsAlone);
  const families = mayShare ? findFamilies(mesh, frame).slice(0, most - 1) : [];
  if (families.length === 0) return [makePart(mesh, source.field)];

  const isTaken = new Uint8Array(tree.triangleCount);
  const partOf = (faces: readonly number[], family?: Family): Part => {
    const own = extract(mesh, faces);
    owned.push(buildTree(own));
    return makePart(own, new Field(owned[owned.length - 1], frame, false), faces, family);
  };
  const parts = families.map((family: Family): Part => {
    for (const copy of family.copies) for (const face of copy.faces) isTaken[face] = 1;
    return partOf(family.faces, family);
  });
  const rest = [...isTaken.keys()].filter((face: number): boolean => !isTaken[face]);
  return rest.length > 0 ? [...parts, partOf(rest)] : parts;
}
