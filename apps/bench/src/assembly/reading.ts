// How fast files are read, against three.js's loaders. Both sides go from the same bytes in memory to arrays.
import { parseMesh } from "@unclash/io";
import { knotMesh, type Mesh } from "@unclash/mesh";
import type { BufferGeometry, Mesh as ThreeMesh } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { STLLoader } from "three/addons/loaders/STLLoader.js";
import { atLeast, type Context, type Report } from "../benchmark.js";

type Bytes = Uint8Array<ArrayBuffer>;

interface Format {
  readonly name: string;
  write(mesh: Mesh): Bytes;
  readWithThree(bytes: Bytes): BufferGeometry;
}

const FORMATS: readonly Format[] = [
  { name: "binary STL", write: toBinaryStl, readWithThree: readStlWithThree },
  { name: "binary STL, shuffled", write: (mesh) => toBinaryStl(scatter(mesh)), readWithThree: readStlWithThree },
  {
    name: "OBJ",
    write: toObj,
    readWithThree: (bytes) =>
      (new OBJLoader().parse(new TextDecoder().decode(bytes)).children[0] as ThreeMesh).geometry,
  },
];

function readStlWithThree(bytes: Bytes): BufferGeometry {
  return new STLLoader().parse(bytes.buffer);
}

/** Takes the triangles in strides of a large prime, so that no two neighbours are near each other in the file. */
function scatter({ positions, indices }: Mesh): Mesh {
  const count = indices.length / 3;
  return { positions, indices: indices.map((_, i) => indices[3 * ((Math.floor(i / 3) * 618_031) % count) + (i % 3)]) };
}

function toBinaryStl({ positions, indices }: Mesh): Bytes {
  const count = indices.length / 3;
  const view = new DataView(new ArrayBuffer(84 + 50 * count));
  view.setUint32(80, count, true);
  for (let corner = 0; corner < indices.length; corner++) {
    const start = 96 + 50 * Math.floor(corner / 3) + 12 * (corner % 3);
    for (let axis = 0; axis < 3; axis++) view.setFloat32(start + 4 * axis, positions[3 * indices[corner] + axis], true);
  }
  return new Uint8Array(view.buffer);
}

function toObj({ positions: p, indices }: Mesh): Bytes {
  const lines: string[] = [];
  for (let i = 0; i < p.length; i += 3)
    lines.push(`v ${p[i].toFixed(6)} ${p[i + 1].toFixed(6)} ${p[i + 2].toFixed(6)}`);
  for (let i = 0; i < indices.length; i += 3)
    lines.push(`f ${indices[i] + 1} ${indices[i + 1] + 1} ${indices[i + 2] + 1}`);
  return new TextEncoder().encode(`${lines.join("\n")}\n`);
}

/** three.js gives every corner its own float32 vertex. */
function checkSameTriangles(name: string, { positions, indices }: Mesh, geometry: BufferGeometry): void {
  const theirs = geometry.getAttribute("position").array;
  const isSame = (value: number, i: number): boolean =>
    value === Math.fround(positions[3 * indices[Math.floor(i / 3)] + (i % 3)]);
  if (theirs.length !== 3 * indices.length || !theirs.every(isSame)) throw new Error(`The readers differ on ${name}.`);
}

export async function readingSection(context: Context): Promise<Report> {
  const mesh = context.quick ? knotMesh(100, 10) : knotMesh(2500, 200);
  const results = FORMATS.map(({ name, write, readWithThree }, i) => {
    context.progress(`reading ${name}`, i / FORMATS.length);
    const bytes = write(mesh);
    checkSameTriangles(name, parseMesh(bytes), readWithThree(bytes));
    const [ours, theirs] = context.time([() => parseMesh(bytes), () => readWithThree(bytes)], { passes: 3 });
    return { name, megabytes: bytes.length / 1e6, ours: ours / 1000, theirs: theirs / 1000 };
  });
  return {
    tables: [
      {
        title: `Reading ${(mesh.indices.length / 3).toLocaleString("en")} triangles`,
        columns: ["Format", "MB", "Unclash, ms", "three.js, ms", "Speed-up"],
        rows: results.map(({ name, megabytes, ours, theirs }) => [name, megabytes, ours, theirs, theirs / ours]),
      },
    ],
    findings: [
      "Unclash gives float64 positions and indices, and checks them. three.js gives float32 positions and normals.",
    ],
    targets: results.map(({ name, ours, theirs }) =>
      atLeast(`Speed-up over three.js in reading ${name}`, theirs / ours, 1),
    ),
  };
}
