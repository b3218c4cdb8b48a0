import { FACE_BYTES, HEADER_BYTES, type Report, type TreeView } from "./tree-view.js";

const MAX_DEPTH = 64;
/** In tree coordinates, where a tree is 1 to 2 across. */
const MOST_SPARE = 2e-6;

/** The unit directions of the supports, as x y z each. */
function directionsOf(k: number): number[][] {
  // biome-ignore format: one line for each kind of axis
  const axes = [
    [1, 0, 0], [0, 1, 0], [0, 0, 1],
    ...(k === 14 || k === 26 ? [[1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1]] : []),
    ...(k >= 18 ? [[1, 1, 0], [1, -1, 0], [1, 0, 1], [1, 0, -1], [0, 1, 1], [0, 1, -1]] : []),
  ];
  return axes.flatMap((axis: number[]): number[][] =>
    [1, -1].map((sign: number): number[] => axis.map((x: number): number => (sign * x) / Math.hypot(...axis))),
  );
}

/** Visits no node twice, so it ends whatever the links are. The faces must be sound. */
class NodeWalk {
  readonly #view: TreeView;
  readonly #report: Report;
  readonly #directions: number[][];
  /** For each depth, how far the vertices below the slot being checked there reach in each direction. */
  readonly #reaches: Float64Array[];
  readonly nodesMet: Uint8Array;
  readonly facesMet: Uint8Array;
  depth: number = 0;

  constructor(view: TreeView, report: Report) {
    this.#view = view;
    this.#report = report;
    this.#directions = directionsOf(view.tree.k);
    this.#reaches = Array.from({ length: MAX_DEPTH + 1 }, (): Float64Array => new Float64Array(view.tree.k));
    this.nodesMet = new Uint8Array(view.tree.nodeCount);
    this.facesMet = new Uint8Array(view.tree.triangleCount);
  }

  /** Returns the reaches of what is below the slot. */
  checkSlot(node: number, slot: number, depth: number): Float64Array {
    const view = this.#view;
    const { k } = view.tree;
    const report = (problem: string): void => this.#report(`slot ${slot} of the node at byte ${node} ${problem}`);
    const reaches = this.#reaches[depth].fill(-Infinity);
    const link = view.u32(view.row(node, slot, k));
    if (link % 2 === 1) this.#visitFace((link - 1 - view.facesAt) / FACE_BYTES, reaches, report);
    else if (link !== 0) this.#visitNode(link, depth + 1, reaches, report);

    const row = (index: number): number => view.f32(view.row(node, slot, index));
    for (let support = 0; support < k; support++) {
      const spare = row(support) - reaches[support];
      if (link === 0) {
        if (row(support) !== Math.fround(-1e30)) report(`is empty, but its support ${support} is ${row(support)}`);
      } else if (!(spare >= 0)) report(`does not contain its vertices along support ${support}`);
      else if (spare > MOST_SPARE) report(`is loose along support ${support}`);
    }
    const size = link === 0 ? 0 : Math.hypot(row(0) + row(1), row(2) + row(3), row(4) + row(5));
    if (!(Math.abs(row(k + 1) - size) <= 1e-6 * size + 1e-18)) report(`has the size ${row(k + 1)}, not ${size}`);
    return reaches;
  }

  #visitFace(face: number, reaches: Float64Array, report: Report): void {
    if (this.facesMet[face] !== 0) {
      report(this.facesMet[face] ? `links to face ${face}, as another does` : "links to no face");
      return;
    }
    this.facesMet[face] = 1;
    for (let corner = 0; corner < 3; corner++) {
      const vertex = this.#view.corner(face, corner);
      const along = (axis: number): number => this.#view.coordinate(vertex, axis) - this.#view.centre(axis);
      const [x, y, z] = [along(0), along(1), along(2)];
      this.#directions.forEach((direction: number[], support: number): void => {
        reaches[support] = Math.max(reaches[support], direction[0] * x + direction[1] * y + direction[2] * z);
      });
    }
  }

  #visitNode(node: number, depth: number, reaches: Float64Array, report: Report): void {
    const index = (node - HEADER_BYTES) / this.#view.nodeBytes - 1;
    if (this.nodesMet[index] !== 0) {
      report(this.nodesMet[index] ? `links to the node at byte ${node}, as another does` : "links to no node");
    } else if (depth > MAX_DEPTH) {
      report(`leads deeper than ${MAX_DEPTH}`);
    } else {
      this.nodesMet[index] = 1;
      this.depth = Math.max(this.depth, depth);
      for (let slot = 0; slot < this.#view.tree.degree; slot++) {
        const below = this.checkSlot(node, slot, depth);
        for (let at = 0; at < below.length; at++) reaches[at] = Math.max(reaches[at], below[at]);
      }
    }
  }
}

export function checkNodes(view: TreeView, report: Report): void {
  const walk = new NodeWalk(view, report);
  walk.checkSlot(HEADER_BYTES, 0, 0);
  if (walk.nodesMet.includes(0)) report(`no slot links to node ${walk.nodesMet.indexOf(0)}`);
  if (walk.facesMet.includes(0)) report(`no slot links to face ${walk.facesMet.indexOf(0)}`);
  if (view.u32(44) !== walk.depth) report(`the header's depth is ${view.u32(44)}, not ${walk.depth}`);
}
