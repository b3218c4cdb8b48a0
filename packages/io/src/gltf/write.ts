import { UnclashError } from "@unclash/math";
import { refuseOption, refuseUnknownOptions } from "@unclash/math/internal";
import { type Mesh, mergeMeshes } from "@unclash/mesh";
import { pack } from "./container.js";

export interface GlbNode {
  readonly name?: string;
  /** An object that several nodes use is stored once. */
  readonly mesh?: Mesh;
  /** From the node's frame to its parent's: 16 numbers, column-major. */
  readonly matrix?: ArrayLike<number>;
  /** Linear red, green, blue and opacity of this node's mesh, each from 0 to 1. */
  readonly color?: readonly [number, number, number, number];
  readonly children?: readonly GlbNode[];
}

const FLOAT = 5126;
const UNSIGNED_INT = 5125;
const VERTEX_BUFFER = 34962;
const INDEX_BUFFER = 34963;
const MAX_NODES = 2_000_000;
const MAX_DEPTH = 1000;

/** A binary glTF file of one scene. Vertices are rounded to float32, as glTF demands; matrices are kept exactly. */
export async function writeGlb(nodes: readonly GlbNode[]): Promise<Uint8Array<ArrayBuffer>> {
  const writer = new Writer();
  const tops = writer.addNodes("nodes", nodes, 0);
  const { pieces, byteLength, tables } = writer;
  // glTF allows no empty list.
  const filled = Object.entries({ ...tables, buffers: byteLength > 0 ? [{ byteLength }] : [] }).filter(
    ([, table]) => table.length > 0,
  );
  const asset = { version: "2.0", generator: "Unclash" };
  return pack({ asset, scene: 0, scenes: [{ nodes: tops }], ...Object.fromEntries(filled) }, pieces);
}

type Table = "nodes" | "meshes" | "materials" | "accessors" | "bufferViews";

class Writer {
  readonly tables: Record<Table, object[]> = { nodes: [], meshes: [], materials: [], accessors: [], bufferViews: [] };
  readonly pieces: Uint8Array[] = [];
  byteLength = 0;
  private readonly geometries = new Map<Mesh, { attributes: { POSITION: number }; indices: number }>();
  /** The places of meshes and materials, by their JSON. */
  private readonly places = new Map<string, number>();

  addNodes(label: string, nodes: readonly GlbNode[], depth: number): number[] | undefined {
    if (!Array.isArray(nodes)) refuseOption(label, "a list of nodes", nodes);
    return nodes.length > 0 ? Array.from(nodes, (node: GlbNode) => this.addNode(node, depth)) : undefined;
  }

  private addNode(node: GlbNode, depth: number): number {
    refuseUnknownOptions("a node", node, ["name", "mesh", "matrix", "color", "children"]);
    if (depth === MAX_DEPTH || this.tables.nodes.length === MAX_NODES) {
      const limits = `${MAX_NODES} nodes, ${MAX_DEPTH} deep`;
      throw new UnclashError("too-large", `a GLB is limited to ${limits}; is a node among its own children?`);
    }
    const { name, mesh, matrix, color, children = [] } = node;
    if (name !== undefined && typeof name !== "string") refuseOption("a node's name", "a string", name);
    return this.add("nodes", {
      name,
      matrix: matrix === undefined ? undefined : checkedMatrix(matrix),
      mesh: mesh === undefined ? undefined : this.addMesh(mesh, color),
      children: this.addNodes("a node's children", children, depth + 1),
    });
  }

  private addMesh(mesh: Mesh, color: GlbNode["color"]): number {
    const geometry = this.geometries.get(mesh) ?? this.addGeometry(mesh);
    const material = color === undefined ? undefined : this.addOnce("materials", materialOf(color));
    return this.addOnce("meshes", { primitives: [{ ...geometry, material }] });
  }

  private addGeometry(mesh: Mesh): { attributes: { POSITION: number }; indices: number } {
    const checked = mergeMeshes([mesh]);
    const positions = Float32Array.from(checked.positions);
    const [min, max] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
    for (let i = 0; i < positions.length; i++) {
      min[i % 3] = Math.min(min[i % 3], positions[i]);
      max[i % 3] = Math.max(max[i % 3], positions[i]);
    }
    if (![...min, ...max].every(Number.isFinite)) {
      throw new UnclashError("invalid-mesh", "a coordinate is beyond the range of float32, in which glTF stores it");
    }
    const vertices = { componentType: FLOAT, type: "VEC3", count: positions.length / 3, min, max };
    const corners = { componentType: UNSIGNED_INT, type: "SCALAR", count: checked.indices.length };
    const geometry = {
      attributes: { POSITION: this.addAccessor(positions, VERTEX_BUFFER, vertices) },
      indices: this.addAccessor(checked.indices, INDEX_BUFFER, corners),
    };
    this.geometries.set(mesh, geometry);
    return geometry;
  }

  private addAccessor({ buffer, byteOffset, byteLength }: ArrayBufferView, target: number, fields: object): number {
    const bufferView = this.add("bufferViews", { buffer: 0, byteOffset: this.byteLength, byteLength, target });
    this.pieces.push(new Uint8Array(buffer, byteOffset, byteLength));
    this.byteLength += byteLength;
    if (this.byteLength >= 2 ** 31) throw new UnclashError("too-large", "a GLB is limited to 2 GiB of meshes");
    return this.add("accessors", { bufferView, ...fields });
  }

  private add(table: Table, item: object): number {
    return this.tables[table].push(item) - 1;
  }

  private addOnce(table: Table, item: object): number {
    const key = JSON.stringify(item);
    const place = this.places.get(key) ?? this.add(table, item);
    this.places.set(key, place);
    return place;
  }
}

/** Undefined for the identity, which glTF leaves out. */
function checkedMatrix(matrix: ArrayLike<number>): number[] | undefined {
  const items = matrix?.length === 16 ? Array.from(matrix) : [];
  if (!(items.every(Number.isFinite) && Math.hypot(items[3], items[7], items[11], items[15] - 1) <= 1e-6)) {
    refuseOption("a node's matrix", "16 finite numbers, affine and column-major", matrix);
  }
  return items.every((item, i) => item === (i % 5 === 0 ? 1 : 0)) ? undefined : items;
}

function materialOf(color: readonly number[]): object {
  if (!(Array.isArray(color) && color.length === 4 && color.every((c) => Number.isFinite(c) && c >= 0 && c <= 1))) {
    refuseOption("a node's color", "4 numbers from 0 to 1", color);
  }
  return {
    pbrMetallicRoughness: { baseColorFactor: color, metallicFactor: 0, roughnessFactor: 0.6 },
    alphaMode: color[3] < 1 ? "BLEND" : undefined,
    doubleSided: true,
  };
}
