import fc from "fast-check";
import { expect, test } from "vitest";
import { kernelFromText, kernelToText } from "../src/kernel-text.js";

test("any bytes come back from their text, which is printable ASCII", () => {
  const everyByte = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 2000, size: "max" }), (bytes) => {
      const text = kernelToText(bytes);
      expect(text).toMatch(/^[#-~]+$/);
      expect(kernelFromText(text)).toEqual(bytes);
    }),
    { seed: 1, examples: [[everyByte], [new Uint8Array(0)]] },
  );
});
