import { treeLevel, UnclashError, type Volume, type VolumeKind, volumeMesh } from "@unclash/core";
import { Approximation, Shape } from "@unclash/core/internal";
import { refuseOption } from "@unclash/math/internal";
import { Color, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial, Triangle, Vector3 } from "three";
import { beginQuery, storeOf } from "../cache.js";
import { updateMatrices } from "../matrices.js";
import { describeObject } from "../piece.js";
import { checkReadable, fetchTriangles } from "../triangles.js";
import { Helper, redraw } from "./helper.js";

/** More would take many seconds to mesh, and be too small to tell apart. */
const MAX_VOLUMES = 20_000;
/** An edge is drawn where the normals of its two faces agree less than this. */
const CREASE = 0.9999;
const ROUND_CREASE = 0.8;

type Source = Mesh | Shape | Approximation;

function shapeOf(mesh: Mesh): Shape {
  if (!mesh?.isMesh || "isBatchedMesh" in mesh || "isInstancedMesh" in mesh) {
    refuseOption("a hierarchy's source", "one Mesh, a shape or an approximation", mesh);
  }
  checkReadable(mesh);
  updateMatrices(mesh);
  beginQuery();
  const entry = fetchTriangles(storeOf(mesh.geometry), mesh, mesh.geometry.drawRange);
  if (!entry) throw new UnclashError("invalid-mesh", `${describeObject(mesh)} draws no triangle`);
  return entry.shape;
}

function readLevel(source: Source, level: number): { levelCount: number; volumes: Volume[] } {
  if (!(source instanceof Approximation)) return treeLevel(source instanceof Shape ? source : shapeOf(source), level);
  return { levelCount: source.levelCount, volumes: source.volumes(level).map(({ volume }): Volume => volume) };
}

class Drawing {
  readonly faces: Record<"position" | "color", number[]> = { position: [], color: [] };
  readonly edges: Record<"position" | "color", number[]> = { position: [], color: [] };

  add(volume: Volume, { r, g, b }: Color): void {
    const { positions, indices } = volumeMesh(volume, 24);
    const crease = volume.kind === "sphere" || volume.kind === "cylinder" ? ROUND_CREASE : CREASE;
    const put = ({ position, color }: Drawing["faces"], vertex: number): void => {
      position.push(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
      color.push(r, g, b);
    };
    const normals = new Map<number, Vector3>();
    const triangle = new Triangle();
    for (let at = 0; at < indices.length; at += 3) {
      triangle.a.fromArray(positions, 3 * indices[at]);
      triangle.b.fromArray(positions, 3 * indices[at + 1]);
      triangle.c.fromArray(positions, 3 * indices[at + 2]);
      const normal = triangle.getNormal(new Vector3());
      for (let k = 0; k < 3; k++) {
        const [from, to] = [indices[at + k], indices[at + ((k + 1) % 3)]];
        put(this.faces, from);
        normals.set(from * positions.length + to, normal);
        if ((normals.get(to * positions.length + from)?.dot(normal) ?? 1) >= crease) continue;
        put(this.edges, from);
        put(this.edges, to);
      }
    }
  }
}

/**
 * One level of a hierarchy: the tree of 26-DOPs of a mesh or a shape, or the volumes of an approximation. It draws in
 * its source's own frame, so it belongs to that mesh as a child.
 */
export class HierarchyHelper extends Helper {
  /** The colours of an approximation's volumes. A tree's are only there to tell neighbours apart. */
  static readonly COLORS: Readonly<Record<VolumeKind, string>> = {
    sphere: "#f0653a",
    aabb: "#22b3c4",
    obb: "#3f86f0",
    cylinder: "#3cb85c",
    prism: "#e8b020",
    dop: "#e0569b",
    hull: "#9a6cf0",
  };

  override readonly type: string = "HierarchyHelper";
  readonly source: Source;
  readonly faces: Mesh<Mesh["geometry"], MeshBasicMaterial> = new Mesh(
    undefined,
    new MeshBasicMaterial({ vertexColors: true, transparent: true, opacity: 0.2, depthWrite: false }),
  );
  readonly edges: LineSegments<Mesh["geometry"], LineBasicMaterial> = new LineSegments(
    undefined,
    new LineBasicMaterial({ vertexColors: true }),
  );
  #levelCount: number = 0;
  #volumeCount: number = 0;

  constructor(source: Source, level: number = 0) {
    super();
    this.source = source;
    this.add(this.faces, this.edges);
    this.update(level);
  }

  get levelCount(): number {
    return this.#levelCount;
  }

  /** How many are drawn now. */
  get volumeCount(): number {
    return this.#volumeCount;
  }

  /** Draws the volumes at a level and the leaves above it. The root is level 0. */
  update(level: number): void {
    const { levelCount, volumes } = readLevel(this.source, level);
    if (volumes.length > MAX_VOLUMES) {
      throw new UnclashError(
        "too-large",
        `level ${level} has ${volumes.length} volumes; at most ${MAX_VOLUMES} are drawn`,
      );
    }
    const drawing = new Drawing();
    const color = new Color();
    for (const [at, volume] of volumes.entries()) {
      if (this.source instanceof Approximation) color.set(HierarchyHelper.COLORS[volume.kind]);
      else color.setHSL((0.58 + 0.382 * at) % 1, 0.75, 0.38);
      drawing.add(volume, color);
    }
    redraw(this.faces, drawing.faces);
    redraw(this.edges, drawing.edges);
    [this.#levelCount, this.#volumeCount] = [levelCount, volumes.length];
  }
}
