import { describeValue } from "@unclash/math/internal";
import type { Scanner } from "../scanner.js";

export type ScalarType = "int8" | "uint8" | "int16" | "uint16" | "int32" | "uint32" | "float32" | "float64";

export interface Scalar {
  readonly type: ScalarType;
  readonly bytes: number;
}

export interface Property {
  readonly name: string;
  readonly value: Scalar;
  /** The type of a list's length; undefined for a single value. */
  readonly length: Scalar | undefined;
}

export interface Element {
  readonly name: string;
  readonly count: number;
  readonly properties: Property[];
}

const ENCODINGS = ["ascii", "binary_little_endian", "binary_big_endian"] as const;

export interface PlyHeader {
  readonly encoding: (typeof ENCODINGS)[number];
  readonly elements: readonly Element[];
}

/** Each type has an old name and a new one. */
const SCALARS: readonly (Scalar & { readonly oldName: string })[] = [
  { type: "int8", oldName: "char", bytes: 1 },
  { type: "uint8", oldName: "uchar", bytes: 1 },
  { type: "int16", oldName: "short", bytes: 2 },
  { type: "uint16", oldName: "ushort", bytes: 2 },
  { type: "int32", oldName: "int", bytes: 4 },
  { type: "uint32", oldName: "uint", bytes: 4 },
  { type: "float32", oldName: "float", bytes: 4 },
  { type: "float64", oldName: "double", bytes: 8 },
];

/** Leaves `text` at the first byte of the body. */
export function readPlyHeader(text: Scanner): PlyHeader {
  text.nextLine();
  text.skipLine();
  // A binary body may begin with a line feed, so the first line shows how many bytes end a line.
  const endsInReturnAlone = text.peek() === 13 && text.peek(text.at + 1) !== 10;

  let encoding: PlyHeader["encoding"] | undefined;
  const elements: Element[] = [];
  for (;;) {
    if (!text.nextLine()) text.failExpecting('"end_header"');
    const start = text.at;
    const keyword = text.word();
    if (keyword === "end_header") break;
    if (keyword === "format") {
      const word = text.word();
      encoding = ENCODINGS.find((known) => known === word) ?? failOnWord(text, word, "a PLY encoding");
    } else if (keyword === "element") {
      const name = text.word();
      if (elements.some((element) => element.name === name)) text.fail(`${describeValue(name)} is declared twice`);
      elements.push({ name, count: text.count("the element's count"), properties: [] });
    } else if (keyword === "property") {
      const element = elements.at(-1) ?? text.fail("a property comes before any element");
      element.properties.push(readProperty(text));
    } else if (!/^[a-z]/.test(keyword)) {
      // Other lines are comments, with or without that keyword; but this one looks like data.
      text.at = start;
      text.failExpecting('"end_header"');
    }
    text.skipLine();
  }
  if (!encoding) text.fail('the header has no "format" line');

  text.skipLine();
  if (text.peek() === 13 && !endsInReturnAlone && text.peek(text.at + 1) === 10) text.at++;
  if (text.bytesLeft > 0) text.at++;
  return { encoding, elements };
}

function readProperty(text: Scanner): Property {
  const length = text.hasWord() && text.take("list") ? readScalar(text) : undefined;
  const value = readScalar(text);
  return { name: text.word(), value, length };
}

function readScalar(text: Scanner): Scalar {
  const word = text.word();
  return SCALARS.find(({ type, oldName }) => word === type || word === oldName) ?? failOnWord(text, word, "a PLY type");
}

function failOnWord(text: Scanner, word: string, expected: string): never {
  text.at -= word.length;
  text.failExpecting(expected);
}
