import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { binaryStl, FILES, obj, parse, refusal, SOUP, soupOf, TEXTS } from "./files.js";

test.each(Object.keys(FILES))("%s is recognised by content, whatever its name", (name) => {
  for (const alias of [undefined, "wrong.stl", "wrong.step"]) expect(soupOf(parse(FILES[name], alias))).toEqual(SOUP);
});

const VARIANTS = {
  "a BOM": (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "upper case": (text) => text.toUpperCase(),
  tabs: (text) => text.replaceAll(" ", " \t").replaceAll("\n", "\t\n\t"),
  comments: (text) => `# première\n${text.replaceAll("\n", " # 1 2 3\n# C:\\v\\\n")}`,
  "blank lines": (text) => `\n${text.replaceAll("\n", "\n\n")}`,
  "no last line break": (text) => text.trimEnd(),
  "an end-of-text mark": (text) => `${text}\x1a`,
  "decimal commas": (text) => text.replaceAll(".", ","),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "big-endian UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};

describe.each(Object.keys(TEXTS))("text %s", (format) => {
  test.each(Object.keys(VARIANTS))("is the same with %s", (variant) => {
    expect(soupOf(parse(VARIANTS[variant](TEXTS[format])))).toEqual(SOUP);
  });
});

const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const XYZ = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
const FACE = "element face 1\nproperty list uchar int vertex_index\n";
const CORNERS = "vertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n";

test.each([
  ["OBJ with relative indices", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3/1/1 -2//1 -1/2\nv 5 5 5\n"],
  ["OBJ with a face before its vertices", "f 1 2 3\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"],
  ["OBJ with continued lines", "v 0 0 \\\r\n0\nvn 0 \\\n0 1\nv 1 0 0\ng a \\\n2\nv 0 1 0\nf 1 2\\\n 3\n"],
  ["OBJ with a path that ends in a backslash", "mtllib C:\\maps\\\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"],
  ["OBJ with colours, lines and points", "v 0 0 0 1 1 1\nv 1 0 0 1\nv 0 1 0\nl 1 2\np 1\ns off\nf 1 2 3"],
  ["OFF with its counts run on", "OFF3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"],
  ["OFF with colours and an edge", "COFF\n3 2\n0 0 0 9 9 9\n1 0 0 9 9 9\n0 1 0 9 9 9\n2 0 1\n3 0 1 2 .5 .5 .5\n"],
  ["PLY with faces first", `ply\nformat ascii 1.0\n${FACE}${XYZ}end_header\n3 0 1 2\n0 0 0\n1 0 0\n0 1 0\n`],
  [
    "STL with an undefined normal",
    `solid\nfacet normal -1.#IND nan 0\nouter loop\n${CORNERS}end loop\nend facet\nend solid`,
  ],
])("%s", (_, text) => {
  expect(soupOf(parse(text))).toEqual(TRIANGLE);
});

test("PLY triangle strips keep one winding", () => {
  const header = `ply\nformat ascii 1.0\n${XYZ.replace("3", "4")}element tristrips 1\nproperty list int int vertex_indices`;
  const { indices } = parse(`${header}\nend_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n8 0 1 2 3 -1 3 2 1\n`);
  expect([...indices]).toEqual([0, 1, 2, 2, 1, 3, 3, 2, 1]);
});

test.each(["\n", "\r\n", "\r"])("a binary PLY body may start with a line feed after %j", (lineBreak) => {
  const header = `ply\nformat binary_little_endian 1.0\n${XYZ.replaceAll("float", "char")}${FACE.replace(" int", " char")}end_header\n`;
  const body = Buffer.of(10, 0, 0, 1, 0, 0, 0, 255, 0, 3, 0, 1, 2);
  const mesh = parse(Buffer.concat([Buffer.from(header.replaceAll("\n", lineBreak)), body]));
  expect(soupOf(mesh)).toEqual([10, 0, 0, 1, 0, 0, 0, -1, 0]);
});

test("the solids of one STL are merged", () => {
  expect(soupOf(parse(TEXTS.stl + TEXTS.stl))).toEqual([...SOUP, ...SOUP]);
});

test("a binary STL may be padded", () => {
  for (const padding of [Buffer.from("\r\n"), Buffer.alloc(200)]) {
    expect(soupOf(parse(Buffer.concat([binaryStl("solid"), padding])))).toEqual(SOUP);
  }
});

describe("numbers", () => {
  const readAll = (words) => {
    const points = words.map((word) => [word, 0, 0]);
    return [...parse(obj(points, [[0, 0, 0]])).positions].filter((_, i) => i % 3 === 0);
  };

  test("round exactly as Number does", () => {
    const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
    const word = fc.oneof(
      finite.map(String),
      fc.tuple(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.nat(20)).map(([x, n]) => x.toExponential(n)),
      fc.stringMatching(/^[-+]?\d{1,10}\.\d{0,12}([eE][-+]?0?[0-3]?\d)?$/),
    );
    fc.assert(
      fc.property(fc.array(word, { minLength: 500, maxLength: 1000 }), (words) => {
        expect(readAll(words)).toEqual(words.map(Number));
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  test("at the edges of the fast path", () => {
    const words = ["9007199254740991", "9007199254740993", "900719925474099.3", "1e22", "1e23", "1e-23", "5e-324"];
    words.push("-0", ".5", "5.", "1e-999", "0e999", `0.${"0".repeat(400)}1e401`, `${"9".repeat(400)}e-400`);
    expect(readAll(words)).toEqual(words.map(Number));
  });

  test("1,234 is a decimal only when the file's other numbers say so", () => {
    expect(readAll(["1,234", "0,5", "1,00000000000000000001e2"])).toEqual([1.234, 0.5, 100]);
    for (const other of ["7", "0.5"]) {
      expect(refusal(`v ${other} 0 0\nv 1,234 0 0\nf 1 2 2`).message).toMatch(/line 2: "1,234" .*decimal comma/);
    }
  });
});
