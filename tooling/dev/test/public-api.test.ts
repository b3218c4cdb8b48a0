// Reads what `npm run build` left in the dist folders.
import { expect, test } from "vitest";
import { LISTING_FILE, lostNames, readListing } from "../src/api/listing.js";
import { currentSurface } from "../src/api/surface.js";

test("every export, member, option, command and flag in public-api.txt is still there", () => {
  const promised = readListing(LISTING_FILE);
  expect(promised.unclash).toContain("value createShape");
  expect(promised.command).toContain("depth --gap");
  expect(lostNames(promised, currentSurface())).toEqual([]);
});
