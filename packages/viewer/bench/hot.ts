import type { AssemblyResult } from "@unclash/core";
import { knotMesh } from "@unclash/mesh";
import { renderReport } from "@unclash/viewer";
import { bench, do_not_optimize, run } from "mitata";

const mesh = knotMesh(500, 20);
const parts = Array.from({ length: 1000 }, (_, i) => ({
  id: `knot ${i}`,
  name: `knot ${i}`,
  mesh,
  matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10 * i, 0, 0, 1],
}));
const result: AssemblyResult = {
  version: 1,
  complete: true,
  clashes: [],
  partCount: parts.length,
  skipped: [],
  stale: [],
  unmatched: [],
};

bench("renderReport, 1,000 instances of 20,000 triangles", () => do_not_optimize(renderReport(result, parts)));

await run({ throw: true });
