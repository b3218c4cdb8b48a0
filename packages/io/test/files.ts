import { expect } from "vitest";
import { parseMesh, UnclashError } from "../src/index.js";

/** A square pyramid whose coordinates are exact in float32, so that every format holds the same numbers. */
const POINTS = [
  [-1.5, 0, 0.25],
  [2, 0, 0.25],
  [2, 3.125, 0.25],
  [-1.5, 3.125, 0.25],
  [0.5, 1, 12],
];
const FACES = [
  [3, 2, 1, 0],
  [0, 1, 4],
  [1, 2, 4],
  [2, 3, 4],
  [3, 0, 4],
];
const TRIANGLES = [[3, 2, 1], [3, 1, 0], ...FACES.slice(1)];
export const SOUP = TRIANGLES.flat().flatMap((index) => POINTS[index]);

const lines = (...parts) => `${parts.flat(2).join("\n")}\n`;
const counted = (faces) => faces.map((face) => `${face.length} ${face.join(" ")}`);
const plain = (points) => points.map((point) => point.join(" "));

export const obj = (points, faces) =>
  lines(
    plain(points).map((point) => `v ${point}`),
    faces.map((face) => `f ${face.map((index) => index + 1).join(" ")}`),
  );

const plyHeader = (format, coordinate = "float", index = "int") =>
  lines(
    ["ply", `format ${format} 1.0`, "comment made by a test", "element vertex 5"],
    ["x", "y", "z"].map((axis) => `property ${coordinate} ${axis}`),
    ["property uchar red", "element face 5", `property list uchar ${index} vertex_indices`, "end_header"],
  );

export const TEXTS = {
  obj: obj(POINTS, FACES),
  off: lines("OFF", "5 5 0", plain(POINTS), counted(FACES)),
  ply: plyHeader("ascii") + lines(plain(POINTS.map((point) => [...point, 255])), counted(FACES)),
  stl: lines(
    "solid pyramid",
    TRIANGLES.map((triangle) => [
      "facet normal 0 0 0",
      "outer loop",
      ...triangle.map((index) => `vertex ${POINTS[index].join(" ")}`),
      "endloop",
      "endfacet",
    ]),
    "endsolid pyramid",
  ),
};

function pack(type, values, littleEndian = true) {
  const size = Number(/\d+/.exec(type)[0]) / 8;
  const view = new DataView(new ArrayBuffer(size * values.length));
  for (const [i, value] of values.entries()) view[`set${type}`](size * i, value, littleEndian);
  return Buffer.from(view.buffer);
}

const binaryPly = (littleEndian, coordinate, index) =>
  Buffer.concat([
    Buffer.from(plyHeader(`binary_${littleEndian ? "little" : "big"}_endian`, coordinate, index).toLowerCase()),
    ...POINTS.flatMap((point) => [pack(coordinate, point, littleEndian), Buffer.of(255)]),
    ...FACES.flatMap((face) => [Buffer.of(face.length), pack(index, face, littleEndian)]),
  ]);

export const binaryStl = (header = "") =>
  Buffer.concat([
    Buffer.from(header.padEnd(80, "\0")),
    pack("Uint32", [TRIANGLES.length]),
    ...TRIANGLES.flatMap((triangle) => [
      pack("Float32", [0, 0, 0, ...triangle.flatMap((index) => POINTS[index])]),
      Buffer.alloc(2),
    ]),
  ]);

export const FILES = {
  ...Object.fromEntries(Object.entries(TEXTS).map(([format, text]) => [`text.${format}`, Buffer.from(text)])),
  "binary.stl": binaryStl(),
  "says-solid.stl": binaryStl("solid pyramid\n"),
  "little.ply": binaryPly(true, "Float32", "Int32"),
  "big.ply": binaryPly(false, "Float64", "Uint16"),
};

export const parse = (content, name) => parseMesh(Buffer.from(content), name);

export const soupOf = ({ positions, indices }) =>
  [...indices].flatMap((index) => [...positions.subarray(3 * index, 3 * index + 3)]);

/** The error that parsing must end in. */
export function refusal(content, name = "part") {
  try {
    parse(content, name);
  } catch (error) {
    expect(error).toBeInstanceOf(UnclashError);
    expect(error.message.startsWith(`${name}: `)).toBe(true);
    return error;
  }
  throw new Error(`accepted: ${content}`);
}
