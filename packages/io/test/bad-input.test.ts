import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { UnclashError } from "../src/index.js";
import { binaryStl, FILES, parse, refusal, SOUP, soupOf, TEXTS } from "./files.js";

const POINTS = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const edited = (bytes, edit) => {
  const copy = Buffer.from(bytes);
  edit(copy);
  return copy;
};
const plyBody = FILES["little.ply"].indexOf("end_header\n") + 11;

test.each([
  [/the file is empty/, ""],
  [/the file is empty/, "\ufeff \r\n"],
  [/holds no triangles/, "solid\nendsolid\n"],
  [/holds no triangles/, Buffer.alloc(84)],
  [/3 vertices but no faces/, POINTS],
  [/line 4: vertex index 9 is out of range/, `${POINTS}f 1 2 9\nf 1 2 3\n`],
  [/line 4: vertex index 4294967297 is out of range/, `${POINTS}f 4294967297 2 3\n`],
  [/line 4: vertex index 0 /, `${POINTS}f 0 1 2\n`],
  [/line 4: vertex index -4 /, `${POINTS}f -4 1 2\n`],
  [/line 4: expected a vertex index, but found "1.5"/, `${POINTS}f 1.5 2 3\n`],
  [/line 4: the file is cut short/, `${POINTS}f 1 2`],
  [/line 4: the file is cut short/, `${POINTS}f 1/1 2/1 3`],
  [/line 4: expected an OBJ statement/, `${POINTS}v1 1 1\nf 1 2 3\n`],
  [/line 2: the coordinate "nan" is not finite/, "v 0 0 0\r\nv 1 nan 0\r\n"],
  [/line 2: the coordinate "-Infinity" is not finite/, "v 0 0 0\rv 1 0 -Infinity\r"],
  [/line 1: the coordinate "1.#INF" is not finite/, "v 0 0 1.#INF\n"],
  [/line 1: the coordinate "1e999" is too large/, "v 0 0 1e999\n"],
  [/line 1: expected a coordinate, but found "0x10"/, "v 0 0 0x10\n"],
  [/line 1: expected a coordinate, but found the end of the line/, "v 0 0\nv 1 1 1\n"],
  [/line 1: "1,2,3" has a comma/, "v 1,2,3\n"],
  [/line 1: "1," has a comma/, "v 1, 2, 3\n"],
  [/line 1: "1,234.5" has a comma/, "v 1,234.5 0 0\n"],
  [/line 9: vertex index 5 is out of range/, TEXTS.off.replace("3 0 1 4", "3 0 1 5")],
  [/claims 4000000000 vertices/, TEXTS.off.replace("5 5 0", "4000000000 5 0")],
  [/but more follows/, TEXTS.off.replace("5 5 0", "5 4 0")],
  [/claims 5 vertex and 4000000000 face/, TEXTS.ply.replace("face 5", "face 4000000000")],
  [/more than its header declares/, TEXTS.ply.replace("face 5", "face 4")],
  [/no "z" property/, TEXTS.ply.replace("float z", "float w")],
  [/line 5: expected a PLY type, but found "real"/, TEXTS.ply.replace("float x", "real x")],
  [/no properties/, TEXTS.ply.replace("end_header", "element void 999999999999\nend_header")],
  [/vertex 1 of 5: a coordinate is not finite/, edited(FILES["little.ply"], (b) => b.writeFloatLE(NaN, plyBody))],
  [/face 5 of 5: vertex index -1 /, edited(FILES["little.ply"], (b) => b.writeInt32LE(-1, b.length - 4))],
  [/claims 4294967295 triangles, but it holds 6/, edited(binaryStl("STL"), (b) => b.writeUInt32LE(2 ** 32 - 1, 80))],
  [/claims 2 triangles, but it holds 6/, edited(binaryStl(), (b) => b.writeUInt32LE(2, 80))],
  [/triangle 2 of 6: a coordinate is not finite/, edited(binaryStl(), (b) => b.writeFloatLE(Infinity, 146))],
])("refuses with %s", (cause, content) => {
  const error = refusal(content);
  expect(error.message).toMatch(cause);
  expect(error.code).toBe("invalid-file");
});

test.each([
  [/web page/, "\n<!DOCTYPE html><html><body>Sign in</body></html>\n".repeat(3), "a.stl"],
  [/Git LFS pointer/, "version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "a.stl"],
  [/STEP is not supported; export .* STL/, "ISO-10303-21;\nHEADER;\n", "a.stl"],
  [/IGES is not supported/, `${" ".repeat(72)}S      1\n`, "a"],
  [/glTF.*use loadMesh/, "glTF\x02\0\0\0", "a"],
  [/3MF is not supported/, "PK\x03\x04\0\0", "a.3MF"],
  [/FBX is not supported/, "Kaydara FBX Binary  \0", "a"],
  [/SolidWorks/, Buffer.alloc(300, Buffer.of(0, 200, 7, 9)), "a.SLDPRT"],
  [/unpack it first/, gzipSync(TEXTS.stl), "a.stl.gz"],
  [/NURBS/, `${POINTS}f 1 2 3\ncstype bspline\nsurf 0 1 0 1 1 2 3\n`, "a.obj"],
  [/three-dimensional OFF/, "4OFF\n1 1 0\n", "a.off"],
  [/not STL, OBJ, PLY, OFF or glTF/, "Shopping list\n", "a.obj"],
])("names what it cannot read: %s", (cause, content, name) => {
  const error = refusal(content, name);
  expect(error.message).toMatch(cause);
  expect(error.code).toBe("unsupported-format");
});

// OBJ is left out: it has no counts and no closing keyword, so a cut between lines cannot be seen.
test.each(Object.keys(FILES).filter((name) => name !== "text.obj"))("no cut of %s loses triangles silently", (name) => {
  for (let length = 0; length < FILES[name].length; length++) {
    const cut = FILES[name].subarray(0, length);
    const lost = FILES[name].subarray(length).toString();
    if (name.startsWith("text") && " pyramid\n".endsWith(lost)) expect(soupOf(parse(cut))).toEqual(SOUP);
    else refusal(cut, name);
  }
});

test.each(Object.keys(FILES))("mutations of %s end in a sound mesh or our error", (name) => {
  const insertion = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc
      .constantFrom("", "\n", " ", "-", "#", "\\\n", ",", "e99", "0", "4294967296", "\xff\xff\xff\x7f")
      .map((text) => Buffer.from(text, "latin1")),
  );
  const edit = fc.tuple(fc.noBias(fc.nat(FILES[name].length)), insertion, fc.option(fc.nat(8), { freq: 2 }));
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      let bytes = FILES[name];
      for (const [at, added, removed] of edits) {
        bytes = Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + (removed ?? added.length))]);
      }
      try {
        const { positions, indices } = parse(bytes, name);
        outcomes.add("read");
        return (
          indices.length > 0 &&
          indices.length % 3 === 0 &&
          positions.length <= bytes.length &&
          positions.every(Number.isFinite) &&
          indices.every((index) => 3 * index < positions.length)
        );
      } catch (error) {
        outcomes.add("refused");
        return error instanceof UnclashError && error.message.startsWith(name);
      }
    }),
    { seed: 4, numRuns: 2000 },
  );
  expect(outcomes.size).toBe(2);
});
