import type { ErrorCode } from "@unclash/math";
import { describeValue } from "@unclash/math/internal";
import { fileError, type NamedBytes, toByteString } from "./file.js";
import { PrintedDigits } from "./rounding.js";

const LINE_FEED = 10;
const RETURN = 13;
const END_OF_TEXT = 26;
const SPACE = 32;
const HASH = 35;
const PLUS = 43;
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const BACKSLASH = 92;
const LETTER_E = 101;
const LOWER_CASE_BIT = 32;
/** What `peek` gives past the last byte. */
const END = -1;

/** The powers of ten that a float64 holds exactly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const WINDOW_BYTES = 1 << 14;
const LONGEST_WORD = 1024;

/**
 * Reads words and numbers straight from the bytes of a text file. Lines end in LF, CRLF or CR; "#" starts a comment;
 * a backslash at the end of a line continues it; keywords match in either case. Only `nextLine` and `skipLine` leave
 * the current line. Line numbers are counted only when an error needs one.
 */
export class Scanner {
  /** The offset of the next byte. */
  at = 0;
  /** What the coordinates so far show of how many digits their writer printed. */
  readonly printed: PrintedDigits = new PrintedDigits();
  private readonly name: string;
  private readonly bytes: Uint8Array;

  /** A decoded stretch of the file, from which the few words that must become strings are cut. */
  private window = "";
  private windowStart = 0;

  private sawDecimalPoint = false;
  private sawDecimalComma = false;
  /** The offset of the first number like 1,234, whose comma could also separate thousands. */
  private ambiguousCommaAt = -1;

  constructor(file: NamedBytes) {
    this.name = file.name;
    this.bytes = file.bytes;
  }

  get bytesLeft(): number {
    return this.bytes.length - this.at;
  }

  peek(at: number = this.at): number {
    return at < this.bytes.length ? this.bytes[at] : END;
  }

  /** Skips blanks, and says whether the line holds another word. */
  hasWord(): boolean {
    for (;;) {
      const byte = this.peek();
      if (isBlank(byte)) this.at++;
      else if (byte !== BACKSLASH || !this.skipContinuation()) return !endsLine(byte) && byte !== HASH;
    }
  }

  /** Moves to the next word, on this line or a later one. False at the end of the file. */
  nextLine(): boolean {
    while (!this.hasWord()) {
      if (this.bytesLeft === 0) return false;
      while (!endsLine(this.peek())) this.at++;
      if (this.bytesLeft > 0) this.at++;
    }
    return true;
  }

  /** Moves to the end of the line. A backslash continues nothing here: names and paths may end in one. */
  skipLine(): void {
    let at = this.at;
    while (!endsLine(this.peek(at))) at++;
    this.at = at;
  }

  skipWord(): void {
    let at = this.at;
    while (!this.endsWord(at)) at++;
    this.at = at;
  }

  /** Takes `letters`, given in lower case, if they come next. */
  takePrefix(letters: string): boolean {
    for (let i = 0; i < letters.length; i++) {
      if ((this.peek(this.at + i) | LOWER_CASE_BIT) !== letters.charCodeAt(i)) return false;
    }
    this.at += letters.length;
    return true;
  }

  /** Takes `keyword`, given in lower case, if it is the whole of the next word. */
  take(keyword: string): boolean {
    return this.endsWord(this.at + keyword.length) && this.takePrefix(keyword);
  }

  /** Takes the line's next word, in lower case; "" if there is none. */
  word(): string {
    if (!this.hasWord()) return "";
    const start = this.at;
    this.skipWord();
    return this.text(start, this.at).toLowerCase();
  }

  /** Takes the rest of the line as a name. "#" starts a comment here only between blanks: "Bolt #3" is a name. */
  restOfLine(): string {
    const start = this.at;
    this.skipLine();
    const line = new TextDecoder().decode(this.bytes.slice(start, Math.min(this.at, start + LONGEST_WORD)));
    return line.replace(/\s#(\s.*)?$/s, "").trim();
  }

  /** Takes a whole number. With `stop`, that byte may follow it directly. */
  integer(what: string, stop: number = END): number {
    this.hasWord();
    let at = this.at;
    const negative = this.peek(at) === MINUS;
    if (negative || this.peek(at) === PLUS) at++;
    const firstDigit = at;
    let value = 0;
    for (let byte = this.peek(at); isDigit(byte); byte = this.peek(++at)) value = value * 10 + (byte - ZERO);
    if (at === firstDigit || !(this.peek(at) === stop || this.endsWord(at))) this.failExpecting(what);
    this.at = at;
    return negative ? -value : value;
  }

  /** Takes a whole number that is not negative. */
  count(what: string): number {
    const value = this.integer(what);
    if (value < 0) this.fail(`${what} is negative (${value})`);
    return value;
  }

  /** Takes a finite number, rounded exactly as `Number` rounds it. */
  coordinate(): number {
    this.hasWord();
    const start = this.at;
    let at = start;
    let byte = this.peek(at);
    const negative = byte === MINUS;
    if (negative || byte === PLUS) byte = this.peek(++at);

    const firstDigit = at;
    let digits = 0;
    for (; isDigit(byte); byte = this.peek(++at)) digits = digits * 10 + (byte - ZERO);
    let digitCount = at - firstDigit;
    let exponent = 0;
    const mark = byte;
    if (mark === POINT || mark === COMMA) {
      for (byte = this.peek(++at); isDigit(byte); byte = this.peek(++at), exponent--) {
        digits = digits * 10 + (byte - ZERO);
      }
      digitCount -= exponent;
      // Windows prints infinity as 1.#INF, which must not pass for 1 and a comment.
      if (exponent === 0 && (mark === COMMA || byte === HASH)) this.failOnCoordinate(start);
      if (mark === POINT) this.sawDecimalPoint = true;
    }
    const hasExponent = (byte | LOWER_CASE_BIT) === LETTER_E;
    if (hasExponent) {
      byte = this.peek(++at);
      const sign = byte === MINUS ? -1 : 1;
      if (byte === MINUS || byte === PLUS) byte = this.peek(++at);
      if (!isDigit(byte)) this.failOnCoordinate(start);
      let power = 0;
      for (; isDigit(byte); byte = this.peek(++at)) power = power * 10 + (byte - ZERO);
      exponent += sign * power;
    }
    if (digitCount === 0 || !this.endsWord(at)) this.failOnCoordinate(start);
    if (mark === COMMA) this.noteComma(start, at);
    this.at = at;
    this.printed.note(digits, exponent, hasExponent);

    // Both operands are exact here, so the one operation rounds correctly.
    if (digits <= Number.MAX_SAFE_INTEGER && Math.abs(exponent) < POWERS_OF_TEN.length) {
      const value = exponent < 0 ? digits / POWERS_OF_TEN[-exponent] : digits * POWERS_OF_TEN[exponent];
      return negative ? -value : value;
    }
    const text = this.text(start, at);
    const value = Number(mark === COMMA ? text.replace(",", ".") : text);
    if (!Number.isFinite(value)) this.fail(`the coordinate ${describeValue(text)} is too large to be finite`);
    return value;
  }

  /** Call after the last coordinate: 1,234 counts as a decimal only where the rest of the file shows that it is. */
  checkDecimalCommas(): void {
    if (this.ambiguousCommaAt < 0 || (this.sawDecimalComma && !this.sawDecimalPoint)) return;
    this.at = this.ambiguousCommaAt;
    this.fail(
      `${this.quoteWord()} could have a decimal comma or a thousands separator; write numbers with a decimal point only`,
    );
  }

  /** Throws, naming the file and the current line. */
  fail(cause: string, code?: ErrorCode): never {
    let line = 1;
    for (let at = 0; at < this.at; at++) {
      const byte = this.bytes[at];
      if (byte === LINE_FEED || (byte === RETURN && this.peek(at + 1) !== LINE_FEED)) line++;
    }
    throw fileError(this.name, `line ${line}: ${cause}`, code);
  }

  failExpecting(what: string): never {
    const found = this.hasWord() ? this.quoteWord() : "the end of the line";
    const start = this.at;
    this.skipWord();
    if (this.bytesLeft === 0) this.fail(`the file is cut short: it ends where ${what} should be`);
    this.at = start;
    this.fail(`expected ${what}, but found ${found}`);
  }

  private failOnCoordinate(start: number): never {
    this.at = start;
    const ahead = this.text(start, start + 64);
    const word = /^\S*/.exec(ahead)?.[0] ?? "";
    if (/^[-+]?(nan|inf|1[.,]#)/i.test(word)) this.fail(`the coordinate ${describeValue(word)} is not finite`);
    if (/\d,/.test(word)) this.fail(`${describeValue(word)} has a comma that is not a decimal comma`);
    this.failExpecting("a coordinate");
  }

  private noteComma(start: number, end: number): void {
    if (this.sawDecimalComma && this.ambiguousCommaAt >= 0) return;
    if (!/^[-+]?[1-9]\d{0,2},\d{3}$/.test(this.text(start, end))) this.sawDecimalComma = true;
    else if (this.ambiguousCommaAt < 0) this.ambiguousCommaAt = start;
  }

  private quoteWord(): string {
    let end = this.at;
    while (!this.endsWord(end) && end - this.at < LONGEST_WORD) end++;
    return describeValue(new TextDecoder().decode(this.bytes.slice(this.at, end)));
  }

  private text(start: number, end: number): string {
    if (end - start > WINDOW_BYTES) this.fail(`a word of ${end - start} bytes is too long to be part of a mesh`);
    if (start < this.windowStart || end > this.windowStart + this.window.length) {
      this.windowStart = start;
      this.window = toByteString(this.bytes.subarray(start, start + WINDOW_BYTES));
    }
    return this.window.slice(start - this.windowStart, end - this.windowStart);
  }

  private endsWord(at: number): boolean {
    const byte = this.peek(at);
    return isBlank(byte) || endsLine(byte) || byte === HASH || (byte === BACKSLASH && this.continuationEnd(at) > 0);
  }

  private skipContinuation(): boolean {
    const end = this.continuationEnd(this.at);
    if (end > 0) this.at = end;
    return end > 0;
  }

  /** Where the next line starts, if the backslash at `at` is the last thing on its line; otherwise 0. */
  private continuationEnd(at: number): number {
    let end = at + 1;
    while (isBlank(this.peek(end))) end++;
    if (this.peek(end) === RETURN) return this.peek(end + 1) === LINE_FEED ? end + 2 : end + 1;
    return this.peek(end) === LINE_FEED ? end + 1 : 0;
  }
}

function isBlank(byte: number): boolean {
  return byte === SPACE || byte === 9 || byte === 11 || byte === 12 || byte === END_OF_TEXT;
}

function endsLine(byte: number): boolean {
  return byte === LINE_FEED || byte === RETURN || byte === END;
}

function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 9;
}
