import fc from "fast-check";
import { expect, test } from "vitest";
import { formatNumber, formatVector, printable } from "../src/format.js";

test("a printed bound still holds, and is tight to six digits", () => {
  const nearPowersOfTen = fc.constantFrom(0.9999999, 1, 1.0000001, 999.9999999999999, 0.1 + 0.2);
  fc.assert(
    fc.property(fc.oneof(nearPowersOfTen, fc.double({ min: 1e-30, max: 1e30, noNaN: true })), (value) => {
      const [down, up] = ["down", "up"].map((rounding) => Number(formatNumber(value, rounding)));
      return down <= value && value <= up && up - down <= 2.1e-5 * value;
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(formatNumber(0, "down")).toBe("0");
});

test("vectors hide noise and keep the detail of far points", () => {
  expect(formatVector([-1e-17, 0.123456789, 0], 0.2)).toBe("[0, 0.123457, 0]");
  expect(formatVector([5_000_000.125, 0, -1], 2)).toBe("[5000000.125, 0, -1]");
  expect(formatVector([1, 2, 3], 0)).toBe("[1, 2, 3]");
});

test("control characters are escaped and other text is kept", () => {
  expect(printable("a\x1b[2J\n\x9b\u202e月é")).toBe("a\\u001b[2J\\u000a\\u009b\\u202e月é");
});
