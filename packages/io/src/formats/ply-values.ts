import { fileError, isPadding, type NamedBytes, viewOf } from "../file.js";
import type { Place } from "../mesh-builder.js";
import type { Scanner } from "../scanner.js";
import type { Element, Scalar } from "./ply-header.js";

/** The values in a PLY file's body, one after another. */
export interface PlyValues extends Place {
  startRecord(element: Element, record: number): void;
  coordinate(scalar: Scalar): number;
  index(scalar: Scalar): number;
  length(scalar: Scalar): number;
  skip(scalar: Scalar, count: number): void;
  /** Checks that nothing is left over. */
  finish(): void;
}

const LEFT_OVER = "the file holds more than its header declares";

/** Each record is one line. */
export class TextValues implements PlyValues {
  private readonly text: Scanner;

  constructor(text: Scanner) {
    this.text = text;
  }

  startRecord(element: Element, record: number): void {
    this.endRecord();
    if (!this.text.nextLine()) this.text.failExpecting(describeRecord(element, record));
  }

  coordinate(): number {
    return this.text.coordinate();
  }

  index(): number {
    return this.text.integer("a vertex index");
  }

  length(): number {
    return this.text.count("the length of a list");
  }

  skip(_scalar: Scalar, count: number): void {
    for (let i = 0; i < count; i++) {
      if (!this.text.hasWord()) this.text.failExpecting("another value");
      this.text.skipWord();
    }
  }

  finish(): void {
    this.endRecord();
    if (this.text.nextLine()) this.fail(LEFT_OVER);
    this.text.checkDecimalCommas();
  }

  fail(cause: string, code?: "too-large"): never {
    this.text.fail(cause, code);
  }

  /** Values beyond the declared ones are passed over. Before the first record there are none. */
  private endRecord(): void {
    const previous = this.text.peek(this.text.at - 1);
    if (previous !== 10 && previous !== 13) this.text.skipLine();
  }
}

export class BinaryValues implements PlyValues {
  private readonly file: NamedBytes;
  private readonly view: DataView;
  private readonly littleEndian: boolean;
  private at: number;
  private element: Element | undefined;
  private record = 0;

  constructor(file: NamedBytes, start: number, littleEndian: boolean) {
    this.file = file;
    this.view = viewOf(file.bytes);
    this.littleEndian = littleEndian;
    this.at = start;
  }

  startRecord(element: Element, record: number): void {
    this.element = element;
    this.record = record;
  }

  coordinate(scalar: Scalar): number {
    const value = this.read(scalar);
    if (!Number.isFinite(value)) this.fail(`a coordinate is not finite (${value})`);
    return value;
  }

  index(scalar: Scalar): number {
    return this.read(scalar);
  }

  length(scalar: Scalar): number {
    const value = this.read(scalar);
    if (!(Number.isInteger(value) && value >= 0)) this.fail(`a list has the length ${value}`);
    return value;
  }

  skip(scalar: Scalar, count: number): void {
    this.at += scalar.bytes * count;
    if (this.at > this.file.bytes.length) this.fail("the file is cut short");
  }

  finish(): void {
    if (!isPadding(this.file.bytes, this.at)) throw fileError(this.file.name, LEFT_OVER);
  }

  fail(cause: string, code?: "too-large"): never {
    const place = this.element ? `${describeRecord(this.element, this.record)}: ` : "";
    throw fileError(this.file.name, place + cause, code);
  }

  private read(scalar: Scalar): number {
    const { view, at, littleEndian } = this;
    this.skip(scalar, 1);
    switch (scalar.type) {
      case "float32":
        return view.getFloat32(at, littleEndian);
      case "int32":
        return view.getInt32(at, littleEndian);
      case "uint8":
        return view.getUint8(at);
      case "uint32":
        return view.getUint32(at, littleEndian);
      case "float64":
        return view.getFloat64(at, littleEndian);
      case "uint16":
        return view.getUint16(at, littleEndian);
      case "int16":
        return view.getInt16(at, littleEndian);
      case "int8":
        return view.getInt8(at);
    }
  }
}

function describeRecord(element: Element, record: number): string {
  return `${element.name} ${record + 1} of ${element.count}`;
}
