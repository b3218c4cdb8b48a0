import { loadParts, parseMesh, writeGlb } from "@unclash/io";
import { bench, do_not_optimize, run } from "mitata";

const TRIANGLES = 10_000;
const coordinates = Float32Array.from({ length: 9 * TRIANGLES }, (_, i) => Math.sin(i));

const stl = new DataView(new ArrayBuffer(84 + 50 * TRIANGLES));
stl.setUint32(80, TRIANGLES, true);
for (const [i, value] of coordinates.entries()) stl.setFloat32(96 + 50 * Math.floor(i / 9) + 4 * (i % 9), value, true);

const vertex = (i: number): string =>
  `v ${Array.from(coordinates.subarray(3 * i, 3 * i + 3), (x) => x.toFixed(6)).join(" ")}\n`;
const face = (i: number): string => `${vertex(3 * i)}${vertex(3 * i + 1)}${vertex(3 * i + 2)}f -3 -2 -1\n`;
const obj = new TextEncoder().encode(Array.from({ length: TRIANGLES }, (_, i) => face(i)).join(""));

bench("parseMesh, binary STL of 10,000 triangles", () => do_not_optimize(parseMesh(new Uint8Array(stl.buffer))));
bench("parseMesh, OBJ of 10,000 triangles", () => do_not_optimize(parseMesh(obj)));

const mesh = parseMesh(obj);
const nodes = Array.from({ length: 1000 }, (_, i) => ({ name: `part ${i}`, mesh }));
const glb = await writeGlb(nodes);
bench("writeGlb, 1,000 instances of 10,000 triangles", async () => do_not_optimize(await writeGlb(nodes)));
bench("loadParts, that GLB", async () => do_not_optimize(await loadParts(glb)));

await run({ throw: true });
