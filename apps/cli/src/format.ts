import type { Row } from "./command.js";

const DIGITS = 6;

/** Shows control characters, and marks that reorder text, as escapes: a file's name must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Six significant digits. A bound is rounded "down" or "up", so that it still holds as printed. */
export function formatNumber(value: number, rounding?: "down" | "up"): string {
  let rounded = Number(value.toPrecision(DIGITS));
  if ((rounding === "down" && rounded > value) || (rounding === "up" && rounded < value)) {
    const lastPlace = 10 ** (Math.floor(Math.log10(Math.abs(value))) - DIGITS + 1);
    rounded = Number((rounded + (rounding === "up" ? lastPlace : -lastPlace)).toPrecision(DIGITS));
  }
  return String(rounded);
}

/** Rounds each part at the sixth digit of `scale`, so that noise shows as 0 and far points keep their detail. */
export function formatVector(vector: readonly number[], scale: number): string {
  const places = DIGITS - 1 - Math.floor(Math.log10(scale));
  const format = (part: number): number =>
    Number(places <= 100 ? part.toFixed(Math.max(0, places)) : part.toPrecision(15));
  return `[${vector.map(format).join(", ")}]`;
}

export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? singular : plural}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(1)} s`;
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

export function formatTable(rows: readonly Row[]): string {
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.map(([label, text]) => `  ${label.padEnd(width)}  ${printable(text)}\n`).join("");
}
