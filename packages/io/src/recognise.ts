import { concatenate, extensionOf, fileError, type NamedBytes, toByteString } from "./file.js";
import { foreignByContent, foreignByName } from "./foreign-formats.js";
import { fitsBinaryStl, startsLikeBinaryStl } from "./formats/stl.js";
import { isGlb } from "./gltf/container.js";

export type Format = "binary-stl" | "text-stl" | "obj" | "off" | "ply" | "gltf";

/** Enough to get past any likely run of opening comments. */
const HEAD_BYTES = 1 << 16;

/** Tells a file's format from its content, and returns the file with any text in it as UTF-8 without a BOM. */
export function recognise(source: NamedBytes): { format: Format; file: NamedBytes } {
  const { name } = source;
  if (isGlb(source.bytes)) return { format: "gltf", file: source };
  // A binary STL may begin with anything at all, "solid" included; only its size gives it away.
  if (fitsBinaryStl(source.bytes)) return { format: "binary-stl", file: source };

  const file = { name, bytes: toUtf8(source.bytes) };
  const head = toByteString(file.bytes.subarray(0, HEAD_BYTES));
  if (head.trim() === "" && file.bytes.length <= HEAD_BYTES) throw fileError(name, "the file is empty");
  const opening = head.replace(/^[ \t]*#.*/gm, "").trimStart();
  if (/^ply\s/i.test(opening)) return { format: "ply", file };
  if (/^\{\s*"/.test(opening) && !file.bytes.subarray(0, 84).includes(0)) return { format: "gltf", file };

  const foreign = foreignByContent(name, head);
  if (foreign) throw foreign;

  const extension = extensionOf(name);
  const isText = !file.bytes.subarray(0, 512).includes(0);
  if (isText) {
    const format = textFormat(opening, extension);
    if (format) return { format, file };
  } else if (/^OFF\s+BINARY/i.test(opening)) {
    throw fileError(name, "binary OFF is not supported; convert it to text OFF, STL or PLY", "unsupported-format");
  } else if (extension === "stl" || startsLikeBinaryStl(source.bytes)) {
    return { format: "binary-stl", file: source };
  }
  throw (
    foreignByName(name) ??
    fileError(name, "the content is not STL, OBJ, PLY, OFF or glTF; the file may be damaged", "unsupported-format")
  );
}

function textFormat(opening: string, extension: string): Format | undefined {
  if (/^(solid|facet\s)/i.test(opening)) return "text-stl";
  if (/^(ST)?C?N?4?n?OFF(?![a-z])/i.test(opening)) return "off";
  if (/^[ \t]*(v[ \t]+[-+.\d]|mtllib\s)/im.test(opening) || /^(v[tn]?|[fgo])\s/i.test(opening)) return "obj";
  // Only where the content cannot tell does the name count: OFF's keyword is optional, and comments may fill the head.
  if (extension === "off" && /^(\d|$)/.test(opening)) return "off";
  return opening === "" ? "obj" : undefined;
}

function toUtf8(bytes: Uint8Array): Uint8Array {
  const [first, second, third] = bytes;
  if (first === 0xef && second === 0xbb && third === 0xbf) return bytes.subarray(3);
  const encoding = first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff && "utf-16be";
  if (!encoding) return bytes;
  // In pieces, because a string's length is limited.
  const decoder = new TextDecoder(encoding);
  const pieces: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; at += HEAD_BYTES) {
    pieces.push(new TextEncoder().encode(decoder.decode(bytes.slice(at, at + HEAD_BYTES), { stream: true })));
  }
  return concatenate(pieces);
}
